"""Undercut for any number of players. Unlike the duel, this form is ours and not Hofstadter's.

A player scores their points less the others'. With plain points, always picking 3 would win far
more than its share against a crowd.
"""

from __future__ import annotations

from collections.abc import Sequence

from .undercut import round_points

# Of the picks 1 to 5: the one mix against which no pick gains anything on average.
FAIR_WEIGHTS = (10, 26, 13, 16, 1)


def margin(own: int, other: int) -> int:
    """Return what one pick scores against another, less what the other scores."""
    first, second = round_points((own, other), (own, other))
    return first - second


def score_round(picks: Sequence[int]) -> dict[int, int]:
    """Return what each number that was picked scores against all the picks."""
    return {pick: sum(margin(pick, other) for other in picks) for pick in sorted(set(picks))}
