"""A table, and the people at it."""

from __future__ import annotations

import uuid
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from ..rules.outcome import Outcome
from .game import Settings, State

COMPUTER = "cpu"


@dataclass(frozen=True)
class Who:
    """Somebody as the server shows them at one moment. `mask` is user@host."""

    nick: str
    mask: str
    account: str | None = None


@dataclass(eq=False)
class Seat:
    """A person's place at a table, or the computer's if it has a `level`."""

    nick: str
    mask: str = ""
    account: str | None = None
    # Whose rating is at stake. It is fixed on sitting down, so a new nick dodges no loss.
    key: str | None = None
    level: str | None = None

    # In the table's channel under our eyes: whoever has the nick is this person.
    followed: bool = False
    # Has spoken to us, and has not been out of touch since.
    heard: bool = False
    away_since: float | None = None
    told_unreachable: bool = False
    told_to_slow_down: bool = False
    move_times: deque[float] = field(default_factory=deque, repr=False)
    table: Table = field(init=False, repr=False)

    @property
    def index(self) -> int:
        return self.table.seats.index(self)

    @property
    def opponent(self) -> Seat:
        return self.table.seats[1 - self.index]

    @property
    def is_away(self) -> bool:
        return self.away_since is not None

    @property
    def can_hear_secrets(self) -> bool:
        """Whether the nick is surely still this person's."""
        return self.followed or (self.heard and self.table.is_private)

    def copy(self) -> Seat:
        """The same person, for another table."""
        return Seat(self.nick, self.mask, self.account, self.key, self.level, self.followed)


@dataclass(frozen=True)
class Terms:
    """The options that a table copies when it opens. Times are in seconds."""

    move_timeout: int
    join_timeout: int
    grace: int
    color: bool


@dataclass(eq=False)
class Turn:
    """The wait for one move, round or opponent. What was meant for an earlier Turn is stale."""

    # The clock runs from when the last of the lines that ask for the move has been sent.
    unsent_lines: int = 0
    started: float | None = None
    warned: bool = False
    returns: int = 0
    nudge_at: float | None = None
    nudged: bool = False
    think_at: float | None = None
    thinking: bool = False
    hinting: bool = False


@dataclass(eq=False)
class Table:
    """Open while `state` is None, then playing, and over once it has an `outcome`."""

    network: str
    # None for a game played wholly in private.
    channel: str | None
    number: int
    terms: Terms
    settings: Settings
    seats: tuple[Seat, ...]
    # The one person who may join, and for a rematch whether they take the first seat.
    guest: Seat | None = None
    guest_first: bool | None = None
    state: State[Any] | None = None
    # Kept off the web pages.
    unlisted: bool = False
    outcome: Outcome | None = None
    ended_at: float = 0.0
    # The game's last line, until it has been sent.
    last_line: str | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    turn: Turn = field(default_factory=Turn)
    # The bot cannot reach the players; once it is connected, it gives the table up at `lost_at`.
    paused: bool = False
    paused_at: float = 0.0
    lost_at: float | None = None
    # Lines held back until `tell_by`, in the hope of sharing one with the computer's reply.
    untold: tuple[str, ...] = ()
    tell_by: float = 0.0

    @property
    def is_private(self) -> bool:
        return self.channel is None

    @property
    def is_public(self) -> bool:
        return not (self.is_private or self.unlisted)

    @property
    def is_open(self) -> bool:
        return self.state is None and self.outcome is None

    @property
    def is_playing(self) -> bool:
        return self.state is not None and self.outcome is None

    @property
    def position(self) -> State[Any]:
        assert self.state is not None, "the game has not begun"
        return self.state

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.level is None]

    @property
    def everyone(self) -> list[Seat]:
        return [*self.people, self.guest] if self.guest else self.people

    @property
    def computer(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.level), None)

    @property
    def awaited(self) -> list[Seat]:
        """The people whose move it is."""
        if not self.is_playing:
            return []
        return [seat for seat in self.people if seat.index in self.position.awaited]

    @property
    def is_computers_turn(self) -> bool:
        """Where both move at once the computer goes last, so that it needs no secret kept."""
        return self.is_playing and not self.awaited

    @property
    def names(self) -> tuple[str, ...]:
        has_namesake = any(seat.nick.lower() == COMPUTER for seat in self.people)
        return tuple(
            f"{COMPUTER}/{seat.level}" if seat.level and has_namesake else seat.nick
            for seat in self.seats
        )
