"""What can happen to a tournament alone. `at` is the index of an entrant."""

from __future__ import annotations

from dataclasses import dataclass

from ..events import Event
from ..players.people import Seat


@dataclass(frozen=True)
class Entered(Event):
    seat: Seat
    # For somebody who has been in it before.
    at: int | None = None


class Begun(Event):
    pass


@dataclass(frozen=True)
class Finished(Event):
    nick: str
    is_entrant: bool


class TableFreed(Event):
    """A table has let its players go."""
