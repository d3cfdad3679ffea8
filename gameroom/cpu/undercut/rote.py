"""Play by rote: an opponent who repeats a short cycle of picks, or picks nothing but 1s."""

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


class Answer(NamedTuple):
    """`pick` beats the `expected` one, whose rote has been borne out `proofs` times."""

    pick: int
    expected: int
    proofs: int

    @property
    def chance(self) -> float:
        """That the rote goes on, by Laplace's rule of succession."""
        return (self.proofs + 1) / (self.proofs + 2)


def cycle_picks(picks: Sequence[int]) -> set[int]:
    """What a short cycle that began with `picks` could pick next."""
    if len(picks) < LONGEST_CYCLE:
        return set(PICKS)
    return {picks[-length] for length in _cycle_lengths(picks)}


def _cycle_lengths(picks: Sequence[int]) -> list[int]:
    return [length for length in range(1, LONGEST_CYCLE + 1) if picks[length:] == picks[:-length]]


def answer_to_rote(view: View, seat: int, analysis: Analysis) -> Answer | None:
    """For positions beyond the tables, where a rote can repeat a small error of the estimate."""
    return _chase(view, seat) or _answer_to_cycle(view, seat, analysis)


def _answer_to_cycle(view: View, seat: int, analysis: Analysis) -> Answer | None:
    picks = [past.picks[1 - seat] for past in view.rounds]
    length = min(_cycle_lengths(picks), default=len(picks))
    if len(picks) - length < _PROOFS:
        return None
    expected = picks[-length]
    best = max(PICKS, key=lambda pick: analysis.matrix[pick - 1][expected - 1])
    return Answer(best, expected, len(picks) - length)


def _chase(view: View, seat: int) -> Answer | None:
    """Nobody can undercut a streak of 1s, so only a streak of one's own can overtake it."""
    position = position_after(view, len(view.rounds), seat)
    if position.other_run.pick != 1:
        return None
    margin, best = max((chase_margin(position, pick), pick) for pick in PICKS if pick != 2)
    if margin >= 0 and (_is_last_call(position, best) or _is_longest_yet(view, 1 - seat)):
        return Answer(best, 1, position.other_run.streak - 1)
    return None


def _is_last_call(position: Position, pick: int) -> bool:
    """Whether a chase that began a round from now would come too late."""
    variant, need, other_need, _, ones = position
    ones = ones.after(1)
    later = Position(variant, need - pick, other_need - ones.streak, NO_RUN, ones)
    return min(later.need, later.other_need) <= 0 or chase_margin(later, PICKS[-1]) < 0


def _is_longest_yet(view: View, seat: int) -> bool:
    """A streak of 1s no longer than one that the seat has given up before may be bait."""
    *earlier, now = (past.streaks[seat] for past in view.rounds if past.picks[seat] == 1)
    return now > max((_PROOFS, *earlier))
