"""Looking back at one seat's game: the moves that cost it most, and its worst luck."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Callable, NamedTuple

from ...rules.leviathan import SIGNS, Event, Match, Move, Scored, View, replay, to_record
from .guess import Guesser
from .learners import as_learnt
from .levels import PLAYOUTS
from .reasons import explain
from .search import Dice, Playouts, margin, search

# Of a longer match only the end is judged, so that a review takes seconds.
MOST_MOVES = 30
MOST_MISTAKES = 2
# A move is compared with the search's choice on so many deals, and dropped after any batch that
# leaves it looking harmless.
BATCHES = (16, 32, 80)
# A mistake costs this many points, or as much of the prospect of winning, with so many standard
# errors to spare.
LEAST_COST = 2.0
STANDARD_ERRORS = 2.0
# Dice that go against these odds are called luck.
LIKELY = 0.6


class Cause(NamedTuple):
    """The points that `seat` scores for `bonus`. With no bonus: what its pieces may yet bring."""

    seat: int
    bonus: str | None


class Mistake(NamedTuple):
    """In `view`, `played` was about `points` worse than `better`, above all through `cause`.

    `harm` ranks mistakes: it is less than the points in a game that was all but decided.
    """

    view: View
    played: Move
    better: Move
    points: float
    cause: Cause
    harm: float


class BadLuck(NamedTuple):
    """The `challenge` made in `view` went against the reviewed seat, which had these `odds`."""

    view: View
    challenge: Move
    odds: float


class Review(NamedTuple):
    """The last `judged` of the seat's `moves` were looked at. The mistakes are in order of play."""

    moves: int
    judged: int
    mistakes: list[Mistake]
    luck: BadLuck | None


def review(
    match: Match, seat: int, level: str, keep_going: Callable[[], bool] = lambda: True
) -> Review:
    """Judge each move by the view in which it was made. One game always gets the same review.

    A better move uses only the pieces that `level` knows.
    """
    steps = list(replay(to_record(match)))
    turns = [(old.match, new.move, new.match) for old, new in zip(steps, steps[1:]) if new.move]
    own = [(before, move) for before, move, _ in turns if before.awaited == (seat,)]
    judged = own[-MOST_MOVES:]
    found = (_mistake(before.view(seat), move, level, keep_going) for before, move in judged)
    mistakes = list(filter(None, found))
    while len(mistakes) > MOST_MISTAKES:
        mistakes.remove(min(mistakes, key=lambda mistake: mistake.harm))
    luck = max(_bad_luck(turns, seat), key=lambda each: each.odds, default=None)
    return Review(len(own), len(judged), mistakes, luck)


def _mistake(
    view: View, played: Move, level: str, keep_going: Callable[[], bool]
) -> Mistake | None:
    """Compare the move with the search's on fresh deals: those that it chose by flatter it."""
    rng = Random(len(view.snake))
    better = search(as_learnt(view, level), rng, PLAYOUTS, keep_going)
    if better == played:
        return None
    guesser = Guesser(view, rng)
    playouts = Playouts(guesser.guess())
    seat = playouts.seat
    points: list[float] = []
    harms: list[float] = []
    causes: dict[Cause, float] = defaultdict(float)
    for batch in BATCHES:
        for _ in range(batch):
            if not keep_going():
                return None
            deal, dice = guesser.guess(), Dice(rng)
            ends = []
            for move, sign in (better, 1), (played, -1):
                log: list[Event] = []
                ends.append(playouts.play(deal, move, dice, log))
                for each in log:
                    if isinstance(each, Scored):
                        gain = each.points if each.seat == seat else -each.points
                        causes[Cause(each.seat, each.bonus)] += sign * gain
            points.append(margin(ends[0], seat) - margin(ends[1], seat))
            harms.append(playouts.worth(ends[0]) - playouts.worth(ends[1]))
        if max(fmean(points), fmean(harms)) < LEAST_COST:
            return None
    # Points may be given up to make sure of a win, and that is no mistake.
    sure_points, sure_harm = _at_least(points), _at_least(harms)
    if sure_points < 1 or sure_harm <= 0 or max(sure_points, sure_harm) < LEAST_COST:
        return None
    causes[Cause(seat, None)] = sum(points) - sum(causes.values())
    cause = max(causes, key=causes.__getitem__)
    return Mistake(view, played, better, fmean(points), cause, fmean(harms))


def _at_least(samples: list[float]) -> float:
    return fmean(samples) - STANDARD_ERRORS * stdev(samples) / sqrt(len(samples))


def _bad_luck(turns: list[tuple[Match, Move, Match]], seat: int) -> Iterator[BadLuck]:
    for before, move, after in turns:
        if move.piece in SIGNS:
            (mover,) = before.awaited
            # These odds follow from what lies face up, whoever challenges.
            odds = explain(before.view(mover), move).odds
            hit = after.view().fights[-1]
            if odds is not None and not hit.by_catch and after.hits[-1] != seat:
                odds = odds if mover == seat else 1 - odds
                if odds >= LIKELY:
                    yield BadLuck(before.view(seat), move, odds)
