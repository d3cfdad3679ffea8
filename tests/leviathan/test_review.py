"""The words of a review and the reasons of a hint, and `lvreview` on a bot in this process."""

import re
from collections import Counter
from random import Random

import pytest

from gameroom.cpu import leviathan as cpu
from gameroom.rules import leviathan as lv
from gameroom.text import size
from Leviathan.game import LeviathanGame
from Leviathan.teaching.hint import hint
from Leviathan.teaching.review import review
from tests.cpu.leviathan.test_looking_back import game, third_hit
from tests.rules.leviathan.scripts import random_game
from tests.stage.play import error, only

from .reading import ROOM, calm_game, scene
from .test_commands import Game

WHERE = scene(private=True)


def lines(match, seat, level=None):
    return review(WHERE, match, seat, level, lambda: True)


def test_a_mistake_comes_with_a_better_move_and_why(monkeypatch):
    monkeypatch.setattr(cpu.looking_back, "MOST_MOVES", 1)
    line = lines(third_hit("E8X"), 1, "easy")[0]
    assert re.match(r"Hit 9: answering P11X with E8X cost about \d+ points, above all in str", line)
    assert re.search(r"left open to your opponent\. Better was \w+\. It takes the hit\.", line)
    assert "keeps 5 points from your opponent. It breaks your opponent's streak." in line


def test_a_better_move_is_not_praised_for_what_the_played_one_did_too():
    moves = "R6Y, P8Y, S9X, R5X, A12Y, A7X, A3X, E13Y, E4X, P16X"
    line = lines(game(moves, extra_limit=0), 1, "easy")[-1]
    assert line.endswith("Better was E8X. The hit scores 3 for 3 alike (same kind).")


def test_luck_is_named_as_luck():
    unlucky, lucky = game("A12Y, E13Y *", rolls=["1/2/2"]), game("A12Y, S1Y +", rolls=["6*6*6"])
    assert lines(unlucky, 1)[-1].startswith("Hit 1 was bad luck: your challenge E13Y * takes")
    assert lines(lucky, 0)[-1].startswith("Hit 1 was bad luck: the challenge S1Y + against you")


@pytest.mark.parametrize(("variant", "goal"), [("knockout", 0), ("continued", 0), ("even", 70)])
def test_any_game_is_reviewed_in_three_lines(variant, goal, monkeypatch):
    monkeypatch.setattr(cpu.looking_back, "MOST_MOVES", 6)
    *_, (_, _, match, _) = random_game(variant, 1, goal)
    said = lines(match, 0)
    assert 2 <= len(said) <= 3
    assert said[0].startswith("Deal " if goal else "Hit ")
    assert said[-1].endswith("I judged only your last 6 moves.")
    assert max(map(size, said)) <= ROOM


@pytest.mark.parametrize(
    ("level", "allowed", "new"),
    [
        ("easy", (), ()),
        ("careful", (), ()),
        ("daring", lv.SIGNS, lv.SIGNS),
        ("tricky", (*lv.SIGNS, "zero", "opposite"), ("zero", "opposite")),
        ("hard", lv.KIT, ("devastating trap", "motion")),
    ],
)
def test_a_hint_keeps_to_the_pieces_of_the_level(level, allowed, new, monkeypatch):
    monkeypatch.setattr(cpu.levels, "PLAYOUTS", 20)
    views = [match.view(*match.awaited) for match, *_ in calm_game("uneven", 0)]
    moves = [LeviathanGame().advise(v, v.seat, level, Random(0), lambda: True).move for v in views]
    pieces = {move.piece for move in moves} - {None}
    assert pieces <= set(allowed)
    assert bool(pieces.intersection(new)) == any(move.mon for move in moves) == bool(new)


def test_what_a_hint_says_of_the_hit_is_what_then_happens():
    seen, chance = Counter(), lv.RandomChance(Random(0))
    games = (calm_game(variant, seed, "basic") for variant in lv.VARIANTS for seed in (0, 1))
    for match, *_ in (step for steps in games for step in steps):
        view = match.view(*match.awaited)
        move, other = lv.Move(view.hand[0]), 1 - view.seat
        text, after = hint(WHERE, view, cpu.explain(view, move)), match.play(move, chance)[0]
        if found := re.search(r"beats about (\d+) of the (\d+) in", text):
            replies = [after.play(lv.Move(each), chance)[0] for each in match.view(other).hand]
            assert len(replies) == int(found[2])
            # Only the numbers within its own kind are unknown.
            twins = sum(each.kind == move.character.kind for each in match.view(other).hand)
            assert abs(sum(r.hits[-1] == view.seat for r in replies) - int(found[1])) <= twins
            seen["lead"] += 1
        if "you answer next" in text:
            assert after.hits[-1] == other
            assert after.awaited == ((view.seat,) if after.view().lead else (other,))
            seen["given up"] += 1
        if "opponent's streak" in text:
            assert after.hits[-3:] == (other, other, view.seat)
            seen["streak"] += 1
    assert len(seen) == 3


def test_a_hint_counts_what_a_face_down_lead_could_be():
    # With all the Anglers and Piranhas in the own hand, the lead is an Eel, a Ray or a Shark.
    first = "E1X E2X E3X R1X R2X R3X R4X S1X S2X S3X"
    view = game("R1X hide", first, "A1X A2X A3X A4X P1X P2X P3X P4X E9X S9X").view(1)
    shares = [cpu.share_beaten(view, lv.parse_move(move)) for move in ("P1X", "A1X")]
    assert shares == pytest.approx([0.6, 0.3], abs=0.15)
    assert cpu.share_beaten(view, lv.parse_move("P1X opposite")) == pytest.approx(1 - shares[0])
    assert "The lead is face down" in hint(WHERE, view, cpu.explain(view, lv.parse_move("P1X")))


@pytest.mark.parametrize("words", ["", "slow"])
def test_either_player_can_ask_after_a_game(stage, words, monkeypatch):
    monkeypatch.setattr(cpu.looking_back, "MOST_MOVES", 5)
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
