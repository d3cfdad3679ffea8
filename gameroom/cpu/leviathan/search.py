"""The hard player: it plays its likeliest moves out on guessed deals, and drops the worse half
of them round by round."""

from __future__ import annotations

import math
from collections import Counter
from random import Random
from typing import Callable

from ...rules.leviathan import SIGNS, Move, RandomChance, Rate, View
from ...rules.leviathan.deal import Deal
from .guess import Guesser
from .instinct import Instinct, turns_left
from .weights import Weights, weights_for

# How many moves a playout goes on for after the one that is tried.
DEPTH = 6
# The instinct's own opinion of a move counts as this many playouts.
PRIOR_PLAYOUTS = 4
MOST_FOR_A_PIECE = 2
WIDTH = 0.55
SPREAD = 5.0
KEEP = 0.7


class Dice:
    """One guessed deal's rolls. Every move is tried on the same ones, so luck cancels out."""

    def __init__(self, rng: Random) -> None:
        self._chance = RandomChance(rng)
        self._rates: list[Rate] = []
        self._next = 0

    def rewind(self) -> None:
        self._next = 0

    def roll(self) -> Rate:
        if self._next == len(self._rates):
            self._rates.append(self._chance.roll())
        self._next += 1
        return self._rates[self._next - 1]


def search(view: View, rng: Random, iterations: int, keep_going: Callable[[], bool]) -> Move:
    """The best move after about `iterations` playouts, or as many as `keep_going` allows."""
    assert view.seat is not None
    weights = weights_for(view.settings)
    guesser = Guesser(view, rng)
    first = guesser.guess()
    opinions = _shortlist(Instinct(first, weights), max(2, round(WIDTH * math.sqrt(iterations))))
    # One scale for all playouts: a lead counts for less while much is still to be played.
    scale = SPREAD * math.sqrt(turns_left(first, view.seat) + 1)
    totals = {move: PRIOR_PLAYOUTS * opinion for move, opinion in opinions.items()}
    rounds = math.ceil(math.log2(len(totals)))
    while len(totals) > 1:
        for _ in range(max(1, iterations // (rounds * len(totals)))):
            deal, dice = guesser.guess(), Dice(rng)
            results = {}
            for move in totals:
                if not keep_going():
                    return max(totals, key=totals.__getitem__)
                dice.rewind()
                end = _played_out(deal, move, dice, weights)
                results[move] = _worth(end, view.seat, weights, scale)
            totals = {move: total + results[move] for move, total in totals.items()}
        better = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
        totals = {move: totals[move] for move in better}
    return next(iter(totals))


def _shortlist(instinct: Instinct, size: int) -> dict[Move, float]:
    """The best-liked moves, varied: one piece or one sort of character does not fill the list."""
    chosen: dict[Move, float] = {}
    taken: Counter[object] = Counter()
    for opinion, move in instinct.options():
        piece = "sign" if move.piece in SIGNS else move.piece
        use = piece, move.trigger, bool(move.mon)
        twin = use, move.character.kind, move.character.side, move.open
        crowded = use != (None, None, False) and taken[use] >= MOST_FOR_A_PIECE
        if not crowded and not taken[twin] and len(chosen) < size:
            taken.update((use, twin))
            chosen[move] = opinion
    return chosen


def _played_out(start: Deal, move: Move, dice: Dice, weights: Weights) -> Deal:
    deal = start.copy()
    last = len(deal.moves) + DEPTH
    while True:
        deal.lay(move, deal.roll(dice) if move.piece in SIGNS else None)
        if deal.turn is None or (len(deal.moves) > last and (deal.lead is None or deal.lead_wins)):
            return deal
        move = Instinct(deal, weights).move()


def _worth(deal: Deal, seat: int, weights: Weights, scale: float) -> float:
    """In points, but levelling off: winning by more is worth little."""
    margin: float = deal.scores[seat] - deal.scores[1 - seat]
    if deal.turn is not None:
        margin += _reserves(deal, seat, weights) - _reserves(deal, 1 - seat, weights)
    elif max(deal.scores) >= deal.settings.goal:
        hits = 2 * deal.hits.count(seat) - len(deal.hits)
        return margin / 10 + (math.copysign(scale * 0.8, margin or hits) if margin or hits else 0)
    return margin / 10 + scale * 0.8 * math.tanh(margin / scale)


def _reserves(deal: Deal, seat: int, w: Weights) -> float:
    """What a seat's unused pieces, waiting traps and streak may still bring."""
    turns = turns_left(deal, seat)
    time = turns / (turns + 2)
    signs = sum(sign in deal.kits[seat] for sign in SIGNS)
    worth = (
        KEEP
        * time
        * (
            w.extra * min(turns, deal.extras_left[seat])
            + w.sign * min(turns / 3, signs)
            + w.mon * min(turns, deal.mon[seat] / 200)
        )
    )
    for place in deal.armed:
        if deal.owners[place] == seat and deal.moves[place].trigger:
            worth += 4 * turns / (turns + 4)
    if deal.hits[-1] == seat:
        worth += min(deal.streak, 2) - 0.5
    return worth
