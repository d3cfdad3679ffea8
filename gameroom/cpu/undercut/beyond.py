"""Estimates for positions that lie beyond a table."""

from __future__ import annotations

import math

from gameroom.rules.undercut import PICKS, pick_value

from .position import Position, Run, streak_matters


def scaled_to_fit(need: int, other_need: int, size: int) -> tuple[int, int]:
    """Needs of at most `size` that give about the same chances.

    The lead shrinks only by the root of the scale, as the luck of the remaining rounds does.
    """
    most = max(need, other_need)
    if most <= size:
        return need, other_need
    lead = round((other_need - need) * math.sqrt(size / most))
    return max(1, size - max(0, lead)), max(1, size + min(0, lead))


def kept_going(need: int, other_need: int, size: int) -> tuple[int, int]:
    """If the scaled game has ended though the real one has not, move its goal back."""
    short = max(0, 1 - min(need, other_need))
    return min(size, need + short), min(size, other_need + short)


def value_bounds(position: Position) -> tuple[float, float]:
    """The least and the most that the position is worth, if either side may pick only 1s.

    Nobody can undercut a 1, so in a long game a streak of them can grow unbeatable. A table for a
    short game cannot see that coming.
    """
    variant, need, other_need, run, other_run = position
    if not streak_matters(variant, 1):
        return 0.0, 1.0
    return (
        _assured_by_ones(variant, need, other_need, run, other_run),
        1 - _assured_by_ones(variant, other_need, need, other_run, run),
    )


def _assured_by_ones(variant: str, need: int, other_need: int, run: Run, other_run: Run) -> float:
    chaser = Position(variant, other_need, need, other_run, run)
    # The best chase is to start on 5s or to keep the streak, unless that is of 2s, which 1 cuts.
    margin = max(chase_margin(chaser, pick) for pick in {PICKS[-1], other_run.pick} - {0, 2})
    return 0.0 if margin > 0 else 1.0 if margin < 0 else 0.5


def chase_margin(position: Position, pick: int) -> int:
    """The final lead of a side that repeats `pick` while the other picks only 1s.

    `pick` is not 2, which 1 undercuts, and the variant is one in which a streak of 1s grows.
    """
    variant, need, other_need, run, other_run = position
    chase, ones = run.after(pick), other_run.after(1)
    rounds = min(_rounds_to(variant, chase, need), _rounds_to(variant, ones, other_need))
    return other_need - need + _total(variant, chase, rounds) - _total(variant, ones, rounds)


def _rounds_to(variant: str, first: Run, need: int) -> int:
    """How many rounds of one pick score `need`: the root of `_total`, rounded up."""
    value = pick_value(variant, *first)
    step = pick_value(variant, first.pick, first.streak + 1) - value
    offset = 2 * value - step
    return math.ceil((math.sqrt(offset**2 + 8 * step * need) - offset) / (2 * step))


def _total(variant: str, first: Run, rounds: int) -> int:
    """The points of so many rounds of one pick, in a variant where values grow in even steps."""
    pick, streak = first
    ends = pick_value(variant, pick, streak) + pick_value(variant, pick, streak + rounds - 1)
    return rounds * ends // 2
