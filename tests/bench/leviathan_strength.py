"""How the Leviathan computer scores: python -m tests.bench.leviathan_strength

Exits 1 if a rung of the ladder is out of its range, or a head start is clearly unfair to `hard`.
"""

import argparse
import time
from random import Random

from gameroom.cpu.leviathan import LEVELS
from gameroom.cpu.leviathan.levels import FAIR_HEAD_STARTS, PLAYOUTS
from gameroom.rules import leviathan as lv

from .leviathan_opponents import ROTE_LINES, level, trial
from .tournament import mean_score, paired_score, print_table, result_for

RUNG = 0.6, 0.9
FAIR = 0.45, 0.55


class Timed:
    def __init__(self, player):
        self.player, self.seconds, self.moves = player, 0.0, 0

    def __call__(self, view, rng):
        start = time.process_time()
        move = self.player(view, rng)
        self.seconds += time.process_time() - start
        self.moves += 1
        return move

    def __str__(self):
        return f"{1000 * self.seconds / self.moves:.1f}"


def outcome_of(players, variant, seed, head_start=None):
    """By default with the head start that a table would give."""
    head_start = FAIR_HEAD_STARTS[variant] if head_start is None else head_start
    chance, rng = lv.RandomChance(Random(f"deal {seed}")), Random(f"play {seed}")
    match = lv.new_match(lv.Settings.for_variant(variant, head_start=head_start), chance)
    while match.awaited:
        (seat,) = match.awaited
        match, _ = match.play(players[seat](match.view(seat), rng), chance)
    return match.outcome


def results(player, opponent, variant, games, seed):
    """Each deal is played twice, with the seats swapped."""
    for game in range(games):
        seat = game % 2
        players = (opponent, player) if seat else (player, opponent)
        yield result_for(seat, outcome_of(players, variant, f"{seed} {variant} {game // 2}"))


def duels(heading, pairs, options):
    """Prints a row for each (name, player, opponent), and returns the scores by name."""
    rows, scores = [], {}
    share = options.games // len(lv.VARIANTS)
    for name, *players in pairs:
        timed = [Timed(player) for player in players]
        each = [list(results(*timed, variant, share, options.seed)) for variant in lv.VARIANTS]
        scores[name] = paired_score([result for variant in each for result in variant])
        means = (f"{mean_score(variant).mean:.2f}" for variant in each)
        rows.append((name, options.games, scores[name], *means, *timed))
    print_table((heading, "games", "score", *lv.VARIANTS, "ms a move", "the other's"), rows)
    return scores


def ladder(options):
    pairs = [(name, level(name), level(below)) for below, name in zip(LEVELS, LEVELS[1:])]
    pairs = [pair for pair in pairs if pair[0] in options.levels]
    scores = duels("against the level below", pairs, options)
    return [name for name, score in scores.items() if not RUNG[0] <= score.mean <= RUNG[1]]


def fairness(options):
    def first_leader(name, variant, head_start):
        players = [level(name)] * 2
        seeds = (f"{options.seed} fairness {variant} {game}" for game in range(options.games))
        return mean_score(result_for(0, outcome_of(players, variant, s, head_start)) for s in seeds)

    rows, unfair = [], []
    for variant in options.variants:
        points = FAIR_HEAD_STARTS[variant] if options.head_start is None else options.head_start
        scores = {name: first_leader(name, variant, points) for name in options.levels}
        rows.append((variant, points, options.games, *scores.values()))
        hard = scores.get("hard")
        # A first leader who is ahead with no head start cannot be given less.
        if hard and (hard.high < FAIR[0] or (points and hard.low > FAIR[1])):
            unfair.append(variant)
    print_table(("first leader's score", "head start", "games", *options.levels), rows)
    return unfair


def playouts(options):
    pairs = [(count, level("hard", count), level("hard")) for count in options.playouts]
    duels(f"playouts, against {PLAYOUTS}", pairs, options)


def rivals(options):
    pairs = [(name, level("hard"), rival) for name, rival in {**ROTE_LINES, "trial": trial}.items()]
    duels("hard against", pairs, options)


PARTS = {"ladder": ladder, "fairness": fairness, "playouts": playouts, "rivals": rivals}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="print one of the tables")
    parser.add_argument("--games", type=int, default=1000, help="for each row; a multiple of 10")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS, help="to measure")
    parser.add_argument(
        "--variants", nargs="+", choices=lv.VARIANTS, default=lv.VARIANTS, help="for fairness"
    )
    parser.add_argument("--head-start", type=int, help="for fairness, in place of each variant's")
    parser.add_argument("--playouts", type=int, nargs="+", default=[50, 1200], help="to compare")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 10 or options.games % 10:
        parser.error("--games must be a multiple of 10, so that every deal has both seatings")
    parts = [PARTS[options.only]] if options.only else PARTS.values()
    if missed := [name for part in parts for name in part(options) or ()]:
        raise SystemExit(f"Out of range: {', '.join(missed)}")


if __name__ == "__main__":
    main()
