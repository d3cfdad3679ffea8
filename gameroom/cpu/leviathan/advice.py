"""A hint: the best move, set against those that a newcomer would think of first."""

from __future__ import annotations

from random import Random
from statistics import fmean
from typing import Callable, NamedTuple

from ...rules.leviathan import BEATS, Move, Preview, View, preview
from ...rules.leviathan.pieces import NUMBERS
from ...rules.leviathan.previews import unseen_kinds
from .learners import as_learnt, liked_moves
from .levels import PLAYOUTS
from .odds import odds_of
from .reasons import Contrast, Trials
from .search import search

_RIVALS = 4
_DEALS = 160
# Moves that are closer than this, in points and in worth, are about as good as each other.
_CLOSE = 1.0
# A challenge with worse odds is not offered as a way to take the hit.
_FAIR_ODDS = 0.4


class Advice(NamedTuple):
    """`equals` are about as good as `move`, and `contrast` is with the most obvious worse move.

    `unlearnt` would take the hit that `move` gives up, with a piece that the level does not know.
    """

    move: Move
    equals: list[Move]
    contrast: Contrast | None
    unlearnt: Move | None


def advise(view: View, level: str, rng: Random, keep_going: Callable[[], bool]) -> Advice:
    """The search's move among the pieces of `level`, unless an obvious move proves better."""
    learnt, quick = as_learnt(view, level), Random(rng.getrandbits(128))
    chosen = search(learnt, quick, PLAYOUTS, keep_going)
    plain, rescues = obvious_moves(view)[:_RIVALS], ways_to_win(learnt)[:1]
    trials = Trials(learnt, (chosen, *rescues, *plain), level, quick)
    trials.run(_DEALS, keep_going)
    best = max(trials.worths, key=lambda move: (fmean(trials.worths[move]), not move.piece))
    rivals, unlearnt = plain, None
    if odds_of(view, best) == odds_of(view, plain[0]) == 0:
        rivals = [*rescues, *plain]
        unlearnt = None if rescues else next(iter(ways_to_win(view)), None)
    equals: list[Move] = []
    for rival in (each for each in rivals if each != best):
        if max(map(fmean, trials.gaps(best, rival))) >= _CLOSE:
            return Advice(best, equals, trials.contrast(best, rival), unlearnt)
        equals.append(rival)
    return Advice(best, equals, None, unlearnt)


def obvious_moves(view: View) -> list[Move]:
    """The characters alone: first those that win, then those that score, then the hard to beat."""
    unseen = unseen_kinds(view)

    def appeal(each: Preview) -> tuple[bool, int, float]:
        kind, number, _ = each.character
        hunters = sum(count for other, count in unseen.items() if kind in BEATS[other])
        risk = hunters + unseen[kind] * (1 - number / max(NUMBERS))
        points = each.points_if_lost if each.wins is False else each.points_if_won
        return bool(each.wins), points, -risk if each.wins is None else -number

    ranked = sorted(preview(view), key=appeal, reverse=True)
    return list(dict.fromkeys(Move(each.character) for each in ranked))


def ways_to_win(view: View) -> list[Move]:
    """Answers that take the hit only by a piece or mon, and score more than any that needs none."""
    most = max((each.points_if_won for each in preview(view) if each.wins), default=-1)
    losers = (each for each in preview(view) if each.wins is False)
    in_need = {each.character for each in losers if each.points_if_won > most}
    likely = (move for move in liked_moves(view) if (odds_of(view, move) or 0) >= _FAIR_ODDS)
    return [move for move in likely if move.character in in_need]
