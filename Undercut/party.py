"""What a party needs to know of Undercut."""

from __future__ import annotations

from gameroom.rules.undercut import PICKS, read_pick
from gameroom.rules.undercut_party import FAIR_WEIGHTS, margin, score_round
from gameroom.sessions.game import PartyRules

from .i18n import _


def _explain() -> str:
    text = _(
        "Each round, pick 1 to 5. Against each other player you score your number less theirs, but"
        " a pick exactly 1 lower wins both numbers. So a 3 scores {lower} against a 1, {higher}"
        " against a 5, and {undercut} against a 4."
    )
    undercut, higher, lower = (f"{margin(3, other):+}" for other in (4, 5, 1))
    return text.format(undercut=undercut, higher=higher, lower=lower)


PARTY = PartyRules(
    read_pick, score_round, lambda rng: rng.choices(PICKS, FAIR_WEIGHTS)[0], _explain
)
