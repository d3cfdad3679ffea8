"""What can happen to a tournament alone. It shares the news of people, the bot and time with the
tables. `at` is the index of an entrant.
"""

from __future__ import annotations

from dataclasses import dataclass

from ..events import Event
from ..players.people import Seat


@dataclass(frozen=True)
class Entered(Event):
    seat: Seat
    # For somebody who has been in it before.
    at: int | None = None


@dataclass(frozen=True)
class Left(Event):
    at: int
    # Their results stay, without their name.
    is_forgotten: bool = False


class Begun(Event):
    pass


@dataclass(frozen=True)
class Stopped(Event):
    nick: str


@dataclass(frozen=True)
class Finished(Event):
    nick: str


class TableFreed(Event):
    """A table has let its players go."""
