import pytest

from gameroom.cpu.undercut import Loss, Review, review, winning_chances
from gameroom.cpu.undercut.matrix_game import row_payoffs, solve
from gameroom.rules.undercut import View

from .positions import CASES, view_of


def test_the_chances_run_from_level_to_the_result():
    chances = winning_chances(view_of([[5, 1]] * 8))
    assert len(chances) == 9
    assert chances[:2] == pytest.approx([0.5, 0.620719], abs=1e-4)
    assert chances[-1] == 1


@pytest.mark.parametrize(("picks", "result"), [([4, 3], 0), ([5, 5], 0.5), ([3, 4], 1)])
def test_the_last_chance_is_the_result(picks, result):
    assert winning_chances(view_of([picks], goal=5)) == [0.5, result]


def test_a_game_with_no_rounds_has_nothing_to_say():
    assert review(View("undercut", 40), 0) == Review((), None, None, True)


@pytest.mark.parametrize("seat", [0, 1])
def test_bad_luck_is_no_mistake(seat):
    found = review(view_of([[3, 4] if seat else [4, 3]]), seat)
    assert found.mistakes == ()
    assert found.luck == Loss(1, 4, 3, found.luck.best, 0.5, pytest.approx(0.2941, abs=2e-4))


def test_a_pick_that_loses_to_the_equilibrium_mix_is_a_mistake():
    case = next(case for case in CASES if case["expect"]["value"] == 0.307692308)
    matrix, number = case["expect"]["matrix"], len(case["moves"]) + 1
    payoffs = row_payoffs(matrix, solve(matrix)[1])
    worst = payoffs.index(min(payoffs)) + 1
    found = review(view_of([*case["moves"], [worst, worst % 5 + 1]]), 0)
    (mistake,) = [loss for loss in found.mistakes if loss.round == number]
    assert mistake.pick == worst
    assert mistake.before - mistake.after == pytest.approx(max(payoffs) - min(payoffs), abs=2e-4)
    assert payoffs[mistake.best - 1] == pytest.approx(case["expect"]["value"])


def test_the_worst_luck_is_named_and_good_luck_is_not():
    assert review(view_of([[2, 2], [3, 2], [3, 4], [5, 4], [4, 4]]), 0).luck.round == 4
    assert review(view_of([[3, 4]]), 0).luck is None


def test_a_review_beyond_the_table_says_so():
    assert not review(view_of([[3, 4]], variant="flaunt1", goal=100), 0).exact
