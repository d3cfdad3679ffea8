from random import Random

import pytest

from gameroom.cpu.leviathan import looking_back
from gameroom.cpu.leviathan.advice import advise
from gameroom.cpu.leviathan.looking_back import review
from gameroom.rules import leviathan as lv
from tests.bench.leviathan_review import blunders
from tests.leviathan.reading import calm_game
from tests.rules.leviathan.scripts import Table, random_game

ALICE = "R6Y S9X A12Y A3X E4X E15Y P2Y P11X R17X S14Y"
BOB = "P8Y R5X E8X A19Y A7X E13Y P16X R10Y S1Y S20X"


def game(moves, first=ALICE, second=BOB, **options):
    return Table(first, second, spare="", **options).play(moves).match


def third_hit(answer):
    """alice has two hits in a row and leads P11X for the third. bob holds A19Y and E8X."""
    early = "R6Y, P8Y, S9X, R5X, A12Y, E13Y *, A7X trap kind, A3X, S1Y, E4X, R17X, P16X opposite"
    return game(f"{early}, S20X, E15Y, S14Y, R10Y, P11X, {answer}", rolls=["2-5+4"], extra_limit=2)


def test_handing_over_a_streak_is_named_with_its_cause(monkeypatch):
    monkeypatch.setattr(looking_back, "MOST_MOVES", 1)
    mistake = review(third_hit("E8X"), 1, "easy").mistakes[-1]
    assert mistake.worse.move in blunders(mistake.view)
    assert str(mistake.worse.move) == "E8X"
    assert str(mistake.better.move.character) == "A19Y"
    assert next(iter(mistake.causes)) == (0, "streak")
    assert mistake.causes[0, "streak"] == pytest.approx(5, abs=1)
    assert not review(third_hit("A19Y"), 1, "easy").mistakes


def test_what_the_player_could_not_see_changes_nothing():
    moves = "R6Y, P8Y, A3X, E8X, P2Y {}, S1Y"
    hidden, trapped = game(moves.format("hide")), game(moves.format("trap number"))
    found = review(hidden, 1, "hard")
    assert found.mistakes
    assert found == review(trapped, 1, "hard")
    assert found == review(game(moves.format("hide"), ALICE.replace("17X", "1Y")), 1, "hard")


@pytest.mark.parametrize(
    ("move", "roll", "unlucky"),
    [("E13Y *", "1/2/2", 1), ("E13Y *", "2+2+2", None), ("S1Y +", "6*6*6", 0)],
)
def test_only_dice_that_go_against_the_odds_are_luck(move, roll, unlucky):
    match = game(f"A12Y, {move}", rolls=[roll])
    for seat in (0, 1):
        luck = review(match, seat, "easy", lambda: False).luck
        assert bool(luck) == (seat == unlucky)
        assert luck is None or (str(luck.challenge), luck.odds > 0.6) == (move, True)


def test_a_better_move_has_no_piece_above_the_level():
    *_, (_, _, match, _) = calm_game("uneven", 1, "easy")
    mistakes = review(match, 0, "careful").mistakes
    assert len(mistakes) == 2
    assert len(mistakes[0].view.snake) < len(mistakes[1].view.snake)
    assert all(each.better.move == lv.Move(each.better.move.character) for each in mistakes)


@pytest.mark.parametrize(("seed", "turn"), [(1, 13), (3, 17), (5, 13), (7, 14)])
def test_a_beginner_who_follows_a_hint_is_not_faulted(seed, turn):
    match, *_ = list(calm_game("even", seed, "easy"))[turn]
    view = match.view(*match.awaited)
    hinted = advise(view, "easy", Random(0), lambda: True).move
    assert looking_back.judge(view, hinted, "easy", lambda: True) is None


def test_of_a_long_match_only_the_end_is_judged(monkeypatch):
    *_, (_, _, match, _) = random_game("even", 0, goal=100)
    views = []
    monkeypatch.setattr(looking_back, "judge", lambda view, *_: views.append(view))
    found = review(match, 0, "hard")
    assert (found.moves, found.judged) == (10 * match.deal_number, 30)
    assert {view.deal_number for view in views} == {match.deal_number - n for n in range(3)}
