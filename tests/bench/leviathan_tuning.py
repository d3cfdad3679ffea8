"""Tune the weights of the hard player's instinct by self-play, and print them.

Each step nudges all the weights at random, plays that set against its mirror image, and moves
towards whichever scored more.
"""

import argparse
from random import Random

from gameroom.cpu.leviathan import weights as current
from gameroom.cpu.leviathan.instinct import Instinct
from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.deal import Deal

SETS = {
    "USUAL": ("even", "even", "even", "uneven", "continued"),
    "IN_KNOCKOUT": ("knockout", "knockout", "uneven-knockout"),
}
# Weights that multiply points or numbers move in smaller steps than those that are points.
FINE = dict.fromkeys(
    (
        *("own_run", "own_shape", "their_run", "their_shape", "run_after_lead"),
        *("shape_after_lead", "run_return", "spare", "steal_next_run"),
    ),
    0.15,
) | {"number": 0.03, "last_of_kind": 0.4}
STEP_SIZES = [FINE.get(name, 0.8) for name in current.Weights._fields]
LEARNING_RATE = 0.0005


def margin(players, settings, rng):
    """The first player's lead in points, over one deal played from both seats."""
    chance = lv.RandomChance(rng)
    hands = chance.deal(settings)
    total = 0
    for opener in (0, 1):
        deal = Deal(settings, hands, opener)
        while deal.turn is not None:
            move = Instinct(deal, players[deal.turn]).move()
            deal.lay(move, deal.roll(chance) if move.piece in lv.SIGNS else None)
        total += deal.scores[0] - deal.scores[1]
    return total


def shifted(weights, direction, distance):
    return weights._make(weight + distance * step for weight, step in zip(weights, direction))


def tuned(weights, variants, steps, rng):
    settings = [lv.Settings.for_variant(variant) for variant in variants]
    for step in range(steps):
        direction = [rng.choice((-size, size)) for size in STEP_SIZES]
        rivals = shifted(weights, direction, 1), shifted(weights, direction, -1)
        gain = margin(rivals, rng.choice(settings), rng)
        weights = shifted(weights, direction, LEARNING_RATE * (1 - step / steps) * gain)
    return weights._make(round(weight, 2) for weight in weights)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=30_000, help="pairs of games for each set")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = Random(options.seed)
    for name, variants in SETS.items():
        before = getattr(current, name)
        after = tuned(before, variants, options.steps, rng)
        settings = [lv.Settings.for_variant(variant) for variant in variants] * 200
        gain = sum(margin((after, before), each, rng) for each in settings) / len(settings) / 2
        print(f"# {gain:+.1f} points a game against the current set\n{name} = {after}", flush=True)


if __name__ == "__main__":
    main()
