"""Looking back at one seat's game: the moves that cost it most, and its worst luck."""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Callable, NamedTuple

from ...rules.leviathan import SIGNS, Match, Move, View, replay, to_record
from .learners import as_learnt
from .levels import PLAYOUTS
from .odds import odds_of
from .reasons import Contrast, Trials
from .search import search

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


class BadLuck(NamedTuple):
    """The `challenge` made in `view` went against the reviewed seat, which had these `odds`."""

    view: View
    challenge: Move
    odds: float


class Review(NamedTuple):
    """The last `judged` of the seat's `moves` were looked at. The mistakes are in order of play."""

    moves: int
    judged: int
    mistakes: list[Contrast]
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
    found = (judge(before.view(seat), move, level, keep_going) for before, move in judged)
    mistakes = list(filter(None, found))
    while len(mistakes) > MOST_MISTAKES:
        mistakes.remove(min(mistakes, key=lambda mistake: mistake.harm))
    luck = max(_bad_luck(turns, seat), key=lambda each: each.odds, default=None)
    return Review(len(own), len(judged), mistakes, luck)


def judge(view: View, played: Move, level: str, keep_going: Callable[[], bool]) -> Contrast | None:
    """Compare the move with the search's on fresh deals: those that it chose by flatter it."""
    learnt, rng = as_learnt(view, level), Random(len(view.snake))
    better = search(learnt, rng, PLAYOUTS, keep_going)
    if better == played:
        return None
    # As in a hint, later moves keep to the level's pieces, unless the player knows of more.
    planned = learnt if played == Move(played.character) else view
    trials = Trials(planned, (better, played), level, rng)
    for batch in BATCHES:
        trials.run(batch, keep_going)
        points, harms = trials.gaps(better, played)
        if not keep_going() or max(fmean(points), fmean(harms)) < LEAST_COST:
            return None
    # Points may be given up to make sure of a win, and that is no mistake.
    sure_points, sure_harm = _at_least(points), _at_least(harms)
    if sure_points < 1 or sure_harm <= 0 or max(sure_points, sure_harm) < LEAST_COST:
        return None
    return trials.contrast(better, played)


def _at_least(samples: list[float]) -> float:
    return fmean(samples) - STANDARD_ERRORS * stdev(samples) / sqrt(len(samples))


def _bad_luck(turns: list[tuple[Match, Move, Match]], seat: int) -> Iterator[BadLuck]:
    for before, move, after in turns:
        if move.piece in SIGNS:
            (mover,) = before.awaited
            # These odds follow from what lies face up, whoever challenges.
            odds = odds_of(before.view(mover), move)
            hit = after.view().fights[-1]
            if odds is not None and not hit.by_catch and after.hits[-1] != seat:
                odds = odds if mover == seat else 1 - odds
                if odds >= LIKELY:
                    yield BadLuck(before.view(seat), move, odds)
