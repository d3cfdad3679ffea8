"""A whole game: one deal, or several to a goal."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from sys import intern

from ..errors import IllegalMove
from ..outcome import Outcome, leader
from .chance import Chance, Hands
from .deal import Deal
from .events import DealEnded, DealStarted, Event
from .legality import check_move
from .pieces import SIGNS, Move
from .rate import Rate
from .settings import Settings
from .view import Fight, Means, View


@dataclass(frozen=True)
class Transcript:
    """A deal as its record has it: the opener's hand comes first. `hits` are by match seat."""

    hands: Hands
    moves: tuple[Move, ...] = ()
    rates: tuple[Rate, ...] = ()
    hits: tuple[int, ...] = ()

    @cached_property
    def written(self) -> tuple[tuple[str, ...], ...]:
        """The two hands, the moves and the rolls, as text.

        Cached, because a live match is recorded after each move and its old deals never change.
        """
        parts = *self.hands, self.moves, (rate.formula for rate in self.rates)
        return tuple(tuple(map(intern, map(str, part))) for part in parts)


@dataclass(frozen=True, repr=False)
class Match:
    """Seats are those of the first deal throughout. It holds every secret: show only a `view`."""

    settings: Settings
    _current: Transcript
    _deal: Deal = field(compare=False)
    # The deals before the current one, and their sum, so that a move need not go over them.
    _past: tuple[Transcript, ...]
    _past_hit_counts: tuple[int, int]

    @property
    def transcripts(self) -> tuple[Transcript, ...]:
        return (*self._past, self._current)

    @property
    def deal_number(self) -> int:
        return len(self._past) + 1

    @property
    def scores(self) -> tuple[int, int]:
        return self._deal.scores[0], self._deal.scores[1]

    @property
    def hits(self) -> tuple[int, ...]:
        """Each hit's winning seat, after any Motion, over all the deals."""
        return tuple(seat for transcript in self.transcripts for seat in transcript.hits)

    @property
    def hit_counts(self) -> tuple[int, int]:
        before, hits = self._past_hit_counts, self._current.hits
        return before[0] + hits.count(0), before[1] + hits.count(1)

    @property
    def outcome(self) -> Outcome | None:
        if self._deal.turn is not None or max(self.scores) < self.settings.goal:
            return None
        return Outcome(leader(*zip(self.scores, self.hit_counts)))

    @property
    def awaited(self) -> tuple[int, ...]:
        """Empty once the game is over, and when a record stops between two deals."""
        return () if self._deal.turn is None else (self._deal.turn,)

    def view(self, seat: int | None = None) -> View:
        deal = self._deal
        return View(
            seat=seat,
            settings=self.settings,
            deal_number=self.deal_number,
            opener=deal.opener,
            turn=deal.turn,
            outcome=self.outcome,
            scores=self.scores,
            hit_counts=self.hit_counts,
            hand_sizes=(len(deal.hands[0]), len(deal.hands[1])),
            zero_hits=(deal.zero_hits[0], deal.zero_hits[1]),
            snake=tuple(map(deal.shown, range(len(deal.moves)))),
            lead=deal.shown_lead(),
            hits=tuple(deal.hits),
            victors=tuple(deal.victors),
            fights=tuple(map(Fight._make, deal.fights)),
            means=Means() if seat is None else deal.means(seat),
            dealt=() if seat is None else deal.dealt[seat],
            own_moves=tuple(move for move, owner in zip(deal.moves, deal.owners) if owner == seat),
        )

    def play(self, move: Move, chance: Chance) -> tuple[Match, tuple[Event, ...]]:
        """Play for the awaited seat. If that ends a deal short of the goal, the next is dealt."""
        if self._deal.turn is None and not self.outcome:
            raise IllegalMove("This deal is over, and the next has not been dealt.")
        check_playable(self._deal, move)
        match, events = lay(self, move, self._deal.roll(chance) if move.piece in SIGNS else None)
        if match.awaited or match.outcome:
            return match, events
        match = with_new_deal(match, self.settings, chance.deal(self.settings))
        return match, (*events, deal_started(match))


def new_match(settings: Settings, chance: Chance) -> Match:
    return with_new_deal(None, settings, chance.deal(settings))


def with_new_deal(match: Match | None, settings: Settings, hands: Hands) -> Match:
    """Begin the next deal of `match`, or with None the first of a new one."""
    past, hit_counts = (match.transcripts, match.hit_counts) if match else ((), (0, 0))
    deal = Deal(settings, hands, len(past) % 2, match.scores if match else (0, 0))
    deal.scores[deal.opener] += settings.head_start
    return Match(settings, Transcript(hands), deal, past, hit_counts)


def deal_started(match: Match) -> DealStarted:
    first, second = map(len, match._deal.dealt)
    number, opener = match.deal_number, match._deal.opener
    return DealStarted(number, opener, (first, second), match.settings.head_start)


def check_playable(deal: Deal, move: Move) -> None:
    if deal.turn is None:
        raise IllegalMove("The game is already over.")
    check_move(deal.means(deal.turn), move)


def lay(match: Match, move: Move, rate: Rate | None) -> tuple[Match, tuple[Event, ...]]:
    """Play a move that has been checked. Return the new match and the events."""
    events: list[Event] = []
    deal = match._deal.copy()
    deal.log = events
    deal.lay(move, rate)
    deal.log = None
    match = caught_up(match, deal, () if rate is None else (rate,))
    if deal.turn is None:
        events.append(DealEnded(match.deal_number, match.scores, match.hit_counts, match.outcome))
    return match, tuple(events)


def caught_up(match: Match, deal: Deal, rates: tuple[Rate, ...]) -> Match:
    """Return the match whose current deal has been played on to `deal`, using `rates`."""
    current = match._current
    current = Transcript(current.hands, tuple(deal.moves), current.rates + rates, tuple(deal.hits))
    return Match(match.settings, current, deal, match._past, match._past_hit_counts)
