"""Which game a line of private text is for, and for which of its commands.

Each game makes a bid for the line, from what the sender has in that game. The best bid wins.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from ...sessions.game import AnyGame
from ...sessions.players.presence import Who
from ...sessions.table.table import Phase, Place
from ...text import move_text
from ..commands.parties import parties_of
from ..runtime.room import Room

PARTY = "party"
_AFTER_A_GAME = ("rematch", "review")
# What a player can type without the game's prefix, besides the quick commands.
BARE_WORDS = {"resign": "leave", **{name: name for name in _AFTER_A_GAME}}


class Fit(IntEnum):
    """How well a text and a seat go together, from the worst."""

    NONE = 0
    TALK_AT_IDLE_GAME = auto()
    TALK_AT_OPEN_TABLE = auto()
    TALK_IN_GAME = auto()
    BEFORE_LOGIN = auto()
    MOVE_IN_SLOW_GAME = auto()
    MOVE_OUTSIDE_GAME = auto()
    PICK_AT_PARTY = auto()
    MOVE_OUT_OF_TURN = auto()
    MOVE_AWAITED = auto()


class Bid(NamedTuple):
    """What one game would run for a line, and how well the line fits that."""

    fit: Fit
    command: str
    words: list[str]


@dataclass(frozen=True)
class Sender:
    """What the sender of a line has in one game."""

    room: Room
    who: Who

    @cached_property
    def places(self) -> list[Place]:
        """The sender's live seat or else their last finished one, and their games that wait."""
        lobby, who = self.room.lobby, self.who
        live, last = lobby.players.find(who)[:1], lobby.last_place(who)
        waiting = [*lobby.slow_players.find(who), *lobby.parked_players.find(who)]
        return [*live, *waiting, *([last] if last and not live else [])]

    @property
    def place(self) -> Place | None:
        return next(iter(self.places), None)

    @property
    def ghost(self) -> Place | None:
        """The seat that the sender's dead connection may still hold, if they have no other."""
        place = None if self.places else self.room.lobby.players.ghost_of(self.who)
        return place if place and place.table.is_playing and place.table.channel else None

    @property
    def must_log_in(self) -> bool:
        """Whether they have no seat, but a login might give them one that bears their nick.

        Anybody can take a nick, so a hidden game counts only for one who could know of it.
        """
        lobby, nick = self.room.lobby, self.who.nick
        return not self.places and any(
            (place.seat.who.account or place.seat.needs_login) and self._could_know_of(place)
            for roster in (lobby.players, lobby.slow_players)
            for place in roster.named(nick) or roster.named(nick.rstrip("_`"))
        )

    @property
    def has_party(self) -> bool:
        return bool(parties_of(self.room, self.who))

    def bid(self, command: str, words: list[str]) -> Bid:
        """Make this game's bid for a line that asks for a command, or else for "play"."""
        game, text, now = self.room.game, move_text(words), self.room.alarms.now()
        if command == "play" and self.ghost and game.looks_like_move(text):
            fits = [Fit.MOVE_OUTSIDE_GAME]
        elif self.must_log_in and (command != "play" or _ends_in_move(text, game)):
            fits = [Fit.BEFORE_LOGIN]
        elif command != "play":
            fits = [_fit_of_command(command, place, now) for place in self.places]
            fits += [Fit.TALK_AT_OPEN_TABLE] if self._is_in_group(command) else []
        else:
            fits = [_fit_of_text(text, game, place, now) for place in self.places]
        best = max(fits, default=Fit.NONE)
        is_pick = command == "play" and game.looks_like_move(text) and not self._may_be_in_duel
        if (is_pick or command == PARTY) and best < Fit.PICK_AT_PARTY and self.has_party:
            return Bid(Fit.PICK_AT_PARTY, PARTY, words)
        if command == "rules" and not (words or self.places) and self.has_party:
            words = [PARTY]
        return Bid(best, command, words)

    def _is_in_group(self, command: str) -> bool:
        """Whether a question may be about a tournament or a party."""
        refs = self.room.lobby.entrants.find(self.who)
        if own := [each.name for each, at in refs if each.is_live and each.is_in_play(at)]:
            return command in ("status", "rules", "help") or (command == "leave" and own == [PARTY])
        return command in ("status", "rules") and self.has_party

    @property
    def _may_be_in_duel(self) -> bool:
        is_seated = any(place.table.phase is Phase.READY for place in self.places)
        return is_seated or bool(self.ghost) or self.must_log_in

    def _could_know_of(self, place: Place) -> bool:
        channel = place.table.channel
        is_inside = bool(channel and self.room.is_in(channel, self.who))
        return place.table.is_public or is_inside or place.seat.who.mask == self.who.mask


def _fit_of_text(text: str, game: AnyGame, place: Place, now: float) -> Fit:
    table = place.table
    if table.is_slow:
        # It lasts for days, so other talk is left to the bot.
        return Fit.MOVE_IN_SLOW_GAME if _ends_in_move(text, game) else Fit.NONE
    if not game.looks_like_move(text):
        if table.is_playing:
            return Fit.TALK_AT_IDLE_GAME if table.is_idle(now) else Fit.TALK_IN_GAME
        return Fit.TALK_AT_OPEN_TABLE if table.is_live else Fit.NONE
    if not table.is_playing or table.is_idle(now):
        return Fit.MOVE_OUTSIDE_GAME
    return Fit.MOVE_AWAITED if place.is_awaited else Fit.MOVE_OUT_OF_TURN


def _ends_in_move(text: str, game: AnyGame) -> bool:
    """Whether the text is a move, perhaps after the name of a slow game."""
    tails = (text.split(maxsplit=skipped)[-1:] for skipped in range(3))
    return any(game.looks_like_move(tail) for each in tails for tail in each)


def _fit_of_command(name: str, place: Place, now: float) -> Fit:
    """Rate a seat for a command that was typed without a game's prefix."""
    table = place.table
    if name in _AFTER_A_GAME:
        return Fit.TALK_AT_OPEN_TABLE if table.is_live else Fit.TALK_IN_GAME
    if not table.is_live:
        return Fit.NONE
    if table.is_idle(now):
        return Fit.TALK_AT_IDLE_GAME
    can_answer = table.is_playing and not table.is_slow and (name != "hint" or table.computer)
    return Fit.TALK_IN_GAME if can_answer else Fit.TALK_AT_OPEN_TABLE
