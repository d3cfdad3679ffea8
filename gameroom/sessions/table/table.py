"""A table as a value. Only the machine makes a changed copy of one."""

from __future__ import annotations

import uuid
from copy import copy
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple

from ...rules.outcome import Outcome
from ..game import Dormant, Settings, State
from ..options import TableOptions
from ..players.people import COMPUTER, Person, Seat

# A game against the computer gives way to others once it has had no move for so long.
IDLE_SECONDS = 180


class Phase(Enum):
    OPEN = auto()
    # Both seats are taken, and the game begins by itself in a moment.
    READY = auto()
    PLAYING = auto()
    # Kept for a while, for a rematch.
    OVER = auto()
    CLOSED = auto()


class Series(NamedTuple):
    """The games of a series before this one. `wins` is by this table's seats."""

    wins: tuple[int, int] = (0, 0)
    played: int = 0


class Daily(NamedTuple):
    """What makes a private table somebody's try at a day's deal."""

    # Counted from 1970-01-01, in UTC.
    day: int
    # Where the try was begun, and its result is announced. None for a query.
    channel: str | None
    # A secret, from which the deal, the dice and the computer's replies follow.
    seed: str


@dataclass(eq=False)
class Turn:
    """The wait for one move, round or opponent. What was meant for an earlier one is stale."""

    number: int = 0
    # Grows with each turn and refused line, which invalidates confirmations of earlier prompts.
    attempt: int = 0
    is_first: bool = False
    # The seconds that the clock had run when it last stopped, and since when it runs again.
    used: float = 0.0
    running_since: float | None = None
    # The seconds for which the clock was held until `held_since`. A player's absence is left out.
    held: float = 0.0
    held_since: float | None = None
    warned: bool = False
    # Whoever waits for the other player has been told for how long.
    wait_explained: bool = False
    begin_at: float | None = None
    nudge_at: float | None = None
    nudged: bool = False
    # When to try again to reach a player, or to get the computer's move.
    retry_at: float | None = None
    # Since when the bot has waited, after a deadline, for the server to pass on any last move.
    checking_since: float | None = None

    def new_attempt(self) -> None:
        self.attempt += 1


@dataclass(eq=False)
class Table:
    network: str
    # None for a game played wholly in private.
    channel: str | None
    number: int
    options: TableOptions
    settings: Settings
    # While the table is open: the host, and the guest if only one person may join.
    seats: tuple[Seat, ...]
    # For a rematch, whether the guest takes the first seat.
    guest_first: bool | None = None
    phase: Phase = Phase.OPEN
    state: State[Any] | Dormant | None = None
    series: Series = field(default_factory=Series)
    tournament: str | None = None
    daily: Daily | None = None
    moves_made: int = 0
    # When the game began, or last had a move.
    active_at: float = 0.0
    # A daily try whose player has sat down elsewhere, until they ask for it again.
    is_parked: bool = False
    # The computer's level is the person's place on the ladder.
    climbs: bool = False
    is_rated: bool = True
    # Kept off the web pages.
    unlisted: bool = False
    outcome: Outcome | None = None
    ended_at: float = 0.0
    # These two are kept only until the game is in the history.
    stopped_by: Person | None = None
    by_ban: bool = False
    # The game's number in the history, once it is over.
    game_id: int = 0
    # The game's last line, until the channel has had it.
    last_line: str | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    turn: Turn = field(default_factory=Turn)
    # While the bot is not in the channel: when it gives the table up.
    paused_until: float | None = None
    # When a game against the computer has waited long enough for its player.
    waits_until: float | None = None
    mute_notice_sent: bool = False

    def __eq__(self, other: object) -> bool:
        """Compare by id: a table is the same one through all its changes."""
        return isinstance(other, Table) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def copy(self) -> Table:
        twin = copy(self)
        twin.seats, twin.turn = tuple(map(copy, self.seats)), copy(self.turn)
        return twin

    @property
    def is_private(self) -> bool:
        return self.channel is None

    @property
    def outlet(self) -> str | None:
        """The channel that gets its lines. A daily try is private, but its result is not."""
        return self.daily.channel if self.daily else self.channel

    @property
    def is_public(self) -> bool:
        return not (self.is_private or self.unlisted)

    @property
    def is_open(self) -> bool:
        return self.phase is Phase.OPEN

    @property
    def is_playing(self) -> bool:
        return self.phase is Phase.PLAYING

    @property
    def is_live(self) -> bool:
        return self.phase not in (Phase.OVER, Phase.CLOSED)

    @property
    def is_closed(self) -> bool:
        return self.phase is Phase.CLOSED

    @property
    def is_slow(self) -> bool:
        return self.options.slow

    @property
    def name(self) -> str:
        return str(self.number)

    @property
    def needs_presence(self) -> bool:
        return not (self.is_slow or self.computer)

    @property
    def in_charge(self) -> None:
        return None

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None

    @property
    def position(self) -> State[Any]:
        assert self.state is not None, "the game has not begun"
        return self.state.awake if isinstance(self.state, Dormant) else self.state

    @property
    def guest(self) -> Seat | None:
        return self.seats[1] if self.is_open and len(self.seats) > 1 else None

    @property
    def people(self) -> list[Seat]:
        """The seats of the people who have sat down."""
        seats = self.seats[:1] if self.is_open else self.seats
        return [seat for seat in seats if seat.level is None]

    @property
    def computer(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.level), None)

    @property
    def awaited(self) -> list[Seat]:
        """The people whose move it is."""
        seats = (
            [self.seats[at] for at in self.state.awaited] if self.state and self.is_playing else []
        )
        return [seat for seat in seats if seat.level is None]

    @property
    def is_computers_turn(self) -> bool:
        """Whether no person is awaited. The computer picks last, so it needs no secret kept."""
        return self.is_playing and not self.awaited

    @property
    def names(self) -> tuple[str, ...]:
        has_namesake = any(seat.nick.lower() == COMPUTER for seat in self.people)
        return tuple(
            f"{COMPUTER}/{seat.level}" if seat.level and has_namesake else seat.nick
            for seat in self.seats
        )

    def is_idle(self, now: float) -> bool:
        """Whether it is a game against the computer that would give way to another."""
        return bool(self.computer) and now - self.active_at >= IDLE_SECONDS

    def is_in_play(self, at: int) -> bool:
        return self.is_live

    def chance(self, purpose: str, usual: Random) -> Random:
        """Return the source of luck, which at a daily table is the same after the same moves."""
        return Random(f"{self.daily.seed} {purpose} {self.moves_made}") if self.daily else usual

    def index(self, seat: Seat) -> int:
        return self.seats.index(seat)

    def can_hear_secrets(self, seat: Seat) -> bool:
        """Whether the nick is surely still this person's."""
        presence = seat.presence
        return presence.is_tracked or (presence.confirmed_at is not None and self.is_private)


class Place(NamedTuple):
    """A seat at a table."""

    table: Table
    at: int

    @property
    def seat(self) -> Seat:
        return self.table.seats[self.at]

    @property
    def opponent(self) -> Seat:
        return self.table.seats[1 - self.at]

    @property
    def is_awaited(self) -> bool:
        return self.seat in self.table.awaited

    @property
    def view(self) -> Any:
        return self.table.position.view(self.at)
