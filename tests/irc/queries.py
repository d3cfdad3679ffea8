"""Players of Leviathan who read only their query, and move the moment that they are asked."""

import re
import time
from contextlib import suppress
from typing import NamedTuple

from .client import BOT, Line

PROMPT = r"Your hand:.*Your (?:lead|answer)"
_HAND = re.compile(r"Your hand:([^.]*)")
_CHARACTER = re.compile(r"\b[AEPRS][0-9]{1,2}[XY]\b")


class Move(NamedTuple):
    prompt: Line
    time: float


def start_match(host, guest, **options):
    """One that goes on deal after deal for as long as anybody will measure it."""
    host.say(".lvstart goal 1000")
    host.wait_for(rf"\b{host.nick} opens table", sender=BOT, **options)
    guest.say(f".lvjoin {host.nick}")
    for player in (host, guest):
        player.wait_for(_HAND.pattern, sender=BOT, to=player.nick, **options)


def first_character(prompt):
    return _CHARACTER.search(_hand(prompt))[0]


def _hand(prompt):
    return _HAND.search(prompt.text)[1]


def answer_prompts(player, seconds, until=None):
    """Play for so long, or up to a private line that matches `until`. Returns the moves."""
    deadline, moves, since = time.perf_counter() + seconds, [], 0
    wanted = f"{PROMPT}|{until}" if until else PROMPT
    # The only assertion is the client's, that nothing more came in time.
    with suppress(AssertionError):
        while (left := deadline - time.perf_counter()) > 0:
            line = player.wait_for(wanted, left, sender=BOT, to=player.nick, since=since)
            since = player.lines.index(line, since) + 1
            if not line.matches(PROMPT):
                break
            if not moves or _hand(line) != _hand(moves[-1].prompt):
                moves.append(Move(line, player.whisper(first_character(line))))
    return moves
