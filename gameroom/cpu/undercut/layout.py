"""Which positions a table holds, and in what order."""

from __future__ import annotations

from gameroom.rules.undercut import DEFAULT_GOALS, MAX_GOAL, PICKS, pick_value

from .position import NO_RUN, Position, Run, run_that_counts, streak_matters

SIZES = {**DEFAULT_GOALS, "undercut": MAX_GOAL}


def longest_streak(variant: str, run: Run, need: int, other_need: int) -> int:
    """Return a bound on how long `run` can grow while the game goes on.

    Somebody scores the value of every pick, and nobody can undercut a 1.
    """
    rooms = [need - 1] if run.pick == 1 else [need - 1, other_need - 1]
    streak, scored = run.streak, 0
    while True:
        value = pick_value(variant, run.pick, streak + 1)
        scored += value
        if value > max(rooms) or scored > sum(rooms):
            return streak
        streak += 1


class Layout:
    """A table is a square of needs, from 1 to `size`, for each pair of runs.

    Swapping the sides turns a value v into 1 - v, so only one order of each pair is kept.
    """

    def __init__(self, variant: str, size: int) -> None:
        self.variant = variant
        self.size = size
        self._longest = {
            pick: max(1, longest_streak(variant, Run(pick, 0), size, size))
            for pick in PICKS
            if streak_matters(variant, pick)
        }
        self.runs = [NO_RUN] if len(self._longest) < len(PICKS) else []
        for pick, longest in self._longest.items():
            self.runs += [Run(pick, streak) for streak in range(1, longest + 1)]
        self._numbers = {run: number for number, run in enumerate(self.runs)}
        self.pairs = [(high, low) for high in range(len(self.runs)) for low in range(high + 1)]

    def steps(self, run: Run) -> list[tuple[int, int]]:
        """List each pick's value after `run`, with the number of the nearest run in the table."""
        steps = []
        for pick in PICKS:
            streak = run.after(pick).streak
            kept = run_that_counts(self.variant, pick, min(streak, self._longest.get(pick, 1)))
            steps.append((pick_value(self.variant, pick, streak), self._numbers[kept]))
        return steps

    def covers(self, position: Position) -> bool:
        """Whether every position that can follow this one is in the table."""
        _, need, other_need, run, other_run = position
        return (
            max(need, other_need) <= self.size
            and self._stays_inside(run, need, other_need)
            and self._stays_inside(other_run, other_need, need)
        )

    def _stays_inside(self, run: Run, need: int, other_need: int) -> bool:
        if run.pick not in self._longest:
            return True
        longest = longest_streak(self.variant, run, need, other_need)
        return longest <= max(self._longest[run.pick], run.streak)
