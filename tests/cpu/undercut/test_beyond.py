from random import Random

import pytest

from gameroom.cpu.undercut import LEVELS, advise
from gameroom.cpu.undercut.beyond import scaled_to_fit, value_bounds
from gameroom.cpu.undercut.equilibrium import analyse
from gameroom.cpu.undercut.position import Position, Run, position_after
from gameroom.rules.undercut import DEFAULT_GOALS, PICKS, View

from .positions import random_views, view_of

FLAUNTS = ["flaunt1", "flaunt2", "flaunt3"]


@pytest.mark.parametrize("variant", FLAUNTS)
def test_a_goal_beyond_the_table_is_not_exact(variant):
    assert not advise(View(variant, DEFAULT_GOALS[variant] + 1), 0, "perfect", Random(0)).exact


def test_play_becomes_exact_once_the_needs_fit():
    view = view_of([[5, 5], [4, 4]] * 7, variant="flaunt1", goal=100)
    assert advise(view, 0, "perfect", Random(0)).exact


def test_a_streak_that_can_outgrow_the_table_is_not_exact():
    assert not analyse(Position("flaunt1", 40, 40, Run(1, 8), Run(3, 1))).exact
    assert analyse(Position("flaunt1", 4, 40, Run(1, 8), Run(3, 1))).exact


@pytest.mark.parametrize("variant", FLAUNTS)
@pytest.mark.parametrize("goal", [201, 1000])
def test_every_level_plays_any_long_game(variant, goal):
    for view in random_views(variant, goal, Random(3), games=3):
        for level in LEVELS:
            advice = advise(view, 1, level, Random(0))
            assert 0 <= advice.value <= 1
            assert sum(advice.mix) == pytest.approx(1)
            assert advice.mix[PICKS.index(advice.move)] > 0


@pytest.mark.parametrize("needs", [(200, 180), (170, 200), (900, 1000), (500, 500)])
def test_scaling_keeps_the_chances(needs):
    scaled = scaled_to_fit(*needs, 40)
    assert max(scaled) == 40
    true, estimate = (analyse(Position("undercut", *pair)).value for pair in (needs, scaled))
    assert estimate == pytest.approx(true, abs=0.03)


@pytest.mark.parametrize("variant", ["flaunt1", "flaunt3"])
def test_the_bounds_agree_with_the_table(variant):
    binding = 0
    for view in random_views(variant, 40, Random(4), games=200):
        position = position_after(view, len(view.rounds), 0)
        least, most = value_bounds(position)
        assert least <= analyse(position).value <= most
        binding += least == most
    assert binding > 50


def test_a_streak_of_ones_that_cannot_be_caught_has_won():
    view = view_of([[1, 4], [1, 5]] * 4, variant="flaunt3", goal=1000)
    advice = advise(view, 0, "perfect", Random(0))
    assert (advice.move, advice.value) == (1, 1)
