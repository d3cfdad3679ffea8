from random import Random

import pytest

from gameroom.cpu.undercut import matrix_game
from gameroom.cpu.undercut.matrix_game import column_payoffs, row_payoffs, solve
from gameroom.rules.undercut import PICKS, round_points

ENTRIES = {
    "any": lambda rng: rng.random(),
    "many ties": lambda rng: rng.choice([0, 0.5, 1]),
    "nearly alike": lambda rng: rng.choice([0, 1]) + rng.choice([0, 1e-12, 1e-10, 1e-8, 1e-6]),
    "all alike": lambda rng: 1.0,
}


def one_round():
    points = [[round_points((i, j), (i, j)) for j in PICKS] for i in PICKS]
    return [[0.5 + (mine - theirs) / 18 for mine, theirs in row] for row in points]


def test_the_well_known_mix_solves_one_round_for_points():
    for mix in solve(one_round()):
        assert [66 * chance for chance in mix] == pytest.approx([10, 26, 13, 16, 1])


def test_exact_arithmetic_takes_over_when_floats_fail(monkeypatch):
    monkeypatch.setattr(matrix_game, "_MOST_FLOAT_PIVOTS", 0)
    assert solve(one_round())[0] == pytest.approx([n / 66 for n in (10, 26, 13, 16, 1)])


@pytest.mark.parametrize("kind", ENTRIES)
def test_neither_side_can_do_better(kind):
    rng = Random(1)
    for _ in range(400):
        matrix = [[ENTRIES[kind](rng) for _ in PICKS] for _ in PICKS]
        rows, columns = solve(matrix)
        assert min(*rows, *columns) >= 0
        assert (sum(rows), sum(columns)) == pytest.approx((1, 1))
        assert max(row_payoffs(matrix, columns)) - min(column_payoffs(matrix, rows)) < 1e-8
