"""The best score of any fixed pick or short cycle: python -m tests.bench.undercut_cycles

Exits 1 if one scores above 0.55 against `hard` or `perfect`.
"""

import argparse
import math
from itertools import product
from operator import mul
from random import Random
from statistics import fmean

from gameroom.cpu.undercut import advise
from gameroom.cpu.undercut.equilibrium import analyse
from gameroom.cpu.undercut.position import position_after
from gameroom.rules.undercut import MAX_GOAL, PICKS, VARIANTS, View

from .tournament import print_table, result_for

CEILING = 0.55
GOALS = (
    *(1, 3, 6, 8, 10, 12, 15, 20, 25, 30, 40, 41, 43, 45, 47, 50, 60),
    *(100, 200, 201, 220, 250, 500, 1000),
)
FEWEST_GAMES, MOST_GAMES = 6, 768


def cycles(longest):
    """Every sequence of picks that is not a shorter one repeated."""
    return [
        cycle
        for length in range(1, longest + 1)
        for cycle in product(PICKS, repeat=length)
        if all(cycle != cycle[turn:] + cycle[:turn] for turn in range(1, length))
    ]


def result_less_luck(cycle, level, view, rng):
    """The cycle's result in one game, less the luck of the computer's draws in solved positions.

    That luck is 0 on average, so the mean is the cycle's score, and it settles in far fewer games.
    """
    luck = 0.0
    while not view.outcome:
        advice, pick = advise(view, 0, level, rng), cycle[len(view.rounds) % len(cycle)]
        if advice.exact:
            matrix = analyse(position_after(view, len(view.rounds), 0)).matrix
            values = [row[pick - 1] for row in matrix]
            luck += sum(map(mul, values, advice.mix)) - values[advice.move - 1]
        view = view.after(advice.move, pick)
    return result_for(1, view.outcome) - luck


def cycle_score(cycle, level, start, rng):
    """Doubles the games until the score is three standard errors below the ceiling."""
    results = []
    while len(results) < MOST_GAMES:
        more = len(results) or FEWEST_GAMES
        results += [result_less_luck(cycle, level, start, rng) for _ in range(more)]
        mean = fmean(results)
        # The quarter keeps a few games that happen to agree from settling it.
        squares = 0.25 + sum((result - mean) ** 2 for result in results)
        if mean + 3 * math.sqrt(squares) / len(results) < CEILING:
            break
    return mean


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--goals", type=int, nargs="+", default=GOALS)
    parser.add_argument("--longest", type=int, default=3, help="the longest cycle")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.longest < 1 or not all(1 <= goal <= MAX_GOAL for goal in options.goals):
        parser.error(f"--longest must be 1 or more, and a goal from 1 to {MAX_GOAL}")
    rng, tried, scores = Random(options.seed), cycles(options.longest), []

    def cell(level, start):
        if level == "perfect" and advise(start, 0, level, rng).exact:
            return "solved"
        score, cycle = max((cycle_score(cycle, level, start, rng), cycle) for cycle in tried)
        scores.append(score)
        return f"{score:.3f} ({' '.join(map(str, cycle))})"

    for level in ("hard", "perfect"):
        print(f"The best of {len(tried)} cycles against `{level}`\n")
        rows = [
            (goal, *(cell(level, View(variant, goal)) for variant in VARIANTS))
            for goal in options.goals
        ]
        print_table(("goal", *VARIANTS), rows)
    if max(scores) > CEILING:
        raise SystemExit(f"A cycle scores {max(scores):.3f}.")


if __name__ == "__main__":
    main()
