"""Best play in one position: the 5×5 game of its successors' values, solved."""

from __future__ import annotations

import math
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from gameroom.rules.undercut import PICKS, round_points

from .matrix_game import Matrix, Mix, row_payoffs, solve
from .position import Position, final_result
from .table import Table, table_for

# Less than a step of the table. Where that sees no difference, as in a game all but decided, it
# makes the computer take a win at once, put off a loss, and otherwise play for points.
_NUDGE = 4e-6
_PLACES = 5  # the precision of a table


class Analysis(NamedTuple):
    """`matrix[i][j]` is the value after the picks i + 1 and j + 1, the own pick first."""

    matrix: Matrix
    mix: Mix
    other_mix: Mix
    value: float
    exact: bool


@lru_cache(maxsize=2048)
def analyse(position: Position) -> Analysis:
    """Cached because `hard` looks back over the same positions in every round."""
    return analyse_with(table_for(position.variant), position)


def analyse_with(table: Table, position: Position) -> Analysis:
    matrix = _successor_values(table, position)
    mix, other_mix = solve(matrix)
    value = round(abs(sum(map(mul, mix, row_payoffs(matrix, other_mix)))), _PLACES)
    return Analysis(matrix, mix, other_mix, value, table.layout.covers(position))


def _successor_values(table: Table, position: Position) -> Matrix:
    size = table.layout.size
    _, need, other_need, run, other_run = position
    fitted, other_fitted = _scaled_to_fit(need, other_need, size)
    steps, other_steps = table.layout.steps(run), table.layout.steps(other_run)
    matrix = []
    for pick, (value, next_run) in zip(PICKS, steps):
        row = []
        for other_pick, (other_value, other_next) in zip(PICKS, other_steps):
            points, other_points = round_points((pick, other_pick), (value, other_value))
            result = final_result(need - points, other_need - other_points)
            if result is not None:
                row.append(result + _NUDGE * (2 * result - 1))
                continue
            left, other_left = fitted - points, other_fitted - other_points
            if min(left, other_left) < 1:
                # Only the scaled game is over, so move its goal back and keep the lead.
                lead = other_left - left
                left, other_left = min(size, 1 + max(0, -lead)), min(size, 1 + max(0, lead))
            gain = points - other_points
            nudge = _NUDGE * gain / (abs(gain) + 50)
            row.append(table.value(left, other_left, next_run, other_next) + nudge)
        matrix.append(tuple(row))
    return tuple(matrix)


def _scaled_to_fit(need: int, other_need: int, size: int) -> tuple[int, int]:
    """Needs inside the table that give about the same chances.

    The lead shrinks only by the root of the scale, as the luck of the remaining rounds does.
    """
    most = max(need, other_need)
    if most <= size:
        return need, other_need
    lead = round((other_need - need) * math.sqrt(size / most))
    return max(1, size - max(0, lead)), max(1, size + min(0, lead))
