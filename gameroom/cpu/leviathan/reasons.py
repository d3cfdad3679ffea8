"""Why one move is better than another, as data for hints, reviews and tips to word.

Both moves are played on the same guessed deals. `Trials` finds which points make the difference
over the next few hits, and a `Forecast` has what a move does in its own hit.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from statistics import fmean
from typing import Callable, NamedTuple

from ...rules.leviathan import SIGNS, Event, Move, Scored, View
from ...rules.leviathan.deal import Deal
from ...rules.leviathan.pieces import TRAP
from .guess import Guesser
from .learners import unlearn
from .odds import extreme_rates, odds_of
from .search import Dice, Playouts, margin

_GUESSES = 150
# A cause is worth more points than this.
_LEAST_GAIN = 0.5

# The points that a seat scores for a bonus. What a trap steals counts as the trap's.
Cause = tuple[int, str]


class Forecast(NamedTuple):
    """A move's own hit, if the opponent adds no piece and springs no trap.

    `chance` is that of taking the hit; for a lead, against any one character of the other hand.
    `points` has the likeliest score for each cause, and whether it is sure. A lead `beats` these
    kinds of the other hand, not counting its own kind.
    """

    move: Move
    chance: float
    points: dict[Cause, tuple[Scored, bool]]
    beats: set[str]


class Contrast(NamedTuple):
    """In `view`, `worse` costs about `points`, by these `causes`. The largest cause comes first.

    `harm` is less than the points in a game that is all but decided.
    """

    view: View
    better: Forecast
    worse: Forecast
    causes: dict[Cause, float]
    points: float
    harm: float


class Trials:
    """Moves played out on the same guessed deals and dice, against the pieces of `level`."""

    def __init__(self, view: View, moves: Iterable[Move], level: str, rng: Random) -> None:
        self._view, self._level, self._rng, self._guesser = view, level, rng, Guesser(view, rng)
        self._playouts = Playouts(self._guesser.guess())
        self.margins: dict[Move, list[float]] = {move: [] for move in moves}
        self.worths: dict[Move, list[float]] = {move: [] for move in self.margins}
        self._causes: dict[Move, Counter[Cause]] = {move: Counter() for move in self.margins}

    def run(self, deals: int, keep_going: Callable[[], bool]) -> None:
        """Play so many more deals, or at least one."""
        seat = self._playouts.seat
        for _ in range(deals):
            deal, dice = self._guesser.guess(), Dice(self._rng)
            unlearn(deal, 1 - seat, self._level)
            for move, causes in self._causes.items():
                log: list[Event] = []
                end = self._playouts.play(deal, move, dice, log)
                self.margins[move].append(margin(end, seat))
                self.worths[move].append(self._playouts.worth(end))
                for each in log:
                    if isinstance(each, Scored):
                        cause = each.seat, TRAP if each.stolen else each.bonus
                        causes[cause] += each.points if each.seat == seat else -each.points
            if not keep_going():
                return

    def gaps(self, better: Move, worse: Move) -> tuple[list[float], list[float]]:
        """By how much `better` did better in each deal: in points, and in `Playouts.worth`."""
        points, worths = (
            [first - second for first, second in zip(results[better], results[worse])]
            for results in (self.margins, self.worths)
        )
        return points, worths

    def contrast(self, better: Move, worse: Move) -> Contrast:
        totals = self._causes[better].copy()
        totals.subtract(self._causes[worse])
        deals = len(self.margins[better])
        gains = {cause: n / deals for cause, n in totals.most_common() if n / deals > _LEAST_GAIN}
        first, second = (forecast(self._view, move) for move in (better, worse))
        return Contrast(self._view, first, second, gains, *map(fmean, self.gaps(better, worse)))


def forecast(view: View, move: Move) -> Forecast:
    wins, replies = [], []
    scored: Counter[Scored] = Counter()
    for deal in _endings(view, move):
        wins.append(deal.hits[-1] == view.seat)
        replies.append(deal.moves[-1].character.kind)
        events = (each for each in deal.log or () if isinstance(each, Scored))
        scored.update(each for each in events if each.bonus != TRAP and not each.stolen)
    unbeaten = {move.character.kind, *(kind for kind, won in zip(replies, wins) if not won)}
    points = {
        (each.seat, each.bonus): (each, count == len(wins))
        for each, count in reversed(scored.most_common())
    }
    odds, beats = odds_of(view, move), set(() if view.lead else replies) - unbeaten
    return Forecast(move, fmean(wins) if odds is None else odds, points, beats)


def _endings(view: View, move: Move) -> Iterator[Deal]:
    """The ways in which the move's hit can end, each with its events in its log."""
    guesser = Guesser(view, Random(0))
    is_blind = view.lead is None or view.lead.shown.is_face_down
    for _ in range(_GUESSES if is_blind else 1):
        start = guesser.guess()
        start.armed = tuple(place for place in start.armed if start.owners[place] == view.seat)
        for rate in filter(start.allows_rate, extreme_rates()) if move.piece in SIGNS else [None]:
            deal = start.copy()
            deal.log = []
            deal.lay(move, rate)
            if view.lead:
                yield deal
                continue
            for reply in deal.hands[1 - deal.owners[-1]]:
                end = deal.copy()
                end.log = list(deal.log)
                end.lay(Move(reply))
                yield end
