"""Models of an opponent. None knows a particular habit: each learns whichever one it meets.

A model counts what the opponent did whenever some cue was as it is now.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gameroom.rules.undercut import PICKS, Round

from .matrix_game import Mix

LONGEST_LOOK_BACK = 4
UNIFORM = tuple(1 / len(PICKS) for _ in PICKS)

# The count that each pick starts with: small expects a rigid habit, large only a leaning.
_RIGID, _LOOSE, _FORMLESS = 0.03, 0.6, 1000.0


class Model(NamedTuple):
    """Counts how far the pick is from `anchor`, round the circle of picks, for each `cue`."""

    cue: str
    anchor: str
    first_count: float
    prior: float


MODELS = (
    Model("constant", "constant", _FORMLESS, 0.3),
    Model("constant", "constant", _RIGID, 0.06),
    Model("constant", "constant", _LOOSE, 0.12),
    Model("constant", "theirs 1", _RIGID, 0.06),
    Model("constant", "theirs 1", _LOOSE, 0.04),
    Model("constant", "theirs 2", _RIGID, 0.02),
    Model("constant", "theirs 3", _RIGID, 0.02),
    Model("constant", "theirs 4", _RIGID, 0.01),
    Model("constant", "mine 1", _RIGID, 0.06),
    Model("constant", "mine 1", _LOOSE, 0.04),
    Model("constant", "mine 2", _RIGID, 0.01),
    Model("mine at an end", "mine 1", _RIGID, 0.05),
    Model("theirs 1", "constant", _RIGID, 0.04),
    Model("theirs 1", "constant", _LOOSE, 0.02),
    Model("mine 1", "constant", _RIGID, 0.04),
    Model("mine 1", "constant", _LOOSE, 0.02),
    Model("last result", "theirs 1", _RIGID, 0.02),
    Model("their streak", "theirs 1", _RIGID, 0.03),
    Model("standing", "constant", _RIGID, 0.01),
    Model("their last two", "constant", _RIGID, 0.02),
    Model("last round", "constant", _RIGID, 0.01),
)

Cues = dict[str, int]
Counts = dict[tuple[int, int], Mix]  # by the number of the model and the value of its cue


def read_cues(rounds: Sequence[Round], seat: int) -> Cues:
    """Return what the opponent of `seat` might react to, as far as the rounds go back."""
    other = 1 - seat
    cues = {"constant": 1}
    for lag, past in enumerate(reversed(rounds[-LONGEST_LOOK_BACK:]), 1):
        cues[f"mine {lag}"], cues[f"theirs {lag}"] = past.picks[seat], past.picks[other]
    if rounds:
        last, mine, theirs = rounds[-1], cues["mine 1"], cues["theirs 1"]
        cues["mine at an end"] = mine if mine in (PICKS[0], PICKS[-1]) else 0
        cues["last round"] = 10 * theirs + mine
        cues["last result"] = _sign(last.points[other] - last.points[seat])
        cues["standing"] = _sign(last.scores[other] - last.scores[seat])
        cues["their streak"] = last.streaks[other]
        if "theirs 2" in cues:
            cues["their last two"] = 10 * theirs + cues["theirs 2"]
    return cues


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def predict(counts: Counts, cues: Cues) -> list[Mix]:
    """Return each model's mix for the opponent's next pick."""
    mixes = []
    for number, (cue, anchor, _, _) in enumerate(MODELS):
        seen = counts.get((number, cues[cue])) if cue in cues else None
        if seen is None:
            mixes.append(UNIFORM)
        else:
            total, turn = sum(seen), 1 - cues[anchor]
            mixes.append(tuple([count / total for count in seen[turn:] + seen[:turn]]))
    return mixes


def learn(counts: Counts, cues: Cues, pick: int) -> Counts:
    """Return the counts after the opponent has answered these cues with `pick`."""
    learned = dict(counts)
    for number, (cue, anchor, first_count, _) in enumerate(MODELS):
        if cue in cues and anchor in cues:
            key = number, cues[cue]
            seen = list(counts.get(key) or [first_count] * len(PICKS))
            seen[pick - cues[anchor]] += 1
            learned[key] = tuple(seen)
    return learned
