"""Every level behind one call, and the head starts that are fitted to the strongest."""

from __future__ import annotations

from random import Random
from time import monotonic
from typing import Callable

from ...rules.leviathan import Move, View
from ...rules.leviathan.legality import check_turn
from .learners import LEARNERS
from .search import search

# From the weakest to the strongest.
LEVELS = (*LEARNERS, "hard")
# For each move. Six times as many win no more games.
PLAYOUTS = 200
LONGEST_THOUGHT = 0.8
# The points for a deal's first leader that make each variant even when `hard` plays itself.
FAIR_HEAD_STARTS = {"even": 0, "knockout": 1, "uneven": 3, "uneven-knockout": 9, "continued": 0}


def is_quick(level: str) -> bool:
    """Whether the level moves without a search, and so needs no thread."""
    return level in LEARNERS


def choose_move(
    view: View,
    level: str,
    rng: Random,
    *,
    iterations: int | None = None,
    keep_going: Callable[[], bool] | None = None,
) -> Move:
    """A legal move for the view's seat, whose turn it must be.

    With `iterations` the move depends only on the view and on `rng`; without, the search also
    stops by the clock, within a second. It asks `keep_going` before each playout, and ends with
    the best move so far once that is false.
    """
    if level not in LEVELS:
        raise ValueError(f"the level must be one of: {', '.join(LEVELS)}")
    check_turn(view)
    if level in LEARNERS:
        return LEARNERS[level](view, rng)
    deadline = monotonic() + LONGEST_THOUGHT

    def may_go_on() -> bool:
        in_time = iterations is not None or monotonic() < deadline
        return in_time and (keep_going is None or keep_going())

    # The system's random source is slow, so it only seeds the search.
    quick = Random(rng.getrandbits(128))
    return search(view, quick, PLAYOUTS if iterations is None else iterations, may_go_on)
