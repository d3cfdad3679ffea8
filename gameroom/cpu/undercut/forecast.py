"""What the opponent will pick next: a Bayesian mixture of models, weighed by the game so far.

One model is the equilibrium. Each of the others counts what the opponent did when some cues were
as they are now, so it knows no particular habit and learns whichever one it meets.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from gameroom.rules.undercut import PICKS, View

from .equilibrium import analyse
from .matrix_game import Mix
from .position import position_after

MEMORY = 40  # rounds; this bounds the cost of a move
_FADING = 0.97  # each round, old evidence loses weight, so that a change of style is noticed
_EQUILIBRIUM_PRIOR = 1.0  # against the priors of the models, which add up to about 1
_SLIP = 0.02  # the chance that a strong player picks at random
_SIDE = len(PICKS)

# The prior count for each pick: small expects a rigid habit, large only a leaning.
_RIGID, _LOOSE, _FORMLESS = 0.03, 0.6, 1000.0


class Model(NamedTuple):
    """Counts picks, or their distance from the cue `anchor`, apart for each value of `cue`."""

    cue: str
    anchor: str
    prior_count: float
    prior: float


_MODELS = (
    Model("none", "none", _FORMLESS, 0.3),
    Model("none", "none", _RIGID, 0.06),
    Model("none", "none", _LOOSE, 0.12),
    Model("none", "theirs 1", _RIGID, 0.08),
    Model("none", "theirs 1", _LOOSE, 0.04),
    Model("none", "mine 1", _RIGID, 0.08),
    Model("none", "mine 1", _LOOSE, 0.04),
    Model("mine 1 at an end", "mine 1", _RIGID, 0.05),
    Model("theirs 1", "none", _RIGID, 0.04),
    Model("theirs 1", "none", _LOOSE, 0.02),
    Model("mine 1", "none", _RIGID, 0.04),
    Model("mine 1", "none", _LOOSE, 0.02),
    Model("last result", "theirs 1", _RIGID, 0.02),
    Model("their streak", "theirs 1", _RIGID, 0.02),
    Model("standing", "none", _RIGID, 0.01),
    Model("their last two", "none", _RIGID, 0.02),
    Model("last round", "none", _RIGID, 0.01),
    Model("none", "mine 2", _RIGID, 0.01),
    Model("none", "theirs 2", _RIGID, 0.01),
    Model("none", "theirs 3", _RIGID, 0.01),
    Model("none", "theirs 4", _RIGID, 0.005),
)


class Forecast(NamedTuple):
    """`mix` is the opponent's next pick if a habit drives it; `trust` is the chance of that."""

    mix: Mix
    trust: float


def forecast(view: View, seat: int) -> Forecast:
    """What `seat` should expect of the other seat."""
    played = len(view.rounds)
    start = max(0, played - MEMORY)
    picks = [past.picks[1 - seat] for past in view.rounds[start:]]
    cues = _cues(view, seat, start)
    fading = [_FADING**age for age in reversed(range(len(picks)))]

    def weight(prior: float, chances: Sequence[float]) -> float:
        return prior * math.prod(map(pow, chances, fading))

    total, expected = 0.0, [0.0] * _SIDE
    for model in _MODELS:
        chances, mix = _learn(picks, cues[model.cue], cues[model.anchor], model.prior_count)
        share = weight(model.prior, chances)
        total += share
        expected = [so_far + share * chance for so_far, chance in zip(expected, mix)]
    chances = [
        (1 - _SLIP) * analyse(position_after(view, index, seat)).other_mix[pick - 1] + _SLIP / _SIDE
        for index, pick in enumerate(picks, start)
    ]
    trust = total / (total + weight(_EQUILIBRIUM_PRIOR, chances))
    return Forecast(tuple(share / total for share in expected), trust)


def _cues(view: View, seat: int, start: int) -> dict[str, list[int]]:
    """Each cue before every round from `start` on, and before the next; 0 where there is none."""
    other, count = 1 - seat, len(view.rounds) - start + 1
    rounds = view.rounds[max(0, start - 4) :]

    def back(lag: int, values: list[int]) -> list[int]:
        return ([0] * lag + values)[: len(values) + 1][-count:]

    def rank(pair: tuple[int, int]) -> int:
        return 2 + (pair[other] > pair[seat]) - (pair[other] < pair[seat])

    theirs = [past.picks[other] for past in rounds]
    mine = [past.picks[seat] for past in rounds]
    cues = {f"theirs {lag}": back(lag, theirs) for lag in (1, 2, 3, 4)}
    cues.update({f"mine {lag}": back(lag, mine) for lag in (1, 2)})
    cues["none"] = [1] * count
    cues["mine 1 at an end"] = [3 if 1 < pick < 5 else pick for pick in cues["mine 1"]]
    cues["last result"] = back(1, [rank(past.points) for past in rounds])
    cues["standing"] = back(1, [rank(past.scores) for past in rounds])
    cues["their streak"] = back(1, [past.streaks[other] for past in rounds])
    for name, second in ("their last two", "theirs 2"), ("last round", "mine 1"):
        cues[name] = [
            10 * one + two if two else 0 for one, two in zip(cues["theirs 1"], cues[second])
        ]
    return cues


def _learn(
    picks: list[int], cues: list[int], anchors: list[int], prior_count: float
) -> tuple[list[float], list[float]]:
    """The chance that a model gave each pick before seeing it, and its mix for the next round."""
    counts: dict[int, list[float]] = {}
    chances = []
    for pick, cue, anchor in zip(picks, cues, anchors):
        if not cue or not anchor:
            chances.append(1 / _SIDE)
            continue
        seen = counts.get(cue) or counts.setdefault(cue, [prior_count] * _SIDE)
        distance = (pick - anchor) % _SIDE
        chances.append(seen[distance] / sum(seen))
        seen[distance] += 1
    seen = counts.get(cues[-1], [prior_count] * _SIDE)
    total = sum(seen)
    return chances, [seen[(pick - anchors[-1]) % _SIDE] / total for pick in PICKS]
