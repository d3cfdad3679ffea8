"""The levels below `hard`. None searches, and each has learnt one thing more than the last."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import Callable

from ...rules.leviathan import KIT, SIGNS, Move, View, preview
from ...rules.leviathan.deal import Deal
from ...rules.leviathan.formations import streak_bonus
from ...rules.leviathan.pieces import HIDE, OPPOSITE, REST, SUPERIORITIES, TRAP, ZERO
from ...rules.leviathan.previews import beats_lead
from .guess import Guesser
from .instinct import Instinct
from .weights import weights_for

_MON = "mon"
_CHALLENGES = frozenset((*SIGNS, *SUPERIORITIES, _MON))
_TRICKS = _CHALLENGES | {ZERO, OPPOSITE}
_TRAPS = _TRICKS | {HIDE, TRAP, REST}
_EVERYTHING = _TRAPS.union(KIT)


def _any_character(view: View, rng: Random) -> Move:
    return Move(rng.choice(view.hand))


def _any_winner(view: View, rng: Random) -> Move:
    """Takes the hit if it can, and has no eye for points."""
    winners = [entry.character for entry in preview(view) if entry.wins]
    return Move(rng.choice(winners or view.hand))


def _best_for_this_hit(view: View, rng: Random) -> Move:
    return greedy_move(Guesser(view, rng).guess(), rng)


def _by_instinct(known: frozenset[str], view: View, rng: Random) -> Move:
    """The move that looks best to a player who has learnt only the `known` pieces."""
    assert view.seat is not None
    deal = Guesser(view, rng).guess()
    deal.kits[view.seat] &= known
    if _MON not in known:
        deal.mon[view.seat] = 0
    _, move = Instinct(deal, weights_for(view.settings)).options()[0]
    return move


# From the weakest to the strongest.
LEARNERS: dict[str, Callable[[View, Random], Move]] = {
    "easy": _any_character,
    "basic": _any_winner,
    "normal": _best_for_this_hit,
    "careful": partial(_by_instinct, frozenset()),
    "daring": partial(_by_instinct, _CHALLENGES),
    "tricky": partial(_by_instinct, _TRICKS),
    "devious": partial(_by_instinct, _TRAPS),
    "seasoned": partial(_by_instinct, _EVERYTHING),
}


def greedy_move(deal: Deal, rng: Random) -> Move:
    """The character, played alone, that scores most in this hit; between equals, one that wins.

    A lead, and an answer to a face-down lead, is given an even chance.
    """
    seat, lead = deal.turn, deal.shown_lead()
    assert seat is not None
    streak = streak_bonus(deal.streak + 1) if deal.hits and deal.hits[-1] == seat else 0
    kinds, numbers, sides = deal.tail
    best, most = [], -1.0
    for character in deal.hands[seat]:
        kind = kinds[character.kind]
        won = max(kind.points, numbers[character.number].points, sides[character.side].points)
        won += streak
        lost = kind.points if kind.run else 0
        wins = beats_lead(lead, character) if lead else None
        value = (won + lost) / 2 if wins is None else won + 0.1 if wins else lost
        if value > most:
            best, most = [character], value
        elif value == most:
            best.append(character)
    return Move(rng.choice(best))
