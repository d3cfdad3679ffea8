"""Estimates for positions that lie beyond a table."""

from __future__ import annotations

import math

from gameroom.rules.undercut import PICKS, pick_value

from .position import Position, Run, final_result, streak_matters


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
    # The kth 1 in a row is worth k, so the streak ends at the root of a triangular number.
    streak = run.after(1).streak - 1
    rounds = (math.isqrt(8 * need + 4 * streak * (streak + 1) - 7) + 1) // 2 - streak
    # The best chase is to start on 5s or to keep the streak, unless that is of 2s, which 1 cuts.
    chases = [other_run.after(pick) for pick in {PICKS[-1], other_run.pick} - {0, 2}]
    if any(_total(variant, chase, rounds - 1) >= other_need for chase in chases):
        return 0.0
    chased = max(_total(variant, chase, rounds) for chase in chases)
    return final_result(need - _total(variant, run.after(1), rounds), other_need - chased) or 0.0


def _total(variant: str, first: Run, rounds: int) -> int:
    """The points of so many rounds of one pick, in a variant where values grow in even steps."""
    pick, streak = first
    ends = pick_value(variant, pick, streak) + pick_value(variant, pick, streak + rounds - 1)
    return rounds * ends // 2
