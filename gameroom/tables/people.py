"""Who somebody is, apart from where they can be reached now."""

from __future__ import annotations

from dataclasses import dataclass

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


@dataclass(eq=False)
class Seat:
    """A person's place, or the computer's if it has a `level`."""

    nick: str
    person: Person = Person()
    level: str | None = None
    # In the channel under our eyes: whoever has the nick is this person.
    followed: bool = False
    # Has spoken to us, and has not been out of touch since.
    heard: bool = False
    away_since: float | None = None
    # Knows that it is their turn.
    told: bool = False
    knows_unreachable: bool = False

    @classmethod
    def computer(cls, level: str) -> Seat:
        return cls(COMPUTER, level=level)

    @property
    def is_away(self) -> bool:
        return self.away_since is not None

    def for_another_table(self) -> Seat:
        return Seat(self.nick, self.person, self.level, self.followed)
