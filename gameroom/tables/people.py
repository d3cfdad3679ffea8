"""Who somebody is, apart from where they can be reached now."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto

from .game import News

COMPUTER = "cpu"


@dataclass(frozen=True)
class Who:
    """A connection as the server shows it at one moment. `mask` is user@host."""

    nick: str
    mask: str
    account: str | None = None


@dataclass(frozen=True)
class Person:
    """What shows that a connection is this person's. A nick never does."""

    # Whose rating is at stake. It is fixed on sitting down, so a new nick dodges no loss.
    key: str | None = None
    account: str | None = None
    mask: str = ""
    # The bot knew them as one of its users when they sat down.
    is_bot_user: bool = False

    @property
    def is_lasting(self) -> bool:
        return (self.key or "").startswith(("account:", "user:"))

    def may_be(self, other: Person) -> bool:
        """Whether one person could be behind both."""
        has_own_account = self.account and other.account and self.account != other.account
        return self.mask == other.mask and not has_own_account


@dataclass(frozen=True)
class Claim:
    """A new connection's wish for a seat, with the move that it sent and the turn it was for."""

    who: Who
    move: str
    turn: int
    until: float
    was_asked: bool = False
    # Only the old connection's leaving can free the seat.
    awaits_quit: bool = False


class Trouble(Enum):
    DROPPED = auto()
    BLOCKED = auto()
    REPLAYED = auto()


@dataclass(eq=False)
class Seat:
    """A person's place, or the computer's if it has a `level`."""

    nick: str
    person: Person = Person()
    level: str | None = None
    # In the channel under our eyes: whoever has the nick is this person.
    followed: bool = False
    # When they last spoke or the server vouched for them, unless out of touch since.
    heard_at: float | None = None
    away_since: float | None = None
    claim: Claim | None = None
    # Knows that it is their turn.
    told: bool = False
    # In this turn.
    returns: int = 0
    claims: int = 0
    moved_at: float | None = None
    # The server dropped our last line to them.
    was_dropped: bool = False
    # The bot would ignore or refuse their move.
    is_unheard: bool = False
    # It would, but only because of the nick that they have changed to.
    took_ignored_nick: bool = False
    # Those that have been explained.
    troubles: frozenset[Trouble] = frozenset()
    # The moves that they have not heard of in private.
    news: tuple[News, ...] = ()
    # They get tips in so many games more, this one included.
    games_to_learn: int = 0
    # Only an account or a bot user can show whose it is.
    is_lasting: bool = False

    @classmethod
    def computer(cls, level: str) -> Seat:
        return cls(COMPUTER, level=level)

    @property
    def is_away(self) -> bool:
        return self.away_since is not None

    @property
    def is_found(self) -> bool:
        return self.followed or self.heard_at is not None

    @property
    def who(self) -> Who:
        """The connection that they last had."""
        return Who(self.nick, self.person.mask, self.person.account)

    def follow(self, who: Who, in_channel: bool) -> None:
        """This connection is the seat's person."""
        self.nick, self.followed = who.nick, in_channel
        mask, account = who.mask or self.person.mask, self.person.account or who.account
        self.person = replace(self.person, mask=mask, account=account)

    def for_another_table(self) -> Seat:
        return replace(
            Seat(self.nick, self.person, self.level, self.followed, self.heard_at),
            games_to_learn=max(0, self.games_to_learn - 1),
            is_lasting=self.is_lasting,
        )
