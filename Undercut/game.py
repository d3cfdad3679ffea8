"""Undercut as the tables play it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random
from typing import Any, Callable

from gameroom.cpu import undercut as cpu
from gameroom.rules import undercut as rules
from gameroom.rules.errors import GameError
from gameroom.rules.fields import Record
from gameroom.rules.undercut import Round, View
from gameroom.sessions.game import Game, KeepGoing, Settings

from .party import PARTY


def read_variant(word: str) -> str | None:
    variant = rules.ALIASES.get(word.lower(), word.lower())
    return variant if variant in rules.VARIANTS else None


class UndercutGame(Game[rules.Game, View, int, Round]):
    name = "undercut"
    command_prefix = "uc"
    levels = cpu.LEVELS
    seats_by_lot = False
    moves_at_once = True
    party = PARTY
    phrases = {  # noqa: RUF012
        "super flaunt": "superflaunt",
        "under cut": "undercut",
        **{f"flaunt {number}": f"flaunt{number}" for number in "123"},
    }

    record = staticmethod(rules.to_record)

    def read_settings(
        self, words: Sequence[str], option: Callable[[str], Any]
    ) -> tuple[Settings, list[str]]:
        variants, goals, rest = [], [], []
        for word in words:
            if variant := read_variant(word):
                variants.append(variant)
            elif re.fullmatch(r"[-+]?\d+", word):
                goals.append(int(word))
            elif word.lower() == "globalthermalnuclearwar":
                raise GameError("Nobody wins that one. How about a nice game of Undercut?")
            elif word.lower() != "goal":
                rest.append(word)
        if len(variants) > 1 or len(goals) > 1:
            raise GameError("Name at most one variant and one goal.")
        if goals and not 1 <= goals[0] <= rules.MAX_GOAL:
            raise GameError("The goal is a whole number from 1 to {most}.", most=rules.MAX_GOAL)
        variant = variants[0] if variants else option("variant")
        return {"variant": variant, "goal": goals[0] if goals else option(f"{variant}_goal")}, rest

    def begin(self, settings: Settings, rng: Random) -> rules.Game:
        return rules.from_record(settings)

    def save(self, state: rules.Game) -> Record:
        return {**self.record(state), "pending": state.pending}

    def restore(self, saved: Record) -> rules.Game:
        state = rules.from_record(saved)
        if saved.get("pending"):
            seat, pick = saved["pending"]
            state = state.play((0, 1).index(seat), pick)[0]
        return state

    def counts(self, state: rules.Game) -> bool:
        return bool(state.public.rounds)

    def looks_like_move(self, text: str) -> bool:
        return text[:1].isdigit()

    def read_move(self, text: str, view: View) -> int:
        return rules.read_pick(text)

    def play(
        self, state: rules.Game, seat: int, move: int, rng: Random
    ) -> tuple[rules.Game, Sequence[Round]]:
        return state.play(seat, move)

    def chooses_at_once(self, view: View, level: str) -> bool:
        return cpu.is_ready(view)

    def choose(self, view: View, seat: int, level: str, rng: Random, keep_going: KeepGoing) -> int:
        return cpu.advise(view, seat, level, rng).move

    def advise(
        self, view: View, seat: int, level: str, rng: Random, keep_going: KeepGoing
    ) -> cpu.Advice:
        return cpu.advise(view, seat, "hard", rng)
