"""What can happen to a session. `at` is the index of a seat."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..rules.outcome import Outcome
from .players.people import Person, Seat
from .players.presence import Presence, Sighting, Who


class Event:
    pass


@dataclass(frozen=True)
class SeatEvent(Event):
    at: int


class Opened(Event):
    """The first event of a new table."""


@dataclass(frozen=True)
class Joined(Event):
    seat: Seat
    climbs: bool = False


@dataclass(frozen=True)
class Typed(SeatEvent):
    """A person's move, as they wrote it."""

    text: str


@dataclass(frozen=True)
class ComputerMoved(Event):
    move: Any


@dataclass(frozen=True)
class Ended(Event):
    """Ends a game outside its rules, or closes a table at which none has begun."""

    outcome: Outcome
    why: str


class Left(SeatEvent):
    """A person resigns, withdraws, or declines. Every kind of session handles it."""


@dataclass(frozen=True)
class Stopped(Event):
    """An op, or its opener, ends the session. Every kind of session handles it."""

    by: Person
    # The stopper's own seat.
    at: int | None = None


@dataclass(frozen=True)
class Removed(SeatEvent):
    """A person is banned, or else forgotten. Every kind of session handles it."""

    banned_by: Person | None = None


@dataclass(frozen=True)
class Archived(Event):
    """The finished game is in the history. `ratings` has each seat's before and after."""

    game_id: int = 0
    ratings: tuple[tuple[float, float], ...] = ()
    url: str | None = None
    # Where the game leaves its person on the ladder.
    next_level: str | None = None
    # For a daily game: how it compares with the others.
    standing: str = ""


@dataclass(frozen=True)
class Noticed(SeatEvent):
    """This news has changed a seat's presence from what it was `before`."""

    before: Presence
    news: Sighting


@dataclass(frozen=True)
class Claimed(SeatEvent):
    """Another connection from the seat's user@host has sent this move, or none."""

    who: Who
    move: str


class Probed(SeatEvent):
    """The CTCP that asks whether this player's client is alive has gone out."""


class ProbeRefused(SeatEvent):
    """The server says that this player takes no CTCP."""


class Returned(SeatEvent):
    """This player is no longer marked as away."""


@dataclass(frozen=True)
class ChannelLost(Event):
    """The bot is not in the channel, and has so many seconds to get back."""

    seconds: float


@dataclass(frozen=True)
class Restored(ChannelLost):
    """The table has been read from the journal."""


class Resumed(Event):
    """The bot is back in the channel."""


class GaveWay(Event):
    """An idle game against the computer is in the way of another table."""


class TakenUp(Event):
    """A player comes back to their try at the daily deal."""


class Abandoned(Event):
    """Close it without a word: its network is given up, or nobody needs it any more."""


class ChannelChanged(Event):
    """The channel's modes are not what they were."""


@dataclass(frozen=True)
class Delivered(Event):
    """The line that asks these seats for their move has gone out."""

    seats: tuple[int, ...]
    attempt: int
    with_news: bool = False


class LastLineSent(Event):
    """The channel has been told how the game ended."""


class Blocked(SeatEvent):
    """The server says that this player takes no private messages from us."""


class Dropped(SeatEvent):
    """The server has dropped a line to this player, for a limit of its own."""


class Deafened(Event):
    """For a while the server may drop private lines on their way to the bot."""


@dataclass(frozen=True)
class ChannelRefused(Event):
    """The server has refused a line to the channel. With `seconds`, it is repeated after those."""

    seconds: float = 0


class MoveNotTaken(Event):
    """The bot's settings have stopped a player's line."""


@dataclass(frozen=True)
class Replayed(SeatEvent):
    """A bouncer has replayed what may be this player's move."""

    nick: str


@dataclass(frozen=True)
class AlarmFired(Event):
    """The table's alarm, which was to ring at `due_at`."""

    due_at: float


class CaughtUp(Event):
    """The answer to `CatchUp`."""


class Stalled(Event):
    """A fault of the bot delayed play; restart the clock."""
