"""How well `lvreview` judges: python -m tests.bench.leviathan_review

Exits 1 if it misses too many planted blunders, or finds fault with `hard` too often.
"""

import argparse
import time
from itertools import chain, count, islice, tee
from random import Random
from statistics import median

from gameroom.cpu.leviathan.levels import FAIR_HEAD_STARTS
from gameroom.cpu.leviathan.looking_back import review
from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.formations import streak_bonus

from .leviathan_opponents import level
from .tournament import mean_score, print_table

LEAST_FOUND, MOST_FAULTED = 0.8, 0.1
BLUNDER_POINTS = 5


def blunders(view):
    """Plain answers that lose the hit, and with it BLUNDER_POINTS that a plain winner would not.

    The rules alone decide this, so the review's search has no say in what it is tested on.
    """
    if not view.lead:
        return []
    plain = dict.fromkeys(lv.preview(view))
    best = max((each.points_if_won + denied(view) for each in plain if each.wins), default=0)
    losers = (each for each in plain if each.wins is False)
    return [
        lv.Move(each.character) for each in losers if best - each.points_if_lost >= BLUNDER_POINTS
    ]


def denied(view):
    """What taking the hit keeps from the owner of the lead."""
    shape, run = (each.points if each else 0 for each in (view.lead.formation, view.lead.run))
    return streak_bonus(view.streak(1 - view.seat) + 1) + shape - run


def played_on(match, rng):
    """Each position from this one to the end, with `hard` in both seats."""
    positions, player, chance = [match], level("hard"), lv.RandomChance(rng)
    while match.awaited:
        match, _ = match.play(player(match.view(*match.awaited), rng), chance)
        positions.append(match)
    return positions


def hard_games(variant, seed):
    settings = lv.Settings.for_variant(variant, head_start=FAIR_HEAD_STARTS[variant])
    for number in count():
        rng = Random(f"{seed} {variant} {number}")
        yield played_on(lv.new_match(settings, lv.RandomChance(rng)), rng)


def with_blunders(games, rng):
    """Each game that allows a blunder, played on from a random one; with its seat and place."""
    for positions in games:
        views = [(match, match.view(*match.awaited)) for match in positions[:-1]]
        if chances := [(match, view) for match, view in views if blunders(view)]:
            match, view = rng.choice(chances)
            match, _ = match.play(rng.choice(blunders(view)), lv.RandomChance(rng))
            yield played_on(match, rng)[-1], view.seat, len(view.snake)


def named(match, seat, seconds):
    """The places of the moves that the review names. Its time is added to `seconds`."""
    start = time.process_time()
    mistakes = review(match, seat, "hard").mistakes
    seconds.append(time.process_time() - start)
    return [len(mistake.view.snake) for mistake in mistakes]


def measure(variant, games, seed, seconds):
    """For each game: whether its blunder was named; and whether `hard` was faulted."""
    to_spoil, whole = tee(hard_games(variant, seed))
    spoilt = islice(with_blunders(to_spoil, Random(seed)), games)
    found = [place in named(match, seat, seconds) for match, seat, place in spoilt]
    return found, [bool(named(next(whole)[-1], game % 2, seconds)) for game in range(games)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="a multiple of 5")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    share, rest = divmod(options.games, len(lv.VARIANTS))
    if rest or share < 1:
        parser.error("--games must be a multiple of 5, so that each variant has its share")
    seconds = []
    results = {name: measure(name, share, options.seed, seconds) for name in lv.VARIANTS}
    results["all"] = [list(chain(*column)) for column in zip(*results.values())]
    rows = [(name, len(pair[0]), *map(mean_score, pair)) for name, pair in results.items()]
    print_table(("variant", "games", "blunder named", "`hard` faulted"), rows)
    found, faulted = rows[-1][2:]
    print(f"A review takes {median(seconds):.1f} s at the median, and {max(seconds):.1f} at most.")
    if found.mean < LEAST_FOUND or faulted.mean > MOST_FAULTED:
        raise SystemExit("Out of range.")


if __name__ == "__main__":
    main()
