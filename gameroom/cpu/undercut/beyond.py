"""Estimates for positions that lie beyond a table."""

from __future__ import annotations

import math

from gameroom.rules.undercut import PICKS, pick_value

from .position import Position, Run, streak_matters


def scaled_to_fit(need: int, other_need: int, size: int) -> tuple[int, int]:
    """Return needs of at most `size` that give about the same chances.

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
    """Return the least and the most that the position is worth, if either side may pick only 1s.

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
    """Return the final lead of a side that repeats `pick` while the other picks only 1s.

    `pick` is not 2, which 1 undercuts.
    """
    variant, need, other_need, run, other_run = position
    chase, ones = run.after(pick).streak, other_run.after(1).streak
    while need > 0 and other_need > 0:
        need -= pick_value(variant, pick, chase)
        other_need -= pick_value(variant, 1, ones)
        chase, ones = chase + 1, ones + 1
    return other_need - need
