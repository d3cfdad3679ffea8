"""Backward induction over a whole table. Only the builder imports this: it needs numpy."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gameroom.rules.undercut import PICKS, round_points

from .layout import Layout
from .matrix_game import column_payoffs, solve

Floats = NDArray[np.float64]

_TOLERANCE = 1e-9
_WIDEST_GAP = 1e-8
_MOST_PIVOTS = 20
_BATCH = 2048  # small enough to stay in the processor's cache


def game_values(matrices: Floats) -> Floats:
    """Solve many games, given as [row, column, game]. A pair of mixes proves each value."""
    rows, columns = _guess_mixes(matrices)
    floor = np.einsum("ijg,ig->jg", matrices, rows).min(axis=0)
    ceiling = np.einsum("ijg,jg->ig", matrices, columns).max(axis=0)
    values: Floats = (floor + ceiling) / 2
    for game in np.flatnonzero(~(ceiling - floor < _WIDEST_GAP)):
        matrix = matrices[:, :, game].tolist()
        values[game] = min(column_payoffs(matrix, solve(matrix)[0]))
    return values


def _guess_mixes(matrices: Floats) -> tuple[Floats, Floats]:
    """Run the simplex method on every game at once. A few go astray, so check the result."""
    side, _, count = matrices.shape
    tableau = np.ones((side + 1, side + 1, count))
    tableau[:side, :side] += matrices
    tableau[side, :side] = -1
    tableau[side, side] = 0
    # The variable of each column of the tableau, then of each row, as in `matrix_game`.
    variables = np.repeat(np.arange(2 * side)[:, None], count, axis=1)
    rows, columns = np.ones((2, 2 * side, count))
    games = np.arange(count)
    for _ in range(_MOST_PIVOTS):
        _pivot(tableau, variables)
        solved = tableau[side, :side].min(axis=0) > -_TOLERANCE
        done, across, down = games[solved], variables[:side, solved], variables[side:, solved]
        rows[across, done], rows[down, done] = tableau[side, :side][:, solved], 0
        columns[down, done], columns[across, done] = tableau[:side, side][:, solved], 0
        games, variables = games[~solved], variables[:, ~solved]
        tableau = tableau.compress(~solved, axis=2)
        if not games.size:
            break
    rows, columns = rows[side:].clip(0), columns[:side].clip(0)
    return rows / rows.sum(axis=0), columns / columns.sum(axis=0)


def _pivot(tableau: Floats, variables: NDArray[np.int_]) -> None:
    games = np.arange(tableau.shape[2])
    entering = tableau[-1, :-1].argmin(axis=0)
    column = tableau[:, entering, games]
    usable = column[:-1] > _TOLERANCE
    ratios = np.full(usable.shape, np.inf)
    np.divide(tableau[:-1, -1], column[:-1], out=ratios, where=usable)
    leaving = ratios.argmin(axis=0)
    pivot = column[leaving, games]
    row = tableau[leaving, :, games].T / pivot
    tableau -= column[:, None] * row[None]
    tableau[leaving, :, games] = row.T
    tableau[:, entering, games] = -column / pivot
    tableau[leaving, entering, games] = 1 / pivot
    leaving += len(ratios)
    variables[entering, games], variables[leaving, games] = (
        variables[leaving, games],
        variables[entering, games],
    )


def solve_table(layout: Layout) -> Floats:
    """Return the value of every position, as [pair of runs, need - 1, other need - 1]."""
    size, runs = layout.size, len(layout.runs)
    steps = [layout.steps(run) for run in layout.runs]
    # Each of these four is [pick, other pick, pair of runs].
    points, other_points, next_run, next_other_run = np.array(
        [
            [
                [
                    (*round_points((pick, other_pick), (value, other_value)), run, other_run)
                    for other_pick, (other_value, other_run) in zip(PICKS, steps[low])
                ]
                for pick, (value, run) in zip(PICKS, steps[high])
            ]
            for high, low in layout.pairs
        ]
    ).transpose(3, 1, 2, 0)
    highs, lows = np.array(layout.pairs).T
    values = np.zeros((runs, runs, size + 1, size + 1))

    # Every round scores, so a position depends only on those with a smaller total need.
    for total in range(2, 2 * size + 1):
        needs = np.arange(max(1, total - size), min(size, total - 1) + 1)
        count = len(layout.pairs) * len(needs)
        for start in range(0, count, _BATCH):
            pair, place = np.divmod(np.arange(start, min(count, start + _BATCH)), len(needs))
            need, other_need = needs[place], total - needs[place]
            left, other_left = need - points[..., pair], other_need - other_points[..., pair]
            going_on = values[
                next_run[..., pair], next_other_run[..., pair], left.clip(0), other_left.clip(0)
            ]
            ended = (np.sign(other_left - left) + 1) / 2
            found = game_values(np.where((left > 0) & (other_left > 0), going_on, ended))
            values[lows[pair], highs[pair], other_need, need] = 1 - found
            values[highs[pair], lows[pair], need, other_need] = found
    squares: Floats = values[highs, lows, 1:, 1:]
    return squares
