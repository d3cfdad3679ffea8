"""The wording at work on scripted deals, and a prompt read back as data."""

import re
from random import Random

from gameroom.cpu.leviathan import choose_move
from gameroom.rules import leviathan as lv
from gameroom.text import Scene, sentences, size
from Leviathan.messages import prompt as prompts
from Leviathan.messages.narration import recap
from Leviathan.wording import LeviathanWording

WORDING = LeviathanWording()
ROOM = 390
MARKED = re.compile(r"\b([AEPRS]\d+[XY])\b(?:\(\+(\d+)[ a-z]*\))?")


def scene(names=("alice", "bob"), **options):
    prefix = "" if options.get("private") else "."
    return Scene(names, "bot", lambda name: f"{prefix}lv{name}", **options)


def narration(match, events, where=None):
    """A move's whole line in the channel."""
    where, view = where or scene(), match.view()
    return f"{WORDING.narrate(where, events, view)} {WORDING.next_up(where, view)}".strip()


def prompt(match, where=None, room=ROOM):
    return prompts.prompt(where or scene(private=True), match.view(*match.awaited), room)


def hand(match, seat, where=None, room=ROOM):
    return prompts.hand(where or scene(private=True), match.view(seat), room)


def marks(text):
    """Each (character, marked as a winner, marked points) in the sentence of the hand."""
    _, found, listing = text.partition("Your hand: ")
    assert found
    winners, _, others = listing.split(". ")[0].rpartition("would win")
    return [
        (lv.parse_move(name).character, wins, int(points or 0))
        for wins, part in ((True, winners), (False, others))
        for name, points in MARKED.findall(part)
    ]


def calm_game(variant, seed, level="normal"):
    """Like `random_game`, but with the usual limits and the computer's moves."""
    rng = Random(seed)
    chance = lv.RandomChance(rng)
    match = lv.new_match(lv.Settings.for_variant(variant), chance)
    while match.awaited:
        move = choose_move(match.view(*match.awaited), level, rng)
        after, events = match.play(move, chance)
        yield match, move, after, events
        match = after


def private_lines(game, seat, where):
    """Each (match, line) for a seat that is written to only on its turns and at the end."""
    turns = []
    for match, _, after, events in game:
        if match.awaited == (seat,):
            told = recap(where, match.view(seat), turns)
            yield match, sentences(told, prompt(match, where, ROOM - size(told) - 1))
            turns = []
        turns.append(events)
        if after.outcome:
            yield after, recap(where, after.view(seat), turns)
