"""Scripted opponents for the strength benchmark and the short checks.

An opponent is a function of (view, seat, rng, mix). `mix` is what the computer draws from in this
round; only `mind_reader` looks at it.
"""

from random import Random

from gameroom.cpu.undercut import advise
from gameroom.cpu.undercut.equilibrium import analyse
from gameroom.cpu.undercut.matrix_game import column_payoffs
from gameroom.cpu.undercut.position import position_after
from gameroom.rules.undercut import PICKS, new_game

from .tournament import mean_score, result_for

ONE_ROUND_MIX = (10, 26, 13, 16, 1)


def uniform(view, seat, rng, mix):
    return rng.choice(PICKS)


def weighted(*weights):
    return lambda view, seat, rng, mix: rng.choices(PICKS, weights)[0]


def level(name):
    return lambda view, seat, rng, mix: advise(view, seat, name, rng).move


def by_last_round(rule):
    """Opens at random, then picks rule(own last pick, the other's last pick)."""

    def opponent(view, seat, rng, mix):
        if not view.rounds:
            return rng.choice(PICKS)
        picks = view.rounds[-1].picks
        return rule(picks[seat], picks[1 - seat])

    return opponent


def pattern(*picks):
    return lambda view, seat, rng, mix: picks[len(view.rounds) % len(picks)]


def sloppy(habit, slips):
    """Picks at random in a share of the rounds."""
    return lambda view, seat, rng, mix: (uniform if rng.random() < slips else habit)(
        view, seat, rng, mix
    )


def never_repeats(view, seat, rng, mix):
    return rng.choice([pick for pick in PICKS if view.streak_with(seat, pick) == 1])


def mind_reader(view, seat, rng, mix):
    """The best reply by the tables to the computer's mix; among equals, a random one."""
    matrix = analyse(position_after(view, len(view.rounds), 1 - seat)).matrix
    payoffs = column_payoffs(matrix, mix)
    return rng.choice([pick for pick in PICKS if payoffs[pick - 1] < min(payoffs) + 1e-9])


copy_your_last = by_last_round(lambda own, other: other)

# Name: (opponent, the least that `hard` must score in plain undercut).
REQUIRED = {
    "one fixed pick": (by_last_round(lambda own, other: own), 0.95),
    "cycle 1 2 3 4 5": (by_last_round(lambda own, other: own % 5 + 1), 0.95),
    "copy your last": (copy_your_last, 0.95),
    "undercut your last (1 after 1)": (by_last_round(lambda own, other: max(1, other - 1)), 0.95),
    "undercut your last (5 after 1)": (by_last_round(lambda own, other: other - 1 or 5), 0.95),
    "uniform picks": (uniform, 0.62),
    "perfect": (level("perfect"), 0.48),
    "knows the mix": (mind_reader, 0.25),
}

OTHERS = {
    "cycle 5 3 4": pattern(5, 3, 4),
    "cycle 2 2 4 4": pattern(2, 2, 4, 4),
    "6 minus your last": by_last_round(lambda own, other: 6 - other),
    "copy your last, 30% random": sloppy(copy_your_last, 0.3),
    "only 3, 4 and 5": weighted(0, 0, 1, 1, 1),
    "never repeats": never_repeats,
    "one-round mix": weighted(*ONE_ROUND_MIX),
    "easy": level("easy"),
}


def play(level_name, opponent, view, seat, rng):
    """Play on from `view` with the computer in `seat`, and return the finished view."""
    while not view.outcome:
        advice = advise(view, seat, level_name, rng)
        reply = opponent(view, 1 - seat, rng, advice.mix)
        view = view.after(reply, advice.move) if seat else view.after(advice.move, reply)
    return view


def score(level_name, opponent, games, variant="undercut", goal=None, seed=0):
    """The computer's score, with the seats swapped after each game."""
    rng, start = Random(seed), new_game(variant, goal).public
    return mean_score(
        result_for(game % 2, play(level_name, opponent, start, game % 2, rng).outcome)
        for game in range(games)
    )
