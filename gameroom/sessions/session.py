"""What tables and tournaments have in common, for the code that runs and finds both."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from .options import TableOptions
from .players.people import Seat


class Session(Protocol):
    """A value that one machine changes, such as a table or a tournament."""

    @property
    def id(self) -> str: ...

    @property
    def channel(self) -> str | None: ...

    @property
    def options(self) -> TableOptions: ...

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
    """A seat of any session, as it stands until that session's next event."""

    session: Session
    at: int

    @property
    def seat(self) -> Seat:
        return self.session.seats[self.at]
