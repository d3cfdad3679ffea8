from random import Random
from statistics import fmean

import pytest

from gameroom.cpu.undercut import advise
from gameroom.cpu.undercut.beyond import chase_margin
from gameroom.cpu.undercut.position import position_after
from gameroom.cpu.undercut.rote import cycle_picks
from gameroom.rules.undercut import PICKS, View
from tests.bench.undercut_cycles import CEILING, cycles, result_less_luck

from .positions import random_views, view_of


def mean_of(cycle, level, variant, goal, games):
    rng = Random(1)
    return fmean(result_less_luck(cycle, level, View(variant, goal), rng) for _ in range(games))


def forecast(picks, variant="flaunt3"):
    view = view_of([[5, pick] for pick in picks], variant=variant, goal=1000)
    read = advise(view, 0, "perfect", Random(0)).read
    return read and read.pick


def test_every_short_cycle_is_expected_all_along():
    assert len(cycles(3)) == 5 + 20 + 120
    for cycle in cycles(5):
        picks = list(cycle * 10)
        assert all(picks[played] in cycle_picks(picks[:played]) for played in range(10))


def test_perfect_reads_a_cycle_beyond_the_tables():
    for cycle in cycles(3):
        picks = list(cycle * 6)
        assert forecast(picks[:5]) == picks[5]


def test_other_picks_are_no_cycle():
    assert cycle_picks([1, 2, 3, 4, 5, 5]) == set()
    assert forecast([2, 5, 3, 2]) is None


def test_perfect_reads_no_cycle_where_it_is_exact():
    assert forecast([3] * 5, "undercut") is None


@pytest.mark.parametrize("level", ["hard", "perfect"])
@pytest.mark.parametrize("variant", ["flaunt1", "flaunt3"])
@pytest.mark.parametrize("goal", [60, 100, 1000])
def test_a_streak_of_ones_is_run_down(level, variant, goal):
    assert mean_of((1,), level, variant, goal, games=8) < 0.3


@pytest.mark.parametrize(
    ("cycle", "level", "variant", "goal"),
    [
        ((5, 3, 4), "hard", "undercut", 15),
        ((5, 3, 1), "hard", "flaunt1", 15),
        ((1, 4, 3), "hard", "flaunt3", 10),
        ((4, 2, 4), "hard", "flaunt2", 20),
        ((3, 3, 4, 4, 5), "hard", "undercut", 40),
        ((3,), "perfect", "flaunt3", 60),
        ((2,), "perfect", "flaunt2", 500),
        ((5, 3, 5), "perfect", "flaunt2", 500),
        ((1, 1, 1, 4), "perfect", "flaunt3", 100),
    ],
)
def test_the_most_dangerous_cycles_stay_under_the_ceiling(cycle, level, variant, goal):
    assert mean_of(cycle, level, variant, goal, games=40) <= CEILING


def test_ones_that_begin_in_the_middle_of_a_game_are_chased():
    view = view_of([[3, 5], [5, 2], [2, 4], [4, 1], [3, 1], [4, 1]], variant="flaunt1", goal=1000)
    assert advise(view, 0, "perfect", Random(0)).mix == (0, 0, 0, 0, 1)


def test_the_same_bait_does_not_work_twice():
    view = view_of([[3, 1], [4, 1], [3, 1], [5, 4]] * 2, variant="flaunt1", goal=1000)
    again = View(view.variant, view.goal, view.rounds[:-1])
    assert advise(again, 0, "perfect", Random(0)).mix[4] < 1


@pytest.mark.parametrize("variant", ["flaunt1", "flaunt3"])
@pytest.mark.parametrize("pick", sorted(set(PICKS) - {2}))
def test_the_margin_of_a_chase_is_the_one_that_the_rules_give(variant, pick):
    for view in random_views(variant, 120, Random(5), games=4):
        margin = chase_margin(position_after(view, len(view.rounds), 0), pick)
        while not view.outcome:
            view = view.after(pick, 1)
        assert margin == view.scores[0] - view.scores[1]
