"""The wording at work on scripted deals, and a prompt read back as data."""

import re

from gameroom.rules import leviathan as lv
from gameroom.text import Scene
from Leviathan.wording import LeviathanWording

WORDING = LeviathanWording()
ROOM = 390
MARKED = re.compile(r"\b([AEPRS]\d+[XY])\b(?:\(\+(\d+)[ a-z]*\))?")


def scene(names=("alice", "bob"), **options):
    return Scene(names, "bot", lambda name: f".lv{name}", **options)


def narration(match, events, where=None):
    """A move's whole line in the channel."""
    where, view = where or scene(), match.view()
    return f"{WORDING.narrate(where, events, view)} {WORDING.next_up(where, view)}".strip()


def prompt(match, seat=None, where=None, room=ROOM):
    seat = match.awaited[0] if seat is None else seat
    return WORDING.prompt(where or scene(private=True), match.view(seat), seat, room)


def marks(text):
    """Each (character, marked as a winner, marked points) in a prompt's first sentence."""
    assert text.startswith("Your hand: ")
    winners, _, others = text.split(". ")[0].rpartition("would beat")
    return [
        (lv.parse_move(name).character, wins, int(points or 0))
        for wins, part in ((True, winners), (False, others))
        for name, points in MARKED.findall(part)
    ]
