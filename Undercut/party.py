"""What a party needs to know of Undercut."""

from __future__ import annotations

from gameroom.rules.undercut import PICKS, read_pick
from gameroom.rules.undercut_party import FAIR_WEIGHTS, score_round
from gameroom.sessions.game import PartyRules

from .i18n import _


def _explain() -> str:
    return _(
        "Each round, pick 1 to 5. Your pick meets every other: each scores itself, but one that is"
        " exactly 1 lower scores both. You get your points less theirs."
    )


PARTY = PartyRules(
    read_pick, score_round, lambda rng: rng.choices(PICKS, FAIR_WEIGHTS)[0], _explain
)
