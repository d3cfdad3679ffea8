from random import Random

import pytest

from gameroom.cpu.undercut import advise, equilibrium, hard
from gameroom.cpu.undercut.matrix_game import column_payoffs
from gameroom.cpu.undercut.position import position_after
from gameroom.rules.undercut import PICKS, VARIANTS, View
from tests.bench.tournament import result_for
from tests.bench.undercut_opponents import (
    OTHERS,
    REQUIRED,
    by_last_round,
    mind_reader,
    pattern,
    play,
    score,
    uniform,
)

from .positions import view_of


def advice(view, level="hard", seat=0):
    return advise(view, seat, level, Random(0))


@pytest.mark.parametrize("name", REQUIRED)
def test_a_short_match_is_in_line_with_the_floor(name):
    opponent, floor = REQUIRED[name]
    result = score("hard", opponent, 60 if floor > 0.9 else 300)
    # `perfect` holds anyone to 0.5, too near its floor for a short match to tell them apart.
    assert (result.high if name == "perfect" else result.mean) >= floor


@pytest.mark.parametrize(
    ("opponent", "floor"),
    [
        (OTHERS["cycle 5 3 4"], 0.9),
        (OTHERS["6 minus your last"], 0.9),
        (OTHERS["copy your last, 30% random"], 0.7),
        (OTHERS["easy"], 0.7),
        (pattern(2, 5, 1, 4, 3), 0.9),
        (by_last_round(lambda own, other: (other + 1) % 5 + 1), 0.9),
    ],
)
def test_it_learns_other_habits(opponent, floor):
    assert score("hard", opponent, 80).mean >= floor


@pytest.mark.parametrize("variant", VARIANTS[1:])
def test_it_beats_random_picks_in_the_flaunts(variant):
    assert score("hard", uniform, 80, variant).low > 0.5


@pytest.mark.parametrize("variant", VARIANTS)
def test_without_evidence_it_plays_the_equilibrium(variant):
    assert advice(View(variant, 40)) == advice(View(variant, 40), "perfect")
    assert advice(View(variant, 40)).read is None


def test_it_undercuts_a_fixed_pick_and_says_why():
    found = advice(view_of([[2, 4], [4, 4], [1, 4], [2, 4], [5, 4]]))
    assert found.mix == (0, 0, 1, 0, 0)
    assert found.read.pick == 4
    assert found.read.chance > 0.5


def test_a_punished_answer_makes_it_wary_and_a_rewarded_one_bold():
    def suspicion(*moves):
        return hard._plan(view_of([[2, 5], *moves]), 0, 0).belief.bait

    assert suspicion([4, 5]) < suspicion() < suspicion([4, 3])


def test_baiting_wins_no_more_than_the_allowance():
    """Adds up what each round gave away in expectation, so luck plays no part."""

    def baiter(view, seat, rng, mix):
        pick = 5 if mix[3] < 0.5 else mind_reader(view, seat, rng, mix)
        analysis = equilibrium.analyse(position_after(view, len(view.rounds), 1 - seat))
        so_far = balances[-1] if view.rounds else 0
        balances.append(so_far + column_payoffs(analysis.matrix, mix)[pick - 1] - analysis.value)
        return pick

    balances = []
    score("hard", baiter, 100)
    assert min(balances) == pytest.approx(-0.24, abs=0.001)


@pytest.mark.parametrize(("variant", "goal"), [("undercut", 11), ("flaunt1", 10)])
def test_the_best_possible_counter_is_held_to_the_allowance(variant, goal):
    def held(view):
        if view.outcome:
            return result_for(0, view.outcome)
        mix = advice(view).mix
        return min(
            sum(
                chance * held(view.after(pick, reply)) for pick, chance in zip(PICKS, mix) if chance
            )
            for reply in PICKS
        )

    assert 0.259 < held(View(variant, goal)) < 0.5


def test_it_follows_a_change_of_habit_in_a_long_game():
    def turncoat(view, seat, rng, mix):
        return 5 if len(view.rounds) < 45 else (4, 2)[len(view.rounds) % 2]

    rounds = play("hard", turncoat, View("undercut", 1000), 0, Random(8)).rounds
    for stretch in rounds[5:45], rounds[55:75]:
        assert sum(past.points[0] > past.points[1] for past in stretch) >= 0.9 * len(stretch)


def test_a_restart_changes_no_advice():
    rounds = play("hard", OTHERS["easy"], View("undercut", 300), 0, Random(9)).rounds
    views = [View("undercut", 300, rounds[:played]) for played in range(len(rounds))]
    running = [advice(view) for view in views]
    for view, expected in list(zip(views, running))[::5]:
        hard._plan.cache_clear()
        equilibrium.analyse.cache_clear()
        assert advice(view) == expected


def test_both_seats_reason_alike():
    moves = [[2, 4], [3, 2], [1, 3], [5, 1], [2, 5]]
    assert advice(view_of(moves)) == advice(view_of([pair[::-1] for pair in moves]), seat=1)


def test_the_longest_game_weighs_only_recent_rounds():
    hard._plan.cache_clear()
    assert advice(view_of([[1, 1]] * 990, goal=1000)).read.pick == 1
    assert hard._plan.cache_info().misses <= 40
