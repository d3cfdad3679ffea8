"""A tournament as a value."""

from __future__ import annotations

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from ...rules import standings
from ...rules.outcome import Outcome
from ..game import Settings
from ..options import TableOptions
from ..players.people import Person, Seat

MOST_PLAYERS = 32
MOST_MINUTES = 300
LAPSE_SECONDS = 1800
# A tournament that another plugin opened begins by itself after this long.
SIGN_UP_SECONDS = 600
# The move clock where a channel has none, since everybody waits for the slowest.
MOVE_TIMEOUT = 600


@dataclass(eq=False)
class Entrant:
    seat: Seat
    status: standings.Status = standings.Status.IN
    # The opponent whom they left just before a game, and have to play first if they come back.
    owes: int | None = None
    free_since: float | None = None

    @property
    def is_withdrawn(self) -> bool:
        return self.status != standings.Status.IN


class Pairing(NamedTuple):
    """A game of the tournament, or a walkover. It has no outcome while it is under way."""

    table_id: str
    # By seat.
    players: tuple[int, int]
    outcome: Outcome | None = None
    scores: tuple[int, int] = (0, 0)
    game_id: int | None = None


@dataclass(eq=False)
class Tournament:
    name = "tournament"
    needs_presence = True

    # Counts a game's tournaments on all networks.
    number: int
    network: str
    channel: str
    options: TableOptions
    settings: Settings
    # None if everybody meets once, however long that takes.
    minutes: int | None
    entrants: tuple[Entrant, ...]
    # An entrant, or None if another plugin opened it.
    opener: int | None = 0
    pairings: tuple[Pairing, ...] = ()
    has_begun: bool = False
    # PLAYED or STOPPED, once it is over.
    ending: str | None = None
    # The line that announces its end, until that has been sent.
    last_line: str | None = None
    # Kept off the web pages.
    unlisted: bool = False
    # The seconds since it was opened, or begun, in which the channel could hear the bot.
    elapsed: float = 0.0
    # No more games start: its time has run out, or somebody has said `finish`.
    is_time_up: bool = False
    # False once an entrant has used an op's powers: to finish it, or to put a rival out.
    has_title: bool = True
    # Only until that is stored.
    stopped_by: Person | None = None

    # When `elapsed` was last brought up to date.
    stepped_at: float = 0.0
    # The bot is not in the channel.
    is_paused: bool = False
    # Since when the channel cannot hear the bot, or has none of the players.
    held_since: float | None = None
    mute_notice_sent: bool = False
    # Since when no game has been under way, though some are due.
    idle_since: float | None = None
    # When somebody's grace ran out, while the bot checks with the server that they are not back.
    checking_since: float | None = None
    # When the standings were last given, and how many games had ended by then.
    reported: tuple[float, int] = (0.0, 0)

    def copy(self) -> Tournament:
        twin = copy(self)
        twin.entrants = tuple(map(copy, self.entrants))
        for entrant in twin.entrants:
            entrant.seat = copy(entrant.seat)
        return twin

    @property
    def id(self) -> str:
        return f"tournament {self.number}"

    @property
    def in_charge(self) -> int | None:
        """Once it has begun, its opener is one player among others."""
        return None if self.has_begun else self.opener

    @property
    def is_live(self) -> bool:
        return self.ending is None

    @property
    def is_closed(self) -> bool:
        return not (self.is_live or self.last_line)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(entrant.seat for entrant in self.entrants)

    @property
    def opener_nick(self) -> str:
        return "" if self.opener is None else self.seats[self.opener].nick

    @property
    def is_deserted(self) -> bool:
        """Whether all who are in it have vanished, as in a netsplit."""
        seats = [self.entrants[at].seat for at in self.active]
        return self.has_begun and len(seats) > 1 and all(seat.is_away for seat in seats)

    @property
    def active(self) -> list[int]:
        return [at for at, entrant in enumerate(self.entrants) if not entrant.is_withdrawn]

    @property
    def under_way(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.outcome is None]

    @property
    def owes_games(self) -> bool:
        """Whether each pair that has not met is due a game."""
        return self.has_begun and not (self.minutes or self.is_time_up)

    @property
    def time_limit(self) -> float | None:
        if not self.has_begun:
            return SIGN_UP_SECONDS if self.opener is None else LAPSE_SECONDS
        return 60 * self.minutes if self.minutes and not self.is_time_up else None

    @property
    def field(self) -> standings.Field:
        """The entrants who are in it, or have a result."""
        paired = {player for pairing in self.pairings for player in pairing.players}
        return {
            at: entrant.status
            for at, entrant in enumerate(self.entrants)
            if at in paired or not entrant.is_withdrawn
        }

    @property
    def absences(self) -> dict[int, float]:
        """The time at which each absent entrant is to be withdrawn. One in a game is left to its
        table."""
        return {
            at: since + self.options.grace
            for at in self.active
            if (since := self.entrants[at].seat.presence.away_since) is not None
            and not self.game_of(at)
        }

    def is_in_play(self, at: int) -> bool:
        return not self.entrants[at].is_withdrawn

    def game_of(self, at: int) -> Pairing | None:
        return next((pairing for pairing in self.under_way if at in pairing.players), None)

    def rank(self, void_games: Collection[str]) -> list[standings.Row]:
        results = (
            standings.Result(each.players, each.outcome, each.scores)
            for each in self.pairings
            if each.outcome and each.table_id not in void_games
        )
        return standings.rank(self.field, results)
