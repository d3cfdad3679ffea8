"""What holds for the wording of every game, checked on seeded random ones."""

import re
from random import Random

import pytest
from supybot import ircutils

from gameroom.cpu.leviathan.advice import Advice
from gameroom.cpu.leviathan.reasons import Trials
from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.strength import answer_is_stronger
from gameroom.text import size, total
from Leviathan.messages.narration import LINE_BYTES, recap
from Leviathan.teaching.hint import hint
from Leviathan.teaching.tips import tip
from tests.rules.leviathan.scripts import random_game
from tests.rules.leviathan.test_properties import twin_steps, winners

from .reading import ROOM, WORDING, hand, marks, narration, private_lines, prompt, scene

pytestmark = pytest.mark.parametrize("variant", lv.VARIANTS)
LONG_NAMES = ("a" * 30, "b" * 30)
# With these, every hit is told in its short form.
ENDLESS_NAMES = ("a" * 99, "b" * 99)


def steps(variant, games, goal=0):
    return (step for seed in range(games) for step in random_game(variant, seed, goal))


def what_is_read_by(seat, match, events):
    """All that the channel and `seat` are told. Its mon is left out: that goes by both hands."""
    view = match.view()
    short = narration(match, events, scene(ENDLESS_NAMES))
    texts = [narration(match, events), short, WORDING.status(scene(), view), WORDING.summary(view)]
    own = match.view(seat)
    given = []
    while not own.mon and (found := tip(scene(), own, given, can_hint=True)):
        given.append(found.name)
        texts.append(found.text)
    texts.append(recap(scene(), own, [events]))
    return [*texts, re.sub(r"Mon: \d+", "", hand(match, seat, room=1000))]


def test_what_a_seat_cannot_know_changes_nothing_that_it_reads(variant):
    compared_with_a_secret = 0
    for seat, game, twin, has_secret in twin_steps(variant):
        if bool(game[0].view(seat).mon) == bool(twin[0].view(seat).mon):
            assert what_is_read_by(seat, *game) == what_is_read_by(seat, *twin)
            compared_with_a_secret += has_secret
    assert compared_with_a_secret > 30


def test_the_channel_hears_of_no_character_that_is_not_face_up(variant):
    for _, _, match, events in steps(variant, 8):
        face_up = {str(shown.character) for shown in match.view().snake}
        assert set(re.findall(r"[AEPRS]\d+[XY]", narration(match, events))) <= face_up


def test_lvhand_fits_and_always_has_the_hand_the_kit_and_the_mon(variant):
    where = scene(LONG_NAMES, color=True, private=True)
    for match, _, _, _ in steps(variant, 6):
        for seat in (0, 1):
            view, text = match.view(seat), hand(match, seat, where)
            assert size(text) <= ROOM
            assert text.startswith("Your hand: ")
            assert sorted(mark[0] for mark in marks(text)) == list(view.hand)
            assert bool(re.search("Your lead|Your answer", text)) == view.is_my_turn
            assert not view.mon or f"Mon: {view.mon}." in text
            assert re.search("challenge.* extra", text)


def test_a_replay_marks_just_the_hits_that_went_against_the_plain_rule(variant):
    marked = 0
    for seed in range(10):
        *_, (_, _, end, _) = random_game(variant, seed)
        for hit in WORDING.summary(end.view()).partition("): ")[2].split():
            if len(names := re.findall(r"[AEPRS]\d+[XY]", hit)) == 2:
                left, right = (lv.parse_move(name).character for name in names)
                if left[:2] != right[:2]:
                    assert ("(" in hit) == (answer_is_stronger(left, right) != ("<" in hit))
                    marked += "(" in hit
    assert marked > 5


def test_a_prompt_with_little_room_keeps_the_hand(variant):
    for match, _, _, _ in steps(variant, 1):
        for room in (210, 250, 300):
            text = prompt(match, room=room)
            assert size(text) <= room
            assert len(marks(text)) == len(match.view(*match.awaited).hand)


def test_recaps_alone_tell_every_hit_and_every_point(variant):
    where = scene(private=True)
    for seed in range(3):
        game = list(random_game(variant, seed, goal=40))
        end = game[-1][2]
        for seat, other in enumerate(("bob", "alice")):
            lines = list(private_lines(game, seat, where))
            for match, line in lines[1:]:
                assert total(where, match.scores) in line
                assert bool(match.view().snake) == ("Snake: " in line)
            text = " ".join(line.partition("Your hand:")[0] for _, line in lines)
            hits = [winner for step in game for winner in winners(step[3])]
            told = re.findall(rf"(You|{other}) takes? the hit", text)
            assert told == ["You" if winner == seat else other for winner in hits]
            for who, score in (("You get", end.scores[seat]), (other, end.scores[1 - seat])):
                gains = " ".join(re.findall(rf"{who} (\+[^.]*)", text))
                assert sum(map(int, re.findall(r"\+(\d+)", gains))) == score


def test_a_channel_line_has_every_point_and_no_verdict(variant):
    for before, _, match, events in steps(variant, 3, goal=60):
        for where in (scene(), scene(ENDLESS_NAMES)):
            line = narration(match, events, where)
            gains = sum(map(int, re.findall(r" \+(\d+) ", line)))
            assert gains == sum(match.scores) - sum(before.scores)
            assert (total(where, match.scores) in line) == bool(winners(events) or gains)
            assert not re.search("wins|a tie|game is over", line)


def test_a_channel_line_fits(variant):
    sizes = [
        size(narration(match, events, scene(LONG_NAMES, color=True)))
        for _, _, match, events in steps(variant, 20)
    ]
    # One move can spring two traps, fight a Motion and score three bonuses. Nothing is cut then.
    assert sum(each > LINE_BYTES for each in sizes) <= len(sizes) // 100


def test_colour_only_adds_to_the_text(variant):
    for _, _, match, events in steps(variant, 2):
        line = narration(match, events, scene(color=True))
        plain = ircutils.stripFormatting(line)
        assert re.findall(r"Total: .*?\)\.|[AEPRS]\d+[XY]", line) == re.findall(
            r"Total: .*?\)\.|[AEPRS]\d+[XY]", plain
        )
        if size(line) < LINE_BYTES - 150:
            assert plain == narration(match, events)
        if match.awaited:
            text = prompt(match, where=scene(color=True), room=1000)
            assert ircutils.stripFormatting(text) == prompt(match, room=1000)


def test_any_two_moves_can_be_compared_in_a_line(variant):
    for match, move, _, _ in steps(variant, 1):
        view = match.view(*match.awaited)
        others = [lv.Move(each) for each in view.hand[:4]]
        trials = Trials(view, (move, *others), "hard", Random(0))
        trials.run(2, lambda: True)
        advice = Advice(move, others[1:], trials.contrast(move, others[0]), None)
        text = hint(scene(), advice)
        assert text.startswith(f"Hint: play {move}. ")
        assert size(text) <= ROOM
