"""What a move made happen, in order. Every event is public."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Union

from ..outcome import Outcome
from .pieces import Character
from .rate import Rate
from .view import Shown


@dataclass(frozen=True)
class DealStarted:
    """`opener` leads first and, in the uneven deal, has the small hand and the mon.

    The opener's score has just gained `head_start`.
    """

    number: int
    opener: int
    hand_sizes: tuple[int, int]
    head_start: int = 0


@dataclass(frozen=True)
class Laid:
    """Always the first event of a move."""

    seat: int
    place: int
    shown: Shown
    leads: bool


@dataclass(frozen=True)
class Rested:
    """`seat` played Rest. `places` are the opponent's that were face down or marked as a trap."""

    seat: int
    places: tuple[int, ...]


@dataclass(frozen=True)
class TurnedUp:
    """`cause` is `hide` (its kind was laid), `rest` or `end`. A sprung trap has its own event."""

    seat: int
    place: int
    character: Character
    cause: str


@dataclass(frozen=True)
class TrapSprung:
    """The trap of `seat` went off and is face up now. The next event is its `Scored`.

    `caught` is None for a devastating trap, whose `trigger` is the bonus that it takes.
    """

    seat: int
    place: int
    character: Character
    trigger: str
    caught: Character | None


@dataclass(frozen=True)
class MotionFought:
    """`seat` fought the hit with index `hit` again."""

    seat: int
    hit: int
    character: Character
    against: Character
    won: bool


@dataclass(frozen=True)
class HitSettled:
    """`hit` counts from 0 in each deal. `reason` is one of:

    - `zero`: the winner is a zero.
    - `zero rate`: the challenger rolled 0.
    - `caught`: the loser alone was caught.
    - `challenge`, `overwhelming` (the 200 rule), `kind`, `number`, `tie` (the lead's, on equal
      numbers): the stronger character won, or lost if `reversed` by one Opposite.
    - `hidden`: one of the two is face down, so no more is told.

    `numbers` are the lead's and the answer's, with mon and the rate, when they decided. `rate`
    is there after every challenge. `lead` and `answer` are as they lie in the snake, so a lead
    that has stood in knockout still shows the piece and mon that no longer count.
    """

    hit: int
    winner: int
    lead_place: int
    answer_place: int
    lead: Shown
    answer: Shown
    reason: str
    reversed: bool
    rate: Rate | None
    numbers: tuple[int, int] | None

    @property
    def lead_won(self) -> bool:
        return self.winner == self.lead.seat

    @property
    def victor(self) -> Shown:
        return self.lead if self.lead_won else self.answer

    @property
    def loser(self) -> Shown:
        return self.answer if self.lead_won else self.lead


@dataclass(frozen=True)
class Scored:
    """`seat` gains `points`; every point but a head start comes by exactly one of these.

    `bonus` is run, pattern, alike, streak or trap, and `place` the character that earned it.
    `of` is kind, number or side (None for a streak). `length` is that of the formation, which
    ends at `place`, or of the streak; 0 for a trap and for the streak points of a Motion.
    `stolen` says that the other seat earned it, and a devastating trap took it.
    """

    seat: int
    bonus: str
    points: int
    place: int
    of: str | None = None
    length: int = 0
    stolen: bool = False


@dataclass(frozen=True)
class Retired:
    """In knockout, a winner steps down. `cause` is `knockout_limit` or `zero_limit`."""

    seat: int
    place: int
    shown: Shown
    wins: int
    cause: str


@dataclass(frozen=True)
class TookBack:
    seat: int
    count: int


@dataclass(frozen=True)
class DealEnded:
    """The totals are the match's. With no `outcome`, another deal follows."""

    number: int
    scores: tuple[int, int]
    hit_counts: tuple[int, int]
    outcome: Outcome | None


Event = Union[
    DealStarted,
    Laid,
    Rested,
    TurnedUp,
    TrapSprung,
    MotionFought,
    HitSettled,
    Scored,
    Retired,
    TookBack,
    DealEnded,
]
