"""The words of a review, and `lvreview` on a bot in this process."""

import re

import pytest

from gameroom.cpu.leviathan import looking_back
from gameroom.text import size
from Leviathan.teaching.review import review
from tests.cpu.leviathan.test_looking_back import game, third_hit
from tests.rules.leviathan.scripts import random_game
from tests.stage.play import error, only

from .reading import ROOM, scene
from .test_commands import Game

WHERE = scene(private=True)


def lines(match, seat, level=None):
    return review(WHERE, match, seat, level, lambda: True)


def test_a_mistake_comes_with_a_better_move_and_why(monkeypatch):
    monkeypatch.setattr(looking_back, "MOST_MOVES", 1)
    line = lines(third_hit("E8X"), 1, "easy")[0]
    assert re.match(r"Hit 9: answering P11X with E8X cost about \d+ points\. Better was A19Y", line)
    assert "E8X would let alice score 5 for a streak (3 hits in a row)." in line


def test_a_better_move_is_not_praised_for_what_the_played_one_did_too(monkeypatch):
    monkeypatch.setattr(looking_back, "MOST_MOVES", 1)
    moves = "R6Y, P8Y, S9X, R5X, A12Y, A7X, A3X, E13Y, E4X, P16X"
    line = lines(game(moves, extra_limit=0), 1, "daring")[0]
    assert "Better was E8X. E8X scores 3 for 3 alike (same kind), and P16X does not." in line
    assert "takes the hit" not in line


def test_luck_is_named_as_luck():
    unlucky, lucky = game("A12Y, E13Y *", rolls=["1/2/2"]), game("A12Y, S1Y +", rolls=["6*6*6"])
    assert lines(unlucky, 1)[-1].startswith("Hit 1 was bad luck: your challenge E13Y * takes")
    assert lines(lucky, 0)[-1].startswith("Hit 1 was bad luck: the challenge S1Y + against you")


@pytest.mark.parametrize(("variant", "goal"), [("knockout", 0), ("continued", 0), ("even", 70)])
def test_any_game_is_reviewed_in_three_lines(variant, goal, monkeypatch):
    monkeypatch.setattr(looking_back, "MOST_MOVES", 6)
    *_, (_, _, match, _) = random_game(variant, 1, goal)
    said = lines(match, 0)
    assert 2 <= len(said) <= 3
    assert said[0].startswith("Deal " if goal else "Hit ")
    assert said[-1].endswith("I judged only your last 6 moves.")
    assert max(map(size, said)) <= ROOM


@pytest.mark.parametrize("words", ["", "slow"])
def test_either_player_can_ask_after_a_game(stage, words, monkeypatch):
    monkeypatch.setattr(looking_back, "MOST_MOVES", 5)
    net = stage.network("services", accounts=True)
    alice, bob = (net.user(nick, account=nick) for nick in ("alice", "bob"))
    assert "Ask after a game" in error(alice.say(".lvreview"))
    played = Game(stage, alice, bob, words)
    while played.table.is_playing:
        played.move()
    said = alice.say(".lvreview")
    assert {(line.to, line[:7]) for line in said} == {("#games", "alice: ")}
    assert said[0].startswith("alice: Hit ")
    assert [f"alice: {line}" for line in alice.whisper("lvreview")] == said
    assert bob.whisper("lvreview")[0].startswith("Hit ")


def test_a_game_with_no_move_has_no_review(stage, alice, bob):
    Game(stage, alice, bob)
    alice.say(".lvleave")
    assert "nothing to review" in only(alice.say(".lvreview"))
