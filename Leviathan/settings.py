"""A table's settings, from the words of `lvstart` and the channel's options."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Callable

from gameroom.bot.options import read_number
from gameroom.cpu.leviathan.levels import FAIR_HEAD_STARTS
from gameroom.i18n import N_
from gameroom.rules import leviathan as rules
from gameroom.rules.errors import GameError
from gameroom.rules.leviathan.settings import CONTINUED, EVEN, KNOCKOUT, UNEVEN
from gameroom.sessions.game import Settings

# The `knockout_limit` that leaves the limit to the rules.
BY_DEAL = "auto"
# The `head_start` that makes each variant fair.
BY_VARIANT = "auto"

_OPTIONS = ("variant", "goal", "extra_limit", "zero_limit", "knockout_limit", "head_start")
_NUMERIC = re.compile(r"[-+]?\d[\d.,]*")


def read_settings(words: Sequence[str], option: Callable[[str], Any]) -> tuple[Settings, list[str]]:
    named: set[str] = set()
    goals, limits, rest = [], [], []
    unread = iter(words)
    for word in unread:
        if word.lower() in rules.VARIANTS:
            named.update(word.lower().split("-"))
        elif word.lower() == "goal":
            goals.append(next(unread, ""))
        elif _NUMERIC.fullmatch(word):
            limits.append(word)
        else:
            rest.append(word)
    if limits and KNOCKOUT not in named:
        raise GameError("Say what the number is for, as in goal 50 or knockout 3.")
    if len(goals) > 1 or len(limits) > 1:
        raise GameError("Name at most one goal and one knockout limit.")
    settings = {name: option(name) for name in _OPTIONS}
    if named:
        settings["variant"] = _variant(named)
    if goals:
        why = N_("The goal is a whole number from 0 (one deal) to {most}, as in goal 50.")
        settings["goal"] = _number(goals[0], rules.MAX_GOAL, why)
    if limits:
        why = N_(
            "The knockout limit is a whole number from 0 (no limit) to {most}. For a score to"
            " play to, say goal first."
        )
        settings["knockout_limit"] = _number(limits[0], rules.MAX_KNOCKOUT_LIMIT, why)
    if settings["knockout_limit"] == BY_DEAL:
        settings["knockout_limit"] = rules.Settings.for_variant(settings["variant"]).knockout_limit
    if settings["head_start"] == BY_VARIANT:
        settings["head_start"] = FAIR_HEAD_STARTS[settings["variant"]]
    return settings, rest


def _variant(named: set[str]) -> str:
    if {EVEN, UNEVEN} <= named:
        # Translators: even, uneven, knockout, continued and goal are typed: keep them.
        raise GameError("Name one deal: even or uneven.")
    if {KNOCKOUT, CONTINUED} <= named:
        raise GameError("Name one mode: knockout or continued.")
    if {EVEN, CONTINUED} <= named:
        raise GameError("Continued is played with the uneven deal. Leave out even or continued.")
    if CONTINUED in named:
        return CONTINUED
    return "-".join(word for word in (UNEVEN, KNOCKOUT) if word in named) or EVEN


def _number(word: str, most: int, why: str) -> int:
    number = read_number(word)
    if number is None or number > most:
        raise GameError(why, most=most)
    return number
