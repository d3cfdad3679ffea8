"""One event's work on a table."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from ...text import Scene
from ..effects import Effect
from ..game import AnyGame, AnyWording
from ..players.people import Seat, Trouble
from ..players.presence import Who
from .table import Table, Turn


class Context(Protocol):
    """What the machine may look up. It changes nothing through this."""

    game: AnyGame
    wording: AnyWording

    @property
    def rng(self) -> Random: ...

    def scene(self, table: Table, private: bool = False) -> Scene: ...

    def same(self, first: str, second: str) -> bool:
        """Whether two names are equal under the server's case mapping."""

    def is_secret(self, channel: str) -> bool: ...

    def can_speak(self, channel: str) -> bool: ...

    def can_hear(self, seat: Seat) -> bool:
        """Whether the server would surely pass this player's move to the bot now."""

    def seconds_until(self, day: int) -> float:
        """Return the time left before a day begins. Days are counted from 1970-01-01, in UTC."""

    def is_watched(self, table: Table) -> bool:
        """Whether no older game between people has the channel's commentary."""

    def is_in(self, channel: str, who: Who) -> bool: ...

    def would_take_move(self, seat: Seat) -> bool:
        """Whether the bot's settings and its ignore list let this player move."""

    def is_bot_user(self, who: Who) -> bool: ...


@dataclass(frozen=True)
class Open(Effect):
    """Give a new table its first event, in the same transaction."""

    table: Table


@dataclass
class Change:
    """A copy of the table and the effects so far, so that an event which raises leaves no trace."""

    table: Table
    now: float
    context: Context
    effects: list[Effect] = field(default_factory=list)

    @property
    def scene(self) -> Scene:
        return self.context.scene(self.table)

    def new_turn(self) -> None:
        self.table.turn = Turn(self.table.turn.number + 1, self.table.turn.attempt + 1)
        for seat in self.table.seats:
            seat.knows_turn, seat.is_unheard, seat.returns, seat.claims = False, False, 0, 0
            if not seat.was_dropped:
                # A server forgets whom the bot has talked with, so the remedy may be needed again.
                seat.explained -= {Trouble.DROPPED}
