from collections import Counter
from random import Random, SystemRandom

import pytest

from gameroom.cpu.undercut import LEVELS, advise
from gameroom.rules.errors import GameError, IllegalMove
from gameroom.rules.undercut import PICKS, View
from tests.bench.undercut_opponents import by_last_round, level, score

from .positions import view_of


def test_an_unknown_level_lists_the_levels():
    with pytest.raises(GameError, match="easy, normal, hard, perfect"):
        advise(View("undercut", 40), 0, "daring", Random(0))


def test_a_finished_game_gets_no_advice():
    with pytest.raises(IllegalMove, match="over"):
        advise(view_of([[3, 4]], goal=5), 0, "hard", Random(0))


@pytest.mark.parametrize("level", LEVELS)
def test_moves_are_drawn_from_the_mix(level):
    view, rng = view_of([[2, 4]]), Random(7)
    drawn = Counter(advise(view, 0, level, rng).move for _ in range(3000))
    mix = advise(view, 0, level, SystemRandom()).mix
    assert [drawn[pick] / 3000 for pick in PICKS] == pytest.approx(mix, abs=0.03)


def test_the_value_is_that_of_best_play_at_every_level():
    assert {advise(view_of([[5, 1]]), 0, level, Random(0)).value for level in LEVELS} == {0.62072}


@pytest.mark.parametrize(("last", "habit"), [([2, 5], 2), ([2, 1], 1)])
def test_easy_repeats_what_scored_and_copies_what_undercut_it(last, habit):
    assert advise(view_of([last]), 0, "easy", Random(0)).mix[habit - 1] > 0.6


@pytest.mark.parametrize(("last", "answer"), [([2, 5], 4), ([5, 2], 1), ([3, 1], 5)])
def test_normal_leans_to_the_answer_to_a_repeat(last, answer):
    for seat, picks in enumerate((last, last[::-1])):
        assert advise(view_of([picks]), seat, "normal", Random(0)).mix[answer - 1] > 0.4


@pytest.mark.parametrize(("stronger", "weaker"), [("normal", "easy"), ("hard", "normal")])
def test_normal_lies_between_easy_and_hard(stronger, weaker):
    assert 0.55 < score(stronger, level(weaker), 200).mean < 0.9


def test_spotting_the_habit_of_easy_beats_it():
    def answer(own, other):
        expected = own if other == own + 1 else other
        return expected - 1 or 5

    assert score("easy", by_last_round(answer), 200).mean < 0.2
