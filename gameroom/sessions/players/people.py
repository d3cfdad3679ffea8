"""A person's lasting identity, and their seat at a table or in a tournament."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..game import News
from .names import is_fallback
from .presence import Presence, Who

COMPUTER = "cpu"


class Person(NamedTuple):
    """Whose record a game goes to. It is fixed on sitting down, so a new nick dodges no loss."""

    key: str | None = None
    # The one name that the history and a tournament's standings keep.
    name: str = ""
    # The bot knew them as one of its users when they sat down.
    is_bot_user: bool = False
    # A hash of the user@host from which they sat down, to show later who began a nick's record.
    host_hash: str | None = None

    @property
    def is_verified(self) -> bool:
        """Whether an account or a bot user stands behind the key."""
        return (self.key or "").startswith(("account:", "user:"))

    def may_be(self, other: Person) -> bool:
        """Whether the two have the same record, or sat down from the same user@host."""
        return self.key == other.key or self.host_hash == (other.host_hash or "")


NOBODY = Person()


@dataclass(frozen=True)
class Claim:
    """A new connection's request for a seat, with the move that it sent and the turn it was for."""

    who: Who
    move: str
    turn: int
    until: float
    was_asked: bool = False
    # Only the old connection's leaving can free the seat.
    awaits_quit: bool = False


class Trouble(Enum):
    """A reason why lines go missing, which is explained to a player once."""

    DROPPED = auto()
    BLOCKED = auto()
    REPLAYED = auto()


@dataclass(eq=False)
class Seat:
    """A person's place, or the computer's if it has a `level`."""

    presence: Presence
    person: Person = NOBODY
    level: str | None = None
    # Only an account or a bot user can prove whose seat this is; a user@host cannot.
    needs_login: bool = False
    # The games in which the player will still get tips, this one included.
    games_to_learn: int = 0
    # The names of the tips given in this game.
    tips_given: tuple[str, ...] = ()
    # The player was told the rules earlier in the series or tournament.
    knows_rules: bool = False
    has_moved: bool = False
    claim: Claim | None = None
    knows_turn: bool = False
    # The server may have dropped their move since they were last asked for it.
    is_unheard: bool = False
    # Counted in this turn.
    returns: int = 0
    claims: int = 0
    moved_at: float | None = None
    # The server dropped our last line to them.
    was_dropped: bool = False
    # The server refused our last line because of a user mode of theirs, such as +g.
    was_blocked: bool = False
    # A private line has failed in this game, and the channel asks for their moves instead.
    plays_by_channel: bool = False
    explained: frozenset[Trouble] = frozenset()
    # The moves, or the game's ending, that they have not heard of in private.
    news: tuple[News, ...] = ()

    @classmethod
    def computer(cls, level: str) -> Seat:
        return cls(Presence(Who(COMPUTER, "")), Person(name=COMPUTER), level)

    @classmethod
    def vacant(cls) -> Seat:
        """Return a seat that belongs to nobody, and holds no name."""
        return cls(Presence(Who("", "")))

    @property
    def who(self) -> Who:
        return self.presence.who

    @property
    def nick(self) -> str:
        return self.presence.who.nick

    @property
    def is_away(self) -> bool:
        return self.presence.is_away

    def answers_to(self, nick: str) -> bool:
        """Whether this is a nick that the seat has had, or a fallback for one."""
        own = filter(None, (self.nick, self.presence.own_nick, self.person.name))
        return any(is_fallback(nick, each) for each in own)

    def for_next_table(self, games_played: int = 1) -> Seat:
        """Return the same person's seat for another game."""
        games_to_learn = max(0, self.games_to_learn - games_played)
        knows_rules = self.knows_rules or games_played > 0
        same = self.presence, self.person, self.level, self.needs_login
        return Seat(*same, games_to_learn, knows_rules=knows_rules)
