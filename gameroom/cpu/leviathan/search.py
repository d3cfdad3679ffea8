"""The hard player: sequential halving of its likeliest moves, played out on guessed deals."""

from __future__ import annotations

import math
from collections import Counter
from random import Random
from typing import Callable

from ...rules.leviathan import SIGNS, Event, Move, RandomChance, Rate, View
from ...rules.leviathan.deal import Deal
from ...rules.leviathan.settings import KNOCKOUT
from ...rules.leviathan.strength import OVERWHELMING
from .guess import Guesser
from .instinct import Instinct, turns_left
from .weights import weights_for

# A playout goes on for this many moves after the one that is tried, then to the end of the hit.
DEPTH = 5
# The instinct's own opinion of a move counts as this many playouts.
PRIOR_PLAYOUTS = 2
# The moves tried are this many times the square root of the playouts, with few for any one piece.
WIDTH = 0.7
MOST_FOR_A_PIECE = 2
# A lead is fairly safe at this many points times the square root of the turns left.
SPREAD = 5.0
# How much of a playout's worth is the prospect of winning; the rest is the margin.
WINNING = 0.85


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


class Playouts:
    """Plays moves out and judges the ends, for the seat that is to move in `start`."""

    def __init__(self, start: Deal) -> None:
        assert start.turn is not None
        self.seat, self.weights = start.turn, weights_for(start.settings)
        self._scale = SPREAD * math.sqrt(turns_left(start, self.seat) + 1)

    def play(self, start: Deal, move: Move, dice: Dice, log: list[Event] | None = None) -> Deal:
        deal = start.copy()
        deal.log, last = log, len(deal.moves) + DEPTH
        dice.rewind()
        while True:
            deal.lay(move, deal.roll(dice) if move.piece in SIGNS else None)
            is_between_hits = deal.lead is None or deal.lead_wins
            if deal.turn is None or (len(deal.moves) > last and is_between_hits):
                return deal
            move = Instinct(deal, self.weights).move()

    def worth(self, deal: Deal) -> float:
        """In points, but levelling off: winning by more is worth little."""
        ahead = margin(deal, self.seat)
        if deal.turn is None and max(deal.scores) >= deal.settings.goal:
            verdict = ahead or 2 * deal.hits.count(self.seat) - len(deal.hits)
            prospect = math.copysign(1, verdict) if verdict else 0
        else:
            prospect = math.tanh(ahead / self._scale)
        return WINNING * self._scale * prospect + (1 - WINNING) * ahead


def search(view: View, rng: Random, iterations: int, keep_going: Callable[[], bool]) -> Move:
    """The best move after about `iterations` playouts, or as many as `keep_going` allows."""
    guesser = Guesser(view, rng)
    first = guesser.guess()
    playouts, width = Playouts(first), max(2, round(WIDTH * math.sqrt(iterations)))
    opinions = _shortlist(Instinct(first, playouts.weights), width)
    totals = {move: PRIOR_PLAYOUTS * opinion for move, opinion in opinions.items()}
    rounds = math.ceil(math.log2(len(totals)))
    while len(totals) > 1:
        for _ in range(max(1, iterations // (rounds * len(totals)))):
            deal, dice = guesser.guess(), Dice(rng)
            results = {}
            for move in totals:
                if not keep_going():
                    return max(totals, key=totals.__getitem__)
                results[move] = playouts.worth(playouts.play(deal, move, dice))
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


def margin(deal: Deal, seat: int) -> float:
    """The seat's lead in points, with what the unused pieces may still bring."""
    ahead: float = deal.scores[seat] - deal.scores[1 - seat]
    if deal.turn is not None:
        ahead += _reserves(deal, seat) - _reserves(deal, 1 - seat)
    return ahead


def _reserves(deal: Deal, seat: int) -> float:
    """What a seat's unused pieces and waiting traps may still bring.

    The figures are a least-squares fit to the rest of the game, as the instinct plays it.
    """
    turns = turns_left(deal, seat)
    extra, trap = (5.0, 4.5) if deal.settings.mode == KNOCKOUT else (7.0, 5.5)
    signs = len(deal.kits[seat].intersection(SIGNS))
    pieces = (
        extra * min(turns, deal.extras_left[seat])
        + 1.6 * min(turns / 3, signs)
        + 2.2 * min(turns, deal.mon[seat] / OVERWHELMING)
    )
    traps = sum(deal.owners[at] == seat and bool(deal.moves[at].trigger) for at in deal.armed)
    # A lone hit only brings the duty to lead.
    lone_hit = deal.hits[-1] == seat and deal.streak == 1
    return (pieces - lone_hit) * turns / (turns + 2) + trap * traps * turns / (turns + 3)
