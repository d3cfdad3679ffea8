"""How well `lvreview` judges: python -m tests.bench.leviathan_review

Exits 1 if it misses too many planted blunders, or finds fault with `hard` too often.
"""

import argparse
import time
from itertools import count, islice, tee
from random import Random
from statistics import median

from gameroom.cpu.leviathan import explain, review
from gameroom.cpu.leviathan.fairness import FAIR_HEAD_STARTS
from gameroom.rules import leviathan as lv

from .leviathan_opponents import level
from .tournament import mean_score, print_table

LEAST_FOUND, MOST_FAULTED = 0.8, 0.1
BLUNDER_POINTS = 5


def blunders(view):
    """Plain answers that lose the hit, and with it BLUNDER_POINTS that a plain winner would not.

    The rules alone decide this, so the review's search has no say in what it is tested on.
    """
    plain = [explain(view, lv.Move(character)) for character in dict.fromkeys(view.hand)]
    best = max((each.points_if_won + each.denies for each in plain if each.wins), default=0)
    losers = (each for each in plain if each.wins is False)
    return [each.move for each in losers if best - each.points_if_lost >= BLUNDER_POINTS]


def played_on(match, rng):
    """Each position from this one to the end, with `hard` in both seats."""
    positions, player, chance = [match], level("hard"), lv.RandomChance(rng)
    while match.awaited:
        match, _ = match.play(player(match.view(*match.awaited), rng), chance)
        positions.append(match)
    return positions


def hard_games(seed):
    """The variants take turns."""
    for number in count():
        variant, rng = lv.VARIANTS[number % len(lv.VARIANTS)], Random(f"{seed} {number}")
        settings = lv.Settings.for_variant(variant, head_start=FAIR_HEAD_STARTS[variant])
        yield played_on(lv.new_match(settings, lv.RandomChance(rng)), rng)


def with_blunders(games, rng):
    """Each game that allows a blunder, played on from a random one; with its seat and place."""
    for positions in games:
        views = [(match, match.view(*match.awaited)) for match in positions[:-1]]
        if chances := [(match, view) for match, view in views if blunders(view)]:
            match, view = rng.choice(chances)
            match, _ = match.play(rng.choice(blunders(view)), lv.RandomChance(rng))
            yield played_on(match, rng)[-1], view.seat, len(view.snake)


def reviewed(games):
    """For each game: the places of the moves that are named, of the blunder, and the seconds."""
    for match, seat, planted in games:
        start = time.process_time()
        named = [len(mistake.view.snake) for mistake in review(match, seat, "hard").mistakes]
        yield named, planted, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    games, seed = options.games, options.seed
    to_spoil, whole = tee(hard_games(seed))
    spoilt = list(reviewed(islice(with_blunders(to_spoil, Random(seed)), games)))
    clean = list(reviewed((next(whole)[-1], number % 2, None) for number in range(games)))
    found = mean_score(planted in named for named, planted, _ in spoilt)
    faulted = mean_score(bool(named) for named, _, _ in clean)
    rows = [("names the planted blunder", found), ("finds a mistake by `hard`", faulted)]
    print_table((f"the review, in {games} games", "share"), rows)
    seconds = [each for _, _, each in spoilt + clean]
    print(f"A review takes {median(seconds):.1f} s at the median, and {max(seconds):.1f} at most.")
    if found.mean < LEAST_FOUND or faulted.mean > MOST_FAULTED:
        raise SystemExit("Out of range.")


if __name__ == "__main__":
    main()
