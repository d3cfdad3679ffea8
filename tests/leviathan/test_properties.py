"""What holds for the wording of every game, checked on seeded random ones."""

import re

import pytest
from supybot import ircutils

from gameroom.cpu.leviathan import explain
from gameroom.rules import leviathan as lv
from gameroom.text import size, total
from Leviathan.narration import LINE_BYTES
from tests.rules.leviathan.scripts import random_game
from tests.rules.leviathan.test_properties import twin_steps, winners

from .reading import ROOM, WORDING, marks, narration, prompt, scene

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
    own = prompt(match, seat, room=1000)
    return [*texts, re.sub(r"(Mon:|mon) \d+", "", own)]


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


def test_a_prompt_fits_and_always_has_the_hand_the_kit_and_the_mon(variant):
    where = scene(LONG_NAMES, color=True, private=True)
    for match, _, _, _ in steps(variant, 6):
        for seat in (0, 1):
            view, text = match.view(seat), prompt(match, seat, where)
            assert size(text) <= ROOM
            assert sorted(mark[0] for mark in marks(text)) == list(view.hand)
            assert not view.mon or f"Mon: {view.mon}." in text
            kit = text.partition(". ")[2]
            for piece in view.kit:
                assert piece in kit or (piece in lv.EXTRAS and not view.extras_left)


def test_a_prompt_with_little_room_keeps_the_hand(variant):
    for match, _, _, _ in steps(variant, 1):
        for room in (160, 220, 300):
            text = prompt(match, room=room)
            assert size(text) <= room
            assert len(marks(text)) == len(match.view(*match.awaited).hand)


def test_the_marks_are_what_then_happens_unless_a_trap_springs(variant):
    answers = scores = 0
    for match, _, _, _ in steps(variant, 4):
        view, text = match.view(*match.awaited), prompt(match)
        streak = re.search(r"adds (\d) for your streak", text)
        if view.lead is None or view.lead.shown.is_face_down:
            assert "would beat" not in text
            continue
        for character, wins, points in marks(text):
            after, events = match.play(lv.Move(character), chance=None)
            if any(isinstance(event, lv.TrapSprung) for event in events):
                continue
            assert winners(events) == [view.seat if wins else 1 - view.seat]
            points += int(streak[1]) if wins and streak else 0
            assert after.scores[view.seat] - match.scores[view.seat] == points
            answers, scores = answers + 1, scores + bool(points)
    assert answers > 50
    assert scores > 5


def test_the_pieces_on_offer_are_the_usable_ones_and_every_tip_is_legal(variant):
    tips = 0
    for match, _, _, _ in steps(variant, 4):
        view, text = match.view(*match.awaited), prompt(match, room=1000)
        offer = "".join(re.findall(r"You may add ([^.]*)", text))
        offered = re.findall("devastating trap|" + "|".join(lv.EXTRAS) + r"|[-+*/]", offer)
        assert offered == list(lv.usable_pieces(view))
        for move in re.findall(r'Tip: "(.+)"', text):
            assert str(lv.read_move(move, view)) == move
            tips += 1
    assert tips > 10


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


def test_any_move_can_be_explained_in_a_line(variant):
    for match, move, _, _ in steps(variant, 4):
        view = match.view(*match.awaited)
        text = WORDING.hint(scene(), view, view.seat, explain(view, move))
        assert text.startswith(f"Hint: play {move}. ")
        assert size(text) <= ROOM
