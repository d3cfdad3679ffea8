from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from gameroom.cpu.leviathan.guess import Guesser
from gameroom.rules import leviathan as lv
from tests.rules.leviathan.scripts import random_game


def guesses(match, count):
    view = match.view(*match.awaited)
    guesser = Guesser(view, Random(1))
    return [guesser.guess() for _ in range(count)]


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_a_guess_gives_the_view_that_it_came_from(variant):
    for seed in range(12):
        for match, _, _, _ in random_game(variant, seed, goal=0 if seed else 40):
            (seat,) = match.awaited
            (deal,) = guesses(match, 1)
            assert replace(match, _deal=deal).view(seat) == match.view(seat)
            theirs, true = deal.means(1 - seat), match.view(1 - seat)
            assert theirs.extras_left == true.extras_left
            assert len(theirs.kit) == len(true.kit)
            assert theirs.kit - set(lv.EXTRAS) == true.kit - set(lv.EXTRAS)
            kinds = [character.kind for character in deal.dealt[1 - seat]]
            assert Counter(kinds) == Counter(character.kind for character in true.dealt)


def game(*moves, **keys):
    hands = [
        ["A1X", "A2X", "E3X", "E4X", "P5X", "P6X", "R7X", "R8X", "S9X", "S10X"],
        ["A1Y", "A2Y", "E3Y", "E4Y", "P5Y", "P6Y", "R7Y", "R8Y", "S9Y", "S10Y"],
    ]
    return lv.from_record({"hands": hands, "moves": moves, **keys})


def test_a_guess_counts_the_head_start_once():
    for moves in (), ("A1X",):
        (deal,) = guesses(game(*moves, head_start=9), 1)
        assert deal.scores == [9, 0]


def test_a_face_down_character_is_one_that_would_have_lost_its_hit():
    laid = [deal.moves[0] for deal in guesses(game("P5X hide", "R7Y"), 200)]
    assert {move.character.kind for move in laid} == {"A", "P", "R"}
    assert all(move.character.number < 7 for move in laid if move.character.kind == "R")


def test_a_waiting_trap_is_one_that_would_not_have_sprung():
    laid = [deal.moves[0] for deal in guesses(game("R7X trap side open", "R7Y", "A1X"), 200)]
    assert {move.trigger for move in laid} == {"side", "run", "pattern", "alike", "streak"}


def test_a_waiting_devastating_trap_names_no_bonus_that_was_scored_since():
    match = game("A1X trap number open", "R7Y", "R8Y", "R8X")
    match, events = match.play(lv.parse_move("A2Y"), None)
    for text in ("P5X", "E3Y", "S9X"):
        match, events = match.play(lv.parse_move(text), None)
    assert lv.Scored(1, "run", 4, 6, "kind", 4) in events
    assert "run" not in {deal.moves[0].trigger for deal in guesses(match, 100)}
