"""Check the advice in docs/leviathan.md by play: python -m tests.bench.leviathan_advice

A player who follows one line meets one who is the same but for that. Exits 1 if a line does not
clearly help.
"""

import argparse

from gameroom.cpu.leviathan.guess import Guesser
from gameroom.cpu.leviathan.instinct import Instinct
from gameroom.cpu.leviathan.weights import USUAL, weights_for
from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.previews import unseen_kinds

from .leviathan_opponents import at_once, challenging, level, rote
from .leviathan_strength import results
from .tournament import paired_score, print_table


def ignoring(variant="even", **changes):
    """`seasoned`, against itself with some of its instinct's weights changed."""

    def heedless(view, rng):
        weights = weights_for(view.settings)._replace(**changes)
        return Instinct(Guesser(view, rng).guess(), weights).options()[0][1]

    return variant, level("seasoned"), heedless


def trapping_their_kind(view, plain):
    theirs = unseen_kinds(view)
    return lv.Move(max(view.hand, key=lambda held: theirs[held.kind]), "trap", "kind")


def winning_back(view, plain):
    moves = (lv.Move(held, "motion") for held in (plain.character, *view.hand) if held.side == "X")
    target = view.means.last_loss and view.means.last_loss.character
    return target and next(
        (move for move in moves if target.kind in lv.BEATS[move.character.kind]), None
    )


def joining_three(view, plain):
    own, other = view.seat, 1 - view.seat
    return view.hits[-3:] in ((own, own, other), (own, other, own)) and winning_back(view, plain)


# The variant, a player who follows the line, and one who does not. A `rote` plays like `normal`.
ADVICE = {
    "points before the hit": ("even", level("normal"), level("basic")),
    "a lone hit is worth little": ignoring(hit=3),
    "leave no run": ignoring(their_run=0, run_after_lead=0),
    "lead into no shape": ignoring(shape_after_lead=0),
    "low numbers first": ignoring(number=-USUAL.number),
    "challenge": ("even", rote(*map(challenging, "*/+-")), rote()),
    "save the extras": ignoring(extra=0),
    "trap a kind": ("even", rote(trapping_their_kind), rote(at_once("trap", "side"))),
    "Motion for a streak": ("even", rote(joining_three), rote(winning_back)),
    "no early traps in knockout": ignoring("knockout", trap_kind=6, steal_streak=3, steal_shape=4),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each line; an even number")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    scores = {
        name: paired_score(list(results(follower, other, variant, options.games, options.seed)))
        for name, (variant, follower, other) in ADVICE.items()
    }
    print_table(("advice", "score"), scores.items())
    if weak := [name for name, score in scores.items() if score.low <= 0.5]:
        raise SystemExit(f"No clear help: {', '.join(weak)}")


if __name__ == "__main__":
    main()
