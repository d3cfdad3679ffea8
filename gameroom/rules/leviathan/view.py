"""What one seat, or a bystander, may know."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ..outcome import Outcome
from .formations import Formation, Tail, last_streak, tail_of
from .pieces import ZERO, Character, Move
from .settings import Settings


class Shown(NamedTuple):
    """A place in the snake as everyone sees it: `R6Y`, `R6Y!`, `[?]` or `00`.

    `character` is None for a zero and while it is face down. `piece` and `trigger` are None for a
    hide or a trap (`lurking`) until it has gone off. `armed` says that it still may.
    """

    seat: int
    character: Character | None
    piece: str | None = None
    trigger: str | None = None
    mon: int = 0
    lurking: bool = False
    armed: bool = False
    is_gap: bool = False

    @property
    def is_zero(self) -> bool:
        return self.piece == ZERO

    @property
    def is_face_down(self) -> bool:
        return self.character is None and self.piece != ZERO

    def __str__(self) -> str:
        if self.character is None:
            return "00" if self.is_zero else "[?]"
        return f"{self.character}!" if self.armed else str(self.character)


class Lead(NamedTuple):
    """The character that waits for an answer, with what still counts for it in this hit.

    `wins` is above 0 for one that stands in knockout. It scores `formation` if it wins, and
    `run` if it loses.
    """

    place: int
    shown: Shown
    wins: int
    mon: int
    opposite: bool
    caught: bool
    formation: Formation | None
    run: Formation | None


class Fight(NamedTuple):
    """A hit as it was first settled. The first three are places in the snake."""

    lead: int
    answer: int
    victor: int
    by_catch: bool


class Means(NamedTuple):
    """All that decides which moves a seat may make.

    `last_loss` is the winner of its most recent lost hit, which a Motion would fight.
    """

    hand: tuple[Character, ...] = ()
    kit: frozenset[str] = frozenset()
    extras_left: int = 0
    mon: int = 0
    zero_hits_left: int = 0
    lead: Shown | None = None
    last_loss: Shown | None = None


@dataclass(frozen=True)
class View:
    """Pairs are by seat. Only `means`, `dealt` and `own_moves` differ from seat to seat.

    `scores` and `hit_counts` run over the whole match; the rest is about the current deal, in
    which `opener` led first. `hits` has each hit's winning seat and `victors` the place of the
    character that holds it, both after any Motion.
    """

    seat: int | None
    settings: Settings
    deal_number: int
    opener: int
    turn: int | None
    outcome: Outcome | None
    scores: tuple[int, int]
    hit_counts: tuple[int, int]
    hand_sizes: tuple[int, int]
    zero_hits: tuple[int, int]
    snake: tuple[Shown, ...]
    lead: Lead | None
    hits: tuple[int, ...]
    victors: tuple[int, ...]
    fights: tuple[Fight, ...]
    means: Means
    dealt: tuple[Character, ...]
    own_moves: tuple[Move, ...]

    @property
    def hand(self) -> tuple[Character, ...]:
        """The seat's characters, sorted by kind, then number."""
        return self.means.hand

    @property
    def kit(self) -> frozenset[str]:
        return self.means.kit

    @property
    def extras_left(self) -> int:
        return self.means.extras_left

    @property
    def mon(self) -> int:
        """The seat's mon. It is worked out from both hands, so the other seat is not told."""
        return self.means.mon

    @property
    def is_my_turn(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def own_places(self) -> dict[int, Move]:
        """The seat's moves in full, by their place in the snake."""
        places = (place for place, shown in enumerate(self.snake) if shown.seat == self.seat)
        return dict(zip(places, self.own_moves))

    @property
    def tail(self) -> Tail:
        return tail_of(None if shown.is_gap else shown.character for shown in self.snake)

    def streak(self, seat: int) -> int:
        """Count the hits in a row that `seat` has now."""
        return last_streak(list(self.hits)) if self.hits and self.hits[-1] == seat else 0
