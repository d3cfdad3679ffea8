"""Leviathan as the tables play it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from gameroom.cpu import leviathan as cpu
from gameroom.cpu.leviathan.advice import Advice, advise
from gameroom.rules import leviathan as rules
from gameroom.rules.errors import UnreadableMove
from gameroom.rules.leviathan import Event, Match, Move, View
from gameroom.sessions.game import Game, KeepGoing, Settings

from .settings import read_settings


def _with_help(error: UnreadableMove, text: str) -> UnreadableMove:
    """Moves are refused in private, where a command needs no prefix."""
    if rules.looks_like_move(text):
        topic = next((each for each in ("devastating", "trap") if each in text.lower()), "moves")
        return UnreadableMove("{why} For help: lvrules {topic}", why=error, topic=topic)
    return UnreadableMove(
        "{why} lvhand shows your hand, lvstatus the score and the snake, and lvhint a good move"
        " against the computer. lvleave resigns. For help: lvrules moves",
        why=error,
    )


class LeviathanGame(Game[Match, View, Move, Event]):
    name = "leviathan"
    command_prefix = "lv"
    levels = cpu.LEVELS
    phrases = {"knock out": "knockout"}  # noqa: RUF012

    read_settings = staticmethod(read_settings)
    record = staticmethod(rules.to_record)
    restore = staticmethod(rules.from_record)
    looks_like_move = staticmethod(rules.looks_like_move)
    is_secret = staticmethod(rules.mentions_secret)

    def begin(self, settings: Settings, rng: Random) -> Match:
        return rules.new_match(rules.Settings.for_variant(**settings), rules.RandomChance(rng))

    def read_move(self, text: str, view: View) -> Move:
        try:
            return rules.read_move(text, view)
        except UnreadableMove as error:
            raise _with_help(error, text) from None

    def play(
        self, state: Match, seat: int, move: Move, rng: Random
    ) -> tuple[Match, Sequence[Event]]:
        return state.play(move, rules.RandomChance(rng))

    def chooses_at_once(self, view: View, level: str) -> bool:
        return cpu.is_quick(level)

    def choose(self, view: View, seat: int, level: str, rng: Random, keep_going: KeepGoing) -> Move:
        return cpu.choose_move(view, level, rng, keep_going=keep_going)

    def advise(
        self, view: View, seat: int, level: str, rng: Random, keep_going: KeepGoing
    ) -> Advice:
        return advise(view, level, rng, keep_going)
