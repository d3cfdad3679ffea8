"""What tables and tournaments have in common, for the code that runs and finds both."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from .people import Seat
from .terms import Terms


class Gathering(Protocol):
    """A value that one machine changes, such as a table or a tournament."""

    @property
    def id(self) -> str: ...

    @property
    def channel(self) -> str | None: ...

    @property
    def terms(self) -> Terms: ...

    @property
    def seats(self) -> tuple[Seat, ...]: ...

    @property
    def is_live(self) -> bool: ...

    @property
    def is_closed(self) -> bool:
        """Whether it is over, and nothing more is to be said of it."""

    @property
    def is_paused(self) -> bool:
        """Whether it waits for the bot's return to its channel."""


class SeatRef(NamedTuple):
    """A seat of any gathering, as it stands until that gathering's next event."""

    gathering: Gathering
    at: int

    @property
    def seat(self) -> Seat:
        return self.gathering.seats[self.at]
