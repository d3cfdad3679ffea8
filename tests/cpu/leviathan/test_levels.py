from itertools import count, islice
from random import Random

import pytest

from gameroom.cpu import leviathan as cpu
from gameroom.cpu.leviathan import levels
from gameroom.cpu.leviathan.guess import Guesser
from gameroom.cpu.leviathan.instinct import Instinct
from gameroom.cpu.leviathan.weights import weights_for
from gameroom.rules import leviathan as lv
from gameroom.rules.errors import IllegalMove
from tests.bench import leviathan_opponents, leviathan_strength
from tests.rules.leviathan.scripts import random_game

from .test_guess import game


def views(variant, seed):
    return [match.view(*match.awaited) for match, _, _, _ in random_game(variant, seed)]


@pytest.fixture(scope="module")
def positions():
    return [view for variant in lv.VARIANTS for seed in range(8) for view in views(variant, seed)]


def is_legal(move, view):
    return move._replace(mon=0) in lv.legal_moves(view) and 0 <= move.mon <= view.mon


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_the_instinct_weighs_every_piece_and_only_legal_moves(variant):
    weighed = set()
    for view in (view for seed in range(8) for view in views(variant, seed)):
        instinct = Instinct(Guesser(view, Random(0)).guess(), weights_for(view.settings))
        moves = [instinct.move(), *(move for _, move in instinct.options())]
        assert {move._replace(mon=0) for move in moves} <= set(lv.legal_moves(view))
        assert all(0 <= move.mon <= view.mon for move in moves)
        weighed |= {move.piece for move in moves} | {"mon" for move in moves if move.mon}
    mon = {"mon"} if view.settings.deal == "uneven" else set()
    assert weighed == {None, *lv.SIGNS, *lv.EXTRAS, *mon}


@pytest.mark.parametrize("variant", lv.VARIANTS)
@pytest.mark.parametrize("level", cpu.LEVELS)
def test_every_move_is_legal_and_a_seed_repeats_it(variant, level):
    for view in views(variant, 3):
        move = cpu.choose_move(view, level, Random(1), iterations=8)
        assert is_legal(move, view)
        assert cpu.choose_move(view, level, Random(1), iterations=8) == move


CHALLENGES = {*lv.SIGNS, "mon"}


@pytest.mark.parametrize(
    ("level", "pieces"),
    [
        *((level, set()) for level in ("easy", "basic", "normal", "careful")),
        ("daring", CHALLENGES),
        ("tricky", {*CHALLENGES, "zero", "opposite"}),
        ("devious", {*CHALLENGES, "zero", "opposite", "hide", "trap", "rest"}),
        ("seasoned", {*CHALLENGES, *lv.EXTRAS}),
    ],
)
def test_the_levels_bring_in_the_pieces_in_turn(level, pieces, positions):
    moves = [cpu.choose_move(view, level, Random(0)) for view in positions]
    used = {move.piece for move in moves} | {"mon" for move in moves if move.mon}
    assert used == {None, *pieces}


@pytest.mark.parametrize("rung", range(1, len(cpu.LEVELS) - 1))
def test_each_quick_level_mostly_beats_the_one_below(rung):
    weaker, stronger = (leviathan_opponents.level(name) for name in cpu.LEVELS[rung - 1 : rung + 1])
    results = list(leviathan_strength.results(stronger, weaker, "even", 40, 1))
    assert 0.5 < sum(results) / len(results) < 1


def test_only_hard_needs_a_thread():
    assert [level for level in cpu.LEVELS if not cpu.is_quick(level)] == ["hard"]


def test_basic_takes_the_hit_whenever_it_can(positions):
    for view in positions:
        if winners := [entry.character for entry in lv.preview(view) if entry.wins]:
            assert cpu.choose_move(view, "basic", Random(0)).character in winners


def test_normal_takes_the_best_immediate_score():
    for view in (view for variant in lv.VARIANTS for view in views(variant, 0)):
        points = {
            entry.character: entry.points_if_won if entry.wins else entry.points_if_lost
            for entry in lv.preview(view)
            if entry.wins is not None
        }
        if points:
            move = cpu.choose_move(view, "normal", Random(0))
            assert points[move.character] == max(points.values())


def test_hard_beats_normal():
    wins = 0
    for number, variant in enumerate(lv.VARIANTS * 2):
        rng = Random(number)
        chance = lv.RandomChance(rng)
        match = lv.new_match(lv.Settings.for_variant(variant), chance)
        while match.awaited:
            (seat,) = match.awaited
            level = "hard" if seat == number % 2 else "normal"
            move = cpu.choose_move(match.view(seat), level, rng, iterations=20)
            match, _ = match.play(move, chance)
        wins += match.outcome.winner == number % 2
    assert wins >= 9


def test_the_search_plays_to_the_score_with_the_head_start():
    def moves(head_start):
        view = game(head_start=head_start).view(0)
        return [cpu.choose_move(view, "hard", Random(seed), iterations=40) for seed in range(10)]

    assert moves(0) != moves(20)


@pytest.mark.parametrize("allowed", [0, 1, 30])
def test_the_host_can_stop_the_search_at_any_time(allowed):
    view, asked = game().view(0), count()
    move = cpu.choose_move(view, "hard", Random(0), keep_going=lambda: next(asked) < allowed)
    assert is_legal(move, view)
    assert next(asked) == allowed + 1


def test_left_alone_the_search_stops_by_the_clock(monkeypatch):
    tenths = count()
    monkeypatch.setattr(levels, "monotonic", lambda: next(tenths) / 10)
    view = game().view(0)
    assert is_legal(cpu.choose_move(view, "hard", Random(0)), view)
    assert 1 < next(tenths) <= 10


def test_a_fixed_count_is_not_cut_short_by_the_clock(monkeypatch):
    view, asked, hours = game().view(0), count(), count()
    monkeypatch.setattr(levels, "monotonic", lambda: next(hours) * 3600)
    cpu.choose_move(view, "hard", Random(0), iterations=100, keep_going=lambda: next(asked) >= 0)
    assert 80 <= next(asked) <= 100


def test_it_moves_only_on_its_turn_and_at_a_known_level():
    ((match, _, _, _),) = islice(random_game("even", 0), 1)
    with pytest.raises(IllegalMove, match="not your turn"):
        cpu.choose_move(match.view(1), "easy", Random(0))
    with pytest.raises(ValueError, match=r"easy, basic, normal, .*, hard"):
        cpu.choose_move(match.view(0), "perfect", Random(0))
