from random import Random

import pytest

from gameroom.cpu.undercut import Habit, HabitKind, review
from gameroom.rules.undercut import View
from tests.bench.undercut_opponents import (
    by_last_round,
    copy_your_last,
    level,
    never_repeats,
    pattern,
    play,
    uniform,
)

from .positions import view_of


def habit_of(player, goal=40, seed=0):
    return review(play("perfect", player, View("undercut", goal), 0, Random(seed)), 1).habit


def sticky(view, seat, rng, mix):
    return (2, 4, 1, 3)[len(view.rounds) // 6 % 4]


def pairs(view, seat, rng, mix):
    return ((2, 4), (1, 3), (5, 2))[len(view.rounds) // 10 % 3][len(view.rounds) % 2]


def test_a_favourite_comes_with_its_counts():
    view = view_of([[4, 1], [4, 2], [4, 4], [2, 2], [4, 1], [4, 2], [4, 4], [4, 2]])
    assert review(view, 0).habit == Habit(HabitKind.FAVOURITE, 7, 8, 4, scored=28, conceded=16)
    assert review(view, 1).habit is None


@pytest.mark.parametrize(
    ("player", "goal", "kind"),
    [
        (pattern(5), 40, HabitKind.FAVOURITE),
        (sticky, 80, HabitKind.REPEATS),
        (copy_your_last, 40, HabitKind.COPIES),
        (by_last_round(lambda own, other: max(1, other - 1)), 80, HabitKind.UNDERCUTS_LAST),
        (pattern(1, 2, 3, 4, 5), 40, HabitKind.STEPS_UP),
        (pattern(5, 4, 3, 2, 1), 40, HabitKind.STEPS_DOWN),
        (pairs, 80, HabitKind.ALTERNATES),
        (pattern(2, 5, 3), 80, HabitKind.FOLLOWS),
        (never_repeats, 300, HabitKind.NEVER_REPEATS),
    ],
)
def test_each_habit_is_named(player, goal, kind):
    assert habit_of(player, goal).kind == kind


def test_an_answer_names_both_picks():
    rng = Random(1)
    habit = habit_of(by_last_round(lambda own, other: 4 if other == 2 else rng.randint(1, 5)), 200)
    assert (habit.kind, habit.after, habit.pick) == (HabitKind.ANSWERS, 2, 4)
    assert habit.count == habit.out_of


def test_a_few_rounds_prove_nothing():
    assert review(view_of([[5, 1]] * 3), 0).habit is None


@pytest.mark.parametrize("player", [uniform, level("perfect")])
def test_a_player_without_habits_is_seldom_accused(player):
    assert sum(bool(habit_of(player, seed=seed)) for seed in range(150)) <= 4
