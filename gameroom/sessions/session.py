"""What tables, tournaments and parties have in common, for the code that runs and finds them."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from .options import TableOptions
from .players.people import Seat


class Session(Protocol):
    """A table, a tournament or a party: a value that only its machine changes."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str:
        """The word by which a command picks it from all that is on in its channel."""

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

    @property
    def needs_presence(self) -> bool:
        """Whether the players and the bot have to stay. If not, nobody is missed, nothing is
        paused, and a private line waits until its player is within reach."""

    @property
    def in_charge(self) -> int | None:
        """The seat of the person, if any, who may stop it without being an op."""

    def is_in_play(self, at: int) -> bool:
        """Whether this seat's person has not left."""


class SeatRef(NamedTuple):
    """A seat of any session, as it stands until that session's next event."""

    session: Session
    at: int

    @property
    def seat(self) -> Seat:
        return self.session.seats[self.at]
