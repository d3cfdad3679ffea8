"""The levels below `hard`. None searches, and each has learnt one thing more than the last."""

from __future__ import annotations

from dataclasses import replace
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
# The pieces that each level knows. The levels below these know none.
_KNOWN = {
    "daring": _CHALLENGES,
    "tricky": _TRICKS,
    "devious": _TRAPS,
    "seasoned": _EVERYTHING,
    "hard": _EVERYTHING,
}


def as_learnt(view: View, level: str) -> View:
    """The view without the seat's pieces that the ladder brings in only above `level`."""
    known = _KNOWN.get(level, frozenset())
    means = view.means._replace(kit=view.kit & known, mon=view.mon if _MON in known else 0)
    return replace(view, means=means)


def unlearn(deal: Deal, seat: int, level: str) -> None:
    """Take from `seat` the pieces that `level` does not know."""
    known = _KNOWN.get(level, frozenset())
    deal.kits[seat] &= known
    deal.mon[seat] *= _MON in known


def _any_character(view: View, rng: Random) -> Move:
    return Move(rng.choice(view.hand))


def _any_winner(view: View, rng: Random) -> Move:
    """Takes the hit if it can, and has no eye for points."""
    winners = [entry.character for entry in preview(view) if entry.wins]
    return Move(rng.choice(winners or view.hand))


def _best_for_this_hit(view: View, rng: Random) -> Move:
    return greedy_move(Guesser(view, rng).guess(), rng)


def liked_moves(view: View, rng: Random | None = None) -> list[Move]:
    """The moves that the instinct likes, best first. It takes no search to find them."""
    instinct = Instinct(Guesser(view, rng or Random(0)).guess(), weights_for(view.settings))
    return [move for _, move in instinct.options()]


def _by_instinct(level: str, view: View, rng: Random) -> Move:
    return liked_moves(as_learnt(view, level), rng)[0]


# From the weakest to the strongest.
LEARNERS: dict[str, Callable[[View, Random], Move]] = {
    "easy": _any_character,
    "basic": _any_winner,
    "normal": _best_for_this_hit,
    **{
        level: partial(_by_instinct, level)
        for level in ("careful", "daring", "tricky", "devious", "seasoned")
    },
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
