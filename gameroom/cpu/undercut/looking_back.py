"""Looking back at a game: the winning chances, and the picks that cost the most."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gameroom.rules.undercut import PICKS, View

from .equilibrium import analyse
from .habits import Habit, find_habit
from .matrix_game import row_payoffs
from .position import final_result, position_after

_MOST_LISTED = 3
_LEAST_LOSS = 0.005  # anything less would be shown as 0%


@dataclass(frozen=True)
class Loss:
    """In `round`, counted from 1, `pick` had `amount` less winning chance than `better`."""

    round: int
    pick: int
    better: int
    amount: float
    other_pick: int


@dataclass(frozen=True)
class Review:
    """Both lists hold up to three losses, the largest first.

    A mistake is judged against the opponent's equilibrium mix, so it could have been known at the
    time. Hindsight is judged against the pick that the opponent really made, so it may be luck.
    """

    mistakes: tuple[Loss, ...]
    hindsight: tuple[Loss, ...]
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
    mistakes, hindsight = [], []
    for number, (past, analysis) in enumerate(zip(view.rounds, analyses), 1):
        picks = past.picks[seat], past.picks[1 - seat]
        against_mix = row_payoffs(analysis.matrix, analysis.other_mix)
        # Every pick of the equilibrium mix does equally well, so name its likeliest.
        likeliest = max(PICKS, key=lambda pick: analysis.mix[pick - 1])
        mistakes.append(_loss(number, picks, likeliest, against_mix))
        against_pick = [row[picks[1] - 1] for row in analysis.matrix]
        best = against_pick.index(max(against_pick)) + 1
        hindsight.append(_loss(number, picks, best, against_pick))
    return Review(
        _largest(mistakes),
        _largest(hindsight),
        find_habit(view, seat, [analysis.mix for analysis in analyses]),
        all(analysis.exact for analysis in analyses),
    )


def _loss(number: int, picks: tuple[int, int], better: int, payoffs: Sequence[float]) -> Loss:
    amount = min(1.0, round(payoffs[better - 1] - payoffs[picks[0] - 1], 4))
    return Loss(number, picks[0], better, amount, picks[1])


def _largest(losses: list[Loss]) -> tuple[Loss, ...]:
    real = [loss for loss in losses if loss.amount >= _LEAST_LOSS]
    return tuple(sorted(real, key=lambda loss: -loss.amount)[:_MOST_LISTED])
