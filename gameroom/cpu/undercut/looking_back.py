"""Looking back at a game: the winning chances, and the picks that cost the most."""

from __future__ import annotations

from dataclasses import dataclass

from gameroom.rules.undercut import PICKS, View

from .equilibrium import analyse
from .habits import Habit, find_habit
from .matrix_game import row_payoffs
from .position import final_result, position_after

_MOST_MISTAKES = 2
_LEAST_LOSS = 0.02


@dataclass(frozen=True)
class Loss:
    """In `round`, counted from 1, the winning chance fell from `before` to `after`.

    `best` is the pick that best play makes most often there.
    """

    round: int
    pick: int
    other_pick: int
    best: int
    before: float
    after: float


@dataclass(frozen=True)
class Review:
    """A mistake is judged against the opponent's equilibrium mix, so it could have been known.

    The largest comes first. `luck` is the sound pick that lost most to the pick that it met.
    """

    mistakes: tuple[Loss, ...]
    luck: Loss | None
    habit: Habit | None
    exact: bool


def winning_chances(view: View) -> list[float]:
    """Seat 0's result under best play (win 1, tie 0.5): before round 1, and after each round."""
    chances = []
    for played in range(len(view.rounds) + 1):
        position = position_after(view, played, 0)
        result = final_result(position.need, position.other_need)
        chances.append(analyse(position).value if result is None else result)
    return chances


def review(view: View, seat: int) -> Review:
    analyses = [analyse(position_after(view, index, seat)) for index in range(len(view.rounds))]
    mistakes, unlucky = [], []
    for number, (past, analysis) in enumerate(zip(view.rounds, analyses), 1):
        pick, other = past.picks[seat], past.picks[1 - seat]
        # Every pick of the equilibrium mix does equally well, so name its likeliest.
        best = max(PICKS, key=lambda each: analysis.mix[each - 1])
        expected = row_payoffs(analysis.matrix, analysis.other_mix)[pick - 1]
        is_mistake = analysis.value - expected >= _LEAST_LOSS
        after = expected if is_mistake else analysis.matrix[pick - 1][other - 1]
        loss = Loss(number, pick, other, best, analysis.value, abs(round(after, 4)))
        if is_mistake:
            mistakes.append(loss)
        elif _size(loss) >= _LEAST_LOSS:
            unlucky.append(loss)
    return Review(
        tuple(sorted(mistakes, key=_size, reverse=True)[:_MOST_MISTAKES]),
        max(unlucky, key=_size, default=None),
        find_habit(view, seat, [analysis.mix for analysis in analyses]),
        all(analysis.exact for analysis in analyses),
    )


def _size(loss: Loss) -> float:
    return loss.before - loss.after
