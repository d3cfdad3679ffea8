"""What can happen to a tournament alone. It shares the news of people, the bot and time with the
tables. `at` is the index of an entrant.
"""

from __future__ import annotations

from dataclasses import dataclass

from ...rules.outcome import Outcome
from ..events import Event
from ..people import Seat


@dataclass(frozen=True)
class Entered(Event):
    seat: Seat
    # For somebody who has been in it before.
    at: int | None = None


@dataclass(frozen=True)
class Left(Event):
    at: int


class Begun(Event):
    pass


@dataclass(frozen=True)
class Stopped(Event):
    nick: str


@dataclass(frozen=True)
class GameOver(Event):
    """A paired table is no longer live. It has no outcome if no game was played at it."""

    table_id: str
    outcome: Outcome | None = None
    scores: tuple[int, int] = (0, 0)
    game_id: int | None = None
    # As the table last knew them, if it is still there to ask.
    seats: tuple[Seat, ...] = ()


class TableFreed(Event):
    """Some other table has let its players go."""
