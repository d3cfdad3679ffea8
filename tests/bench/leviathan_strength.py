"""How strong the hard Leviathan player is, how fair each variant, and whether a rote line wins."""

import argparse
import time
from random import Random

from gameroom.cpu.leviathan import SEEDED_ITERATIONS
from gameroom.rules import leviathan as lv

from .leviathan_opponents import ROTE_LINES, level, trial
from .tournament import mean_score, print_table, result_for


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


def outcome_of(players, variant, seed):
    chance, rng = lv.RandomChance(Random(f"deal {seed}")), Random(f"play {seed}")
    match = lv.new_match(lv.Settings.for_variant(variant), chance)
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


def by_variant(player, opponent, games, seed):
    """The cells of a row: all games, the score over all of them, and that in each variant."""
    share = games // len(lv.VARIANTS)
    each = [list(results(player, opponent, variant, share, seed)) for variant in lv.VARIANTS]
    whole = mean_score(result for variant in each for result in variant)
    return whole.games, whole, *(f"{mean_score(variant).mean:.2f}" for variant in each)


def strength(hard, options):
    rows = []
    opponents = {"easy": level("easy", None), "normal": level("normal", None), "trial": trial}
    for name, opponent in opponents.items():
        ours, theirs = Timed(hard), Timed(opponent)
        rows.append((name, *by_variant(ours, theirs, options.games, options.seed), ours, theirs))
    print_table(("hard against", "games", "score", *lv.VARIANTS, "hard, ms", "other, ms"), rows)


def fairness(hard, options):
    rows = []
    for variant in lv.VARIANTS:
        seeds = (f"{options.seed} fairness {variant} {game}" for game in range(options.games))
        score = mean_score(result_for(0, outcome_of((hard, hard), variant, s)) for s in seeds)
        rows.append((variant, score.games, score))
    print_table(("hard against hard", "games", "seat 0's score"), rows)


def rote(hard, options):
    rows = []
    for name, line in ROTE_LINES.items():
        for opponent, player, games in (
            ("normal", level("normal", None), options.games * 5),
            ("hard", hard, options.games // 2),
        ):
            rows.append((name, opponent, *by_variant(line, player, games, options.seed)))
    print_table(("rote line", "against", "games", "score", *lv.VARIANTS), rows)


PARTS = {"strength": strength, "fairness": fairness, "rote": rote}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="print one of the three tables")
    parser.add_argument("--games", type=int, default=200, help="for each row; a multiple of 20")
    parser.add_argument("--iterations", type=int, default=SEEDED_ITERATIONS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 20 or options.games % 20:
        parser.error("--games must be a multiple of 20, so that every deal has both seatings")
    print(f"hard makes {options.iterations} playouts a move.\n")
    for name, part in PARTS.items():
        if options.only in (None, name):
            part(level("hard", options.iterations), options)


if __name__ == "__main__":
    main()
