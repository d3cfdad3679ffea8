"""The three levels, behind one call."""

from __future__ import annotations

from random import Random
from time import monotonic
from typing import Callable

from ...rules.leviathan import Move, View
from ...rules.leviathan.deal import Deal
from ...rules.leviathan.formations import streak_bonus
from ...rules.leviathan.legality import check_turn
from ...rules.leviathan.previews import beats_lead
from .guess import Guesser
from .search import search

LEVELS = ("easy", "normal", "hard")
DEFAULT_LEVEL = "hard"
# Playouts for a move: the repeatable count at which strength is measured, and that of live play.
SEEDED_ITERATIONS = 200
LIVE_ITERATIONS = 1200
LONGEST_THOUGHT = 0.8


def choose_move(
    view: View,
    level: str,
    rng: Random,
    *,
    iterations: int | None = None,
    keep_going: Callable[[], bool] | None = None,
) -> Move:
    """A legal move for the view's seat, whose turn it must be.

    With `iterations` the move depends only on the view and on `rng`; without, the search also
    stops by the clock, within a second. It asks `keep_going` before each playout, and ends with
    the best move so far once that is false.
    """
    if level not in LEVELS:
        raise ValueError(f"the level must be one of: {', '.join(LEVELS)}")
    check_turn(view)
    if level == "easy":
        return Move(rng.choice(view.hand))
    if level == "normal":
        return greedy_move(Guesser(view, rng).guess(), rng)
    deadline = monotonic() + LONGEST_THOUGHT

    def may_go_on() -> bool:
        in_time = iterations is not None or monotonic() < deadline
        return in_time and (keep_going is None or keep_going())

    # The system's random source is slow, so it only seeds the search.
    quick = Random(rng.getrandbits(128))
    return search(view, quick, LIVE_ITERATIONS if iterations is None else iterations, may_go_on)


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
