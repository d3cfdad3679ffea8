"""Finds the equilibrium of a square zero-sum game whose payoffs lie from about 0 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import Any

Mix = tuple[float, ...]
Matrix = Sequence[Sequence[float]]

_TOLERANCE = 1e-11
_WIDEST_GAP = 1e-8
_MOST_FLOAT_PIVOTS = 30


def row_payoffs(matrix: Matrix, column_mix: Sequence[float]) -> list[float]:
    return [sum(map(mul, row, column_mix)) for row in matrix]


def column_payoffs(matrix: Matrix, row_mix: Sequence[float]) -> list[float]:
    return [sum(map(mul, column, row_mix)) for column in zip(*matrix)]


def solve(matrix: Matrix) -> tuple[Mix, Mix]:
    """Return the best mixes of the row player, who maximises, and of the column player."""
    mixes = _simplex([[payoff + 2.0 for payoff in row] for row in matrix], exact=False)
    if mixes:
        gap = max(row_payoffs(matrix, mixes[1])) - min(column_payoffs(matrix, mixes[0]))
        if gap < _WIDEST_GAP:
            return mixes
    # Rounding leads the method astray in a rare game whose rows are nearly alike.
    mixes = _simplex([[Fraction(payoff) + 2 for payoff in row] for row in matrix], exact=True)
    assert mixes, "Bland's rule always ends in exact arithmetic."
    return mixes


def _simplex(payoffs: list[list[Any]], exact: bool) -> tuple[Mix, Mix] | None:
    """Maximise sum(y) with payoffs . y <= 1. The payoffs must be positive."""
    side = len(payoffs)
    one: Any = Fraction(1) if exact else 1.0
    tolerance = 0 if exact else _TOLERANCE
    tableau = [[*row, one] for row in payoffs] + [[-one] * side + [one - one]]
    # Variables below `side` are the column player's; the rest are one slack for each row.
    across, down = list(range(side)), list(range(side, 2 * side))
    pivots = 0
    while gains := [(across[j], j) for j in range(side) if tableau[side][j] < -tolerance]:
        column = min(gains)[1]
        ratios = [
            (row[side] / row[column], down[i], i)
            for i, row in enumerate(tableau[:side])
            if row[column] > tolerance
        ]
        pivots += 1
        if not ratios or (pivots > _MOST_FLOAT_PIVOTS and not exact):
            return None
        leaving = min(ratios)[2]
        _pivot(tableau, leaving, column)
        across[column], down[leaving] = down[leaving], across[column]
    weights = dict(zip(across, tableau[side]))
    rows = [weights.get(side + i, 0) for i in range(side)]
    weights = {variable: row[side] for variable, row in zip(down, tableau)}
    return _as_mix(rows), _as_mix([weights.get(j, 0) for j in range(side)])


def _pivot(tableau: list[list[Any]], leaving: int, column: int) -> None:
    inverse = 1 / tableau[leaving][column]
    pivot_row = [entry * inverse for entry in tableau[leaving]]
    for i, row in enumerate(tableau):
        if i != leaving:
            factor = row[column]
            tableau[i] = row = [entry - factor * by for entry, by in zip(row, pivot_row)]
            row[column] = -factor * inverse
    pivot_row[column] = inverse
    tableau[leaving] = pivot_row


def _as_mix(weights: list[Any]) -> Mix:
    kept = [float(weight) if weight > _TOLERANCE else 0.0 for weight in weights]
    total = sum(kept)
    return tuple([weight / total for weight in kept])
