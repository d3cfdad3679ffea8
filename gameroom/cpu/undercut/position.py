"""A position as the solver sees it: from one side, with the goal and the history left out."""

from __future__ import annotations

from typing import NamedTuple

from gameroom.rules.undercut import View


class Run(NamedTuple):
    """A player's last pick, and how many times in a row it has been picked."""

    pick: int
    streak: int

    def after(self, pick: int) -> Run:
        return Run(pick, self.streak + 1 if pick == self.pick else 1)


NO_RUN = Run(0, 0)


class Position(NamedTuple):
    """A position from one side. A need is the points that a side lacks to reach the goal."""

    variant: str
    need: int
    other_need: int
    run: Run = NO_RUN
    other_run: Run = NO_RUN


def streak_matters(variant: str, pick: int) -> bool:
    return variant != "undercut" and (variant, pick) != ("flaunt2", 1)


def run_that_counts(variant: str, pick: int, streak: int) -> Run:
    """Return the run, or NO_RUN if it changes no value, which keeps the tables small."""
    return Run(pick, streak) if pick and streak_matters(variant, pick) else NO_RUN


def position_after(view: View, rounds: int, seat: int) -> Position:
    """Return the position of `seat` after the first `rounds` rounds."""
    if not rounds:
        return Position(view.variant, view.goal, view.goal)
    last, other = view.rounds[rounds - 1], 1 - seat
    return Position(
        view.variant,
        view.goal - last.scores[seat],
        view.goal - last.scores[other],
        run_that_counts(view.variant, last.picks[seat], last.streaks[seat]),
        run_that_counts(view.variant, last.picks[other], last.streaks[other]),
    )


def final_result(need: int, other_need: int) -> float | None:
    """Return 1 for a win, 0.5 for a tie, 0 for a loss, and None while the game goes on."""
    if need > 0 and other_need > 0:
        return None
    return 0.5 if need == other_need else float(need < other_need)
