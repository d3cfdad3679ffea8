from functools import cache
from random import Random

import pytest

from gameroom.cpu.undercut import advise
from gameroom.cpu.undercut.equilibrium import analyse
from gameroom.cpu.undercut.matrix_game import column_payoffs
from gameroom.cpu.undercut.position import Position, final_result, position_after
from gameroom.rules.undercut import DEFAULT_GOALS, PICKS, VARIANTS, View, from_record, round_points

from .positions import CASES, random_views, view_of


def perfect(view, seat=0):
    return advise(view, seat, "perfect", Random(0))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["variant"])
def test_perfect_holds_the_value_that_another_solver_found(case, seat):
    moves = [picks[::-1] if seat else picks for picks in case["moves"]]
    view, expect = from_record({**case, "moves": moves}).public, case["expect"]
    advice = perfect(view, seat)
    assert advice.exact
    assert advice.value == pytest.approx(expect["value"], abs=1e-4)
    assert min(column_payoffs(expect["matrix"], advice.mix)) > expect["value"] - 1e-4
    matrix = analyse(position_after(view, len(moves), seat)).matrix
    for row, expected in zip(matrix, expect["matrix"]):
        assert row == pytest.approx(expected, abs=1e-4)


def score_of_best_counter(mix_at):
    """Over a whole game of plain undercut, against whoever plays mix_at(need, other need)."""

    @cache
    def held(need, other_need):
        if (result := final_result(need, other_need)) is not None:
            return result
        points = [[round_points((i, j), (i, j)) for j in PICKS] for i in PICKS]
        matrix = [[held(need - a, other_need - b) for a, b in row] for row in points]
        return min(column_payoffs(matrix, mix_at(need, other_need)))

    return 1 - held(40, 40)


def test_the_one_round_mix_loses_the_race():
    mix = [weight / 66 for weight in (10, 26, 13, 16, 1)]
    assert score_of_best_counter(lambda *needs: mix) == pytest.approx(0.668, abs=0.0005)


def test_nothing_beats_perfect_over_a_whole_game():
    best = score_of_best_counter(lambda *needs: analyse(Position("undercut", *needs)).mix)
    assert best == pytest.approx(0.5, abs=1e-4)


@pytest.mark.parametrize(
    ("variant", "goal"),
    [*DEFAULT_GOALS.items(), ("undercut", 1000), *((v, g) for v in VARIANTS for g in (1, 13))],
)
def test_every_position_up_to_the_goal_of_the_table_is_exact(variant, goal):
    for view in random_views(variant, goal, Random(2), games=1 if goal > 200 else 30):
        ours, theirs = perfect(view, 0), perfect(view, 1)
        assert ours.exact
        assert ours.value + theirs.value == pytest.approx(1, abs=3e-5)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_new_game_is_level(variant):
    assert [perfect(View(variant, goal)).value for goal in (1, 40, 1000)] == [0.5] * 3


def test_a_sure_win_is_taken_at_once():
    advice = perfect(view_of([[5, 1]] * 7, goal=36))
    assert (advice.value, advice.mix[0]) == (1, 1)


def test_a_game_all_but_lost_is_still_played_for_points():
    advice = perfect(view_of([[5, 4]] * 80, goal=1000))
    assert advice.value == 0
    assert advice.mix == pytest.approx([n / 66 for n in (10, 26, 13, 16, 1)], abs=0.03)
