"""Which game a line of private text is for. It knows no game, only the sender's seats."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import TypeVar

from ...tables.game import AnyGame
from ...tables.table import Place

GameT = TypeVar("GameT")


class Fit(IntEnum):
    """How well a text and a seat go together, from the worst."""

    NONE = 0
    TALK_AT_OPEN_TABLE = auto()
    TALK_IN_GAME = auto()
    MOVE_IN_SLOW_GAME = auto()
    MOVE_OUTSIDE_GAME = auto()
    MOVE_OUT_OF_TURN = auto()
    MOVE_AWAITED = auto()


def fit(text: str, game: AnyGame, place: Place) -> Fit:
    table = place.table
    if table.is_slow:
        # It lasts for days, so other talk is left to the bot. A name may stand before the move.
        tails = (text.split(maxsplit=skipped)[-1:] for skipped in range(3))
        is_move = any(game.looks_like_move(tail) for each in tails for tail in each)
        return Fit.MOVE_IN_SLOW_GAME if is_move else Fit.NONE
    if not game.looks_like_move(text):
        if table.is_playing:
            return Fit.TALK_IN_GAME
        return Fit.TALK_AT_OPEN_TABLE if table.is_live else Fit.NONE
    if not table.is_playing:
        return Fit.MOVE_OUTSIDE_GAME
    return Fit.MOVE_AWAITED if place.is_awaited else Fit.MOVE_OUT_OF_TURN


def fit_of_command(name: str, place: Place) -> Fit:
    """Rate a seat for a command that was typed without a game's prefix."""
    if not place.table.is_live:
        return Fit.NONE
    is_playing = place.table.is_playing and not place.table.is_slow
    can_answer = is_playing and (name != "hint" or place.table.computer)
    return Fit.TALK_IN_GAME if can_answer else Fit.TALK_AT_OPEN_TABLE


def best(fits: Iterable[tuple[GameT, Fit]]) -> list[GameT]:
    """Return the games that fit best. If this gives more than one, the sender has to be asked."""
    found = [(game, each) for game, each in fits if each]
    top = max((each for _, each in found), default=Fit.NONE)
    return [game for game, each in found if each is top]
