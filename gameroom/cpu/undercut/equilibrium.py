"""Finds best play in one position, by solving the 5×5 game of its successors' values."""

from __future__ import annotations

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from gameroom.rules.undercut import PICKS, round_points

from .beyond import kept_going, scaled_to_fit, value_bounds
from .matrix_game import Matrix, Mix, row_payoffs, solve
from .position import Position, final_result
from .table import Table, table_for

# Less than a step of the table. Where that sees no difference, as in a game all but decided, it
# makes the computer take a win at once, put off a loss, and otherwise play for points.
_NUDGE = 4e-6
_HALF_NUDGE_POINTS = 50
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
    """Solve a position. Cached, because `hard` looks back over the same ones in every round."""
    table = table_for(position.variant)
    exact = table.layout.covers(position)
    matrix = _successor_values(table, position, exact)
    mix, other_mix = solve(matrix)
    value = round(abs(sum(map(mul, mix, row_payoffs(matrix, other_mix)))), _PLACES)
    return Analysis(matrix, mix, other_mix, value, exact)


def _successor_values(table: Table, position: Position, exact: bool) -> Matrix:
    size = table.layout.size
    variant, need, other_need, run, other_run = position
    fitted, other_fitted = scaled_to_fit(need, other_need, size)
    steps, other_steps = table.layout.steps(run), table.layout.steps(other_run)
    matrix = []
    for pick, (value, next_run) in zip(PICKS, steps):
        row = []
        for other_pick, (other_value, other_next) in zip(PICKS, other_steps):
            points, other_points = round_points((pick, other_pick), (value, other_value))
            left = need - points, other_need - other_points
            result = final_result(*left)
            if result is not None:
                row.append(result + _NUDGE * (2 * result - 1))
                continue
            if exact:
                result = table.value(*left, next_run, other_next)
            else:
                needs = kept_going(fitted - points, other_fitted - other_points, size)
                runs = run.after(pick), other_run.after(other_pick)
                least, most = value_bounds(Position(variant, *left, *runs))
                result = min(most, max(least, table.value(*needs, next_run, other_next)))
            gain = points - other_points
            row.append(result + _NUDGE * gain / (abs(gain) + _HALF_NUDGE_POINTS))
        matrix.append(tuple(row))
    return tuple(matrix)
