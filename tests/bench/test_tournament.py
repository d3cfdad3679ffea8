import pytest

from .tournament import markdown_table, mean_score, paired_score


def test_the_interval_of_an_even_match():
    assert str(mean_score([1, 0, 0.5, 0.5] * 25)) == "0.500 (0.404–0.596)"


def test_a_clean_sweep_still_has_an_interval():
    score = mean_score([1] * 200)
    assert (score.games, score.low, score.high) == pytest.approx((200, 0.9812, 1), abs=1e-4)


def test_deals_that_decide_both_their_games_narrow_the_interval():
    assert str(paired_score([1, 0] * 48 + [1, 1, 0, 0])) == "0.500 (0.472–0.528)"
    assert paired_score([1] * 200) == mean_score([1] * 200)


def test_columns_line_up():
    assert markdown_table(["a", "bb"], [[100, 2]]) == "| a   | bb |\n|-----|----|\n| 100 | 2  |"
