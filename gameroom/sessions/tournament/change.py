"""A tournament while one event changes it, and the effects that only a tournament has."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

from ...rules.outcome import STOPPED, Outcome
from ...text import Scene
from ..effects import Effect, Priority, Say
from ..players.people import Seat
from .tournament import Pairing, Tournament


class Context(Protocol):
    """What the machine may look up about its tournament. It changes nothing through this."""

    # Of the game that is played, such as "Undercut to 40".
    title: str
    scene: Scene
    url: str | None
    is_secret: bool
    can_speak: bool

    def result(self, game: Pairing) -> Pairing | None:
        """Return a pairing with its outcome, if it had one. None while its table is live."""

    def has_begun(self, table_id: str) -> bool: ...

    def is_busy(self, seat: Seat) -> bool:
        """Whether the person has a table that keeps them from sitting down at another."""

    def awaits_last_line(self, seat: Seat) -> bool:
        """Whether their last game's end is unannounced, so that a move may be meant for it."""

    def void_games(self) -> Collection[str]:
        """Return the tables whose results count for nobody."""


@dataclass(frozen=True)
class OpenTable(Effect):
    """Open a pairing's table. If a crash prevents it, the next step undoes the pairing."""

    pairing: Pairing


@dataclass(frozen=True)
class EndGame(Effect):
    table_id: str
    outcome: Outcome
    why: str


@dataclass(frozen=True)
class Brief(Effect):
    """Send an entrant `phrases.between_games`, when there is time. It is worded as it leaves."""

    to: int


@dataclass
class Change:
    """A copy of the tournament and the effects so far, so that a refusal leaves no trace."""

    tournament: Tournament
    now: float
    context: Context
    effects: list[Effect] = field(default_factory=list)
    # Those withdrawn in this step, whose unplayed games go to their opponents.
    leavers: set[int] = field(default_factory=set)

    @property
    def channel_hears(self) -> bool:
        tournament = self.tournament
        return not tournament.is_paused and self.context.can_speak

    def announce(self, text: str) -> None:
        if self.channel_hears:
            self.effects.append(Say(None, text))

    def tell(self, at: int, text: str, priority: Priority = Priority.NOW) -> None:
        self.effects.append(Say(at, text, priority=priority))

    def call_off(self, game: Pairing) -> bool:
        """Undo a pairing and close its table, unless the game has begun."""
        if self.context.has_begun(game.table_id):
            return False
        self.tournament.pairings = tuple(each for each in self.tournament.pairings if each != game)
        self.effects.append(EndGame(game.table_id, Outcome(None, STOPPED), ""))
        return True
