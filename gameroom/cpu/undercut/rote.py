"""Answers play by rote: an opponent who repeats a short cycle of picks, or picks nothing but 1s."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gameroom.rules.undercut import PICKS, View

from .beyond import chase_margin
from .equilibrium import Analysis
from .position import NO_RUN, Position, position_after

LONGEST_CYCLE = 5
# A cycle, or a streak of 1s, is believed once this many picks have borne it out.
_PROOFS = 2


class Read(NamedTuple):
    """The opponent's likeliest next pick, and its chance."""

    pick: int
    chance: float


def cycle_picks(picks: Sequence[int]) -> set[int]:
    """Return what a short cycle that began with `picks` could pick next."""
    if len(picks) < LONGEST_CYCLE:
        return set(PICKS)
    return {picks[-length] for length in _cycle_lengths(picks)}


def _cycle_lengths(picks: Sequence[int]) -> list[int]:
    return [length for length in range(1, LONGEST_CYCLE + 1) if picks[length:] == picks[:-length]]


def answer_to_rote(view: View, seat: int, analysis: Analysis) -> tuple[int, Read] | None:
    """Return the pick that beats a rote, if the opponent plays one, and what is expected of it.

    This is for positions beyond the tables, where a rote can repeat a small error of the estimate.
    """
    return _chase(view, seat) or _answer_to_cycle(view, seat, analysis)


def _read(expected: int, proofs: int) -> Read:
    """Expect a rote to go on with the chance that Laplace's rule of succession gives."""
    return Read(expected, (proofs + 1) / (proofs + 2))


def _answer_to_cycle(view: View, seat: int, analysis: Analysis) -> tuple[int, Read] | None:
    picks = [past.picks[1 - seat] for past in view.rounds]
    length = min(_cycle_lengths(picks), default=len(picks))
    if len(picks) - length < _PROOFS:
        return None
    expected = picks[-length]
    best = max(PICKS, key=lambda pick: analysis.matrix[pick - 1][expected - 1])
    return best, _read(expected, len(picks) - length)


def _chase(view: View, seat: int) -> tuple[int, Read] | None:
    """Race a streak of 1s, which nobody can undercut, with a streak of one's own."""
    position = position_after(view, len(view.rounds), seat)
    if position.other_run.pick != 1:
        return None
    margin, best = max((chase_margin(position, pick), pick) for pick in PICKS if pick != 2)
    if margin >= 0 and (_is_last_call(position, best) or _is_longest_yet(view, 1 - seat)):
        return best, _read(1, position.other_run.streak - 1)
    return None


def _is_last_call(position: Position, pick: int) -> bool:
    """Whether a chase that began a round from now would come too late."""
    variant, need, other_need, _, ones = position
    ones = ones.after(1)
    later = Position(variant, need - pick, other_need - ones.streak, NO_RUN, ones)
    return min(later.need, later.other_need) <= 0 or chase_margin(later, PICKS[-1]) < 0


def _is_longest_yet(view: View, seat: int) -> bool:
    """Whether the seat's streak of 1s is its longest. One like those it gave up may be bait."""
    *earlier, now = (past.streaks[seat] for past in view.rounds if past.picks[seat] == 1)
    return now > max((_PROOFS, *earlier))
