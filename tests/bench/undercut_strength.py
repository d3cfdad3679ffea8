"""How the Undercut computer scores: python -m tests.bench.undercut_strength

Exits 1 if `hard` misses a floor in plain undercut.
"""

import argparse
from random import Random

from gameroom.cpu.undercut import review
from gameroom.rules.undercut import VARIANTS, new_game

from .tournament import mean_score, print_table
from .undercut_opponents import (
    OTHERS,
    REQUIRED,
    by_last_round,
    copy_your_last,
    level,
    mind_reader,
    pattern,
    play,
    score,
    sloppy,
    uniform,
)

BEYOND_THE_TABLES = [
    ("flaunt1", 100),
    ("flaunt1", 1000),
    ("flaunt2", 1000),
    ("flaunt3", 100),
    ("flaunt3", 1000),
]


def floors(games, seed):
    """Returns the opponents against whom `hard` missed its floor."""
    print(f"`hard`, {games:,} games a cell\n")
    rows, missed = [], []
    for name, (opponent, floor) in REQUIRED.items():
        scores = {
            variant: score("hard", opponent, games, variant, seed=seed) for variant in VARIANTS
        }
        rows.append([name, floor, *scores.values()])
        if scores["undercut"].mean < floor:
            missed.append(name)
    print_table(["opponent", "floor in undercut", *VARIANTS], rows)
    return missed


def other_habits(games, seed):
    print(f"`hard` against other habits, {games:,} games a cell\n")
    rows = [
        [name, *(score("hard", opponent, games, variant, seed=seed) for variant in VARIANTS)]
        for name, opponent in OTHERS.items()
    ]
    print_table(["opponent", *VARIANTS], rows)


def other_levels(games, seed):
    print(f"The levels, {games:,} games a cell\n")
    pairs = [
        ("normal", "easy", level("easy")),
        ("hard", "normal", level("normal")),
        ("perfect", "uniform picks", uniform),
        ("perfect", "knows the mix", mind_reader),
        ("easy", "uniform picks", uniform),
        ("easy", "knows the mix", mind_reader),
    ]
    rows = [
        [ours, name, *(score(ours, opponent, games, variant, seed=seed) for variant in VARIANTS)]
        for ours, name, opponent in pairs
    ]
    print_table(["level", "opponent", *VARIANTS], rows)


def beyond_the_tables(games, seed):
    print(f"Goals beyond the tables, {games:,} games a cell\n")
    opponents = {
        "uniform picks": uniform,
        "always 1": pattern(1),
        "1s, but 4 after your 5": by_last_round(lambda own, other: 4 if other == 5 else 1),
    }
    rows = [
        [variant, goal, ours]
        + [score(ours, opponent, games, variant, goal, seed) for opponent in opponents.values()]
        for variant, goal in BEYOND_THE_TABLES
        for ours in ("hard", "perfect")
    ]
    print_table(["variant", "goal", "level", *opponents], rows)


def habits_reported(games, seed):
    print(f"Reviews that name a habit, {games:,} games of undercut against `perfect` a row\n")
    players = {
        "perfect": level("perfect"),
        "uniform picks": uniform,
        "copy your last": copy_your_last,
        "copy your last, 30% random": sloppy(copy_your_last, 0.3),
    }
    rows = []
    for name, player in players.items():
        rng = Random(seed)
        played = (play("perfect", player, new_game().public, 0, rng) for _ in range(games))
        rows.append([name, mean_score(bool(review(view, 1).habit) for view in played)])
    print_table(["player", "share of reviews"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=10_000, help="a cell of the first table; the rest play fewer"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 50:
        parser.error("--games must be 50 or more.")
    missed = floors(options.games, options.seed)
    other_habits(options.games // 5, options.seed)
    other_levels(options.games // 5, options.seed)
    beyond_the_tables(options.games // 50, options.seed)
    habits_reported(options.games // 5, options.seed)
    if missed:
        raise SystemExit(f"Below the floor against: {', '.join(missed)}")


if __name__ == "__main__":
    main()
