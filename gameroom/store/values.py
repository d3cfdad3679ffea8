"""What goes into the history, and what comes out of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ..rules.fields import Record
from ..rules.outcome import Outcome
from .glicko import PROVISIONAL_DEVIATION


@dataclass(frozen=True)
class Player:
    """A person, with a key (`account:…`, `user:…` or `nick:…`), or the computer, with a level."""

    name: str
    key: str | None
    level: str | None = None
    # Of the user@host from which they sat down: see `History.hash_host`.
    host_hash: str | None = None


@dataclass(frozen=True)
class FinishedGame:
    """A game to add to the history. One from a query or a secret channel is not `public`.

    It moves ratings or tallies only if it `counts` (it got far enough) and was played as `rated`.
    """

    network: str
    channel: str | None
    public: bool
    players: tuple[Player, Player]
    record: Record
    outcome: Outcome
    scores: tuple[int, int]
    ended_at: float
    counts: bool
    rated: bool = True
    stopped_by: Player | None = None
    # It was by a ban that this op ended it.
    by_ban: bool = False


class RatingChange(NamedTuple):
    before: float
    after: float


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    ties: int = 0


@dataclass(frozen=True)
class Standing:
    """A person's rating, which is None before any rated game, and the tally of rated games."""

    id: int
    network: str
    name: str
    verified: bool
    rating: float | None
    deviation: float | None
    tally: Tally

    @property
    def provisional(self) -> bool:
        return self.deviation is None or self.deviation > PROVISIONAL_DEVIATION


@dataclass(frozen=True)
class Venue:
    """A channel whose games are wanted. Only somebody who is inside it gets the hidden ones."""

    channel: str
    from_inside: bool


@dataclass(frozen=True)
class Side:
    """One side of a stored game. The computer has only a level; a forgotten person has nothing."""

    player_id: int | None
    name: str | None
    level: str | None
    rating: RatingChange | None

    @property
    def gain(self) -> int:
        """The change in the rating as it is shown, in whole points."""
        return round(self.rating.after) - round(self.rating.before) if self.rating else 0


@dataclass(frozen=True)
class StoredGame:
    """A game in the history. It is `public` if played in public, in a channel not secret now."""

    id: int
    network: str
    channel: str | None
    public: bool
    ended_at: float
    outcome: Outcome
    scores: tuple[int, int]
    seats: tuple[Side, Side]
    # Empty if the record cannot be read.
    record: Record
    void: bool
    # It was played as unrated.
    unrated: bool
    # The names of ops, unless they have been forgotten.
    stopped_by: str | None
    voided_by: str | None
    by_ban: bool
    tournament: int | None
    # Of a daily deal, counted from 1970-01-01.
    day: int | None


@dataclass(frozen=True)
class RatingPoint:
    ended_at: float
    rating: float
    deviation: float
