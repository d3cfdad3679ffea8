"""Whether hints and reviews tell the truth: python -m tests.bench.leviathan_hints

Each sentence is read back, and played out on the real deal and on guessed deals that the hint did
not see. Exits 1 if a fact is false, is idle, or is true of both moves, or if too many estimates
are off.
"""

import argparse
import re
from collections import Counter
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from gameroom.cpu.leviathan import choose_move, looking_back
from gameroom.cpu.leviathan.advice import advise
from gameroom.cpu.leviathan.guess import Guesser
from gameroom.cpu.leviathan.learners import as_learnt, unlearn
from gameroom.cpu.leviathan.search import Dice, Playouts, margin
from gameroom.rules import leviathan as lv
from gameroom.text import Scene
from Leviathan.messages.terms import scored_gain
from Leviathan.teaching.hint import hint, why

from .tournament import print_table

SCENE = Scene(("alice", "bob"), "bot", lambda name: f"lv{name}", private=True)
LEVELS = ("easy", "normal", "careful", "tricky", "hard", "hard")
GUESSES, DEALS = 60, 200
# An estimate is off if it misses by this many points, or by this share of itself.
POINTS_OFF, SHARE_OFF = 2, 0.3
MOST_OFF = 0.03
KINDS = {name: kind for kind, name in lv.KIND_NAMES.items()}
MOVE = r"[AEPRS]\d+[XY](?: [-+*/]| (?:zero|opposite|hide|trap|motion|rest|kind|number|side|run"
MOVE += r"|pattern|alike|streak|open|mon \d+))*"


class Ending(NamedTuple):
    """A move's own hit. `gains` has what each seat earned, in words."""

    won: bool
    reply: str
    gains: tuple[set, set]
    events: list
    goes_on: bool


class Played(NamedTuple):
    """The means of a move's playouts. `points` are by seat and bonus."""

    margin: float
    worth: float
    points: Counter


class Position:
    """Checks sentences about `move`. `planned` is the view that later moves are chosen from."""

    def __init__(self, match, planned, level, move):
        self.match, self.planned, self.level, self.move = match, planned, level, move
        (self.seat,) = match.awaited
        self.view = match.view(self.seat)
        self.endings, self.played = cache(self._endings), cache(self._played)

    def _endings(self, move):
        """Without those in which a trap of the opponent's springs: they come with a warning."""
        rng = Random("endings")
        guesser, chance, endings = Guesser(self.view, rng), lv.RandomChance(rng), []
        for start in (self.match._deal, *(guesser.guess() for _ in range(GUESSES))):
            for reply in [None] if self.view.lead else start.hands[1 - self.seat]:
                deal = start.copy()
                deal.log = []
                deal.lay(move, deal.roll(chance) if move.piece in lv.SIGNS else None)
                if reply:
                    deal.lay(lv.Move(reply))
                sprung = {each.seat for each in deal.log if isinstance(each, lv.TrapSprung)}
                gains = set(), set()
                for each in deal.log:
                    if isinstance(each, lv.Scored) and each.bonus != "trap" and not each.stolen:
                        gains[each.seat].add(scored_gain(each.points, each))
                if 1 - self.seat not in sprung:
                    won, kind = deal.hits[-1] == self.seat, reply and reply.kind
                    endings.append(Ending(won, kind, gains, deal.log, deal.turn is not None))
        return endings

    def _played(self, move):
        rng = Random("playouts")
        guesser, points, ends = Guesser(self.planned, rng), Counter(), []
        playouts = Playouts(guesser.guess())
        for _ in range(DEALS):
            deal, log = guesser.guess(), []
            unlearn(deal, 1 - self.seat, self.level)
            ends.append(playouts.play(deal, move, Dice(Random(rng.random())), log))
            for each in (each for each in log if isinstance(each, lv.Scored)):
                points[each.seat, "trap" if each.stolen else each.bonus] += each.points / DEALS
        margins = fmean(margin(end, self.seat) for end in ends)
        return Played(margins, fmean(map(playouts.worth, ends)), points)

    def may_hold(self):
        """The opponent's hand, and what it has laid unseen."""
        deal, snake = self.match._deal, self.view.snake
        unseen = [move.character for move, shown in zip(deal.moves, snake) if not shown.character]
        return [*deal.hands[1 - self.seat], *unseen]

    def share(self, move, test):
        """1 if every ending is a trap's."""
        return fmean([bool(test(ending)) for ending in self.endings(move)] or [1])

    def only(self, move, other, seat, gain, is_sure):
        share = self.share(move, lambda ending: gain in ending.gains[seat])
        never = not any(gain in ending.gains[seat] for ending in self.endings(other))
        return never and (share == 1 if is_sure else share > 0)

    def scores(self, verb, gain, other):
        return self.only(self.move, read(other), self.seat, gain, verb == "scores")

    def lets_score(self, other, verb, gain):
        return self.only(read(other), self.move, 1 - self.seat, gain, verb == "would")

    def beats(self, names, other):
        return all(
            kind in {each.kind for each in self.may_hold()}
            and all(each.won for each in self.endings(self.move) if each.reply == kind)
            and not all(each.won for each in self.endings(read(other)) if each.reply == kind)
            for kind in map(KINDS.get, re.split(", | and ", names))
        )

    def takes(self, other):
        lost = not any(ending.won for ending in self.endings(read(other)))
        return lost and self.share(self.move, lambda ending: ending.won) == 1

    def odds(self, own, other, others):
        shares = (self.share(move, lambda each: each.won) for move in (self.move, read(other)))
        return all(abs(share - int(said) / 100) < 0.2 for share, said in zip(shares, (own, others)))

    def empty_hit(self, other):
        won = [ending for ending in self.endings(read(other)) if ending.won]
        given_up = not any(ending.won for ending in self.endings(self.move))
        return given_up and not any(ending.gains[self.seat] for ending in won)

    def catches(self, prey, other):
        value = getattr(self.move.character, self.move.trigger)
        is_named = KINDS.get(prey, prey) == str(value)
        is_held = self.move.trigger != "kind" or value in {each.kind for each in self.may_hold()}
        return is_named and is_held and self.trap_scores(other)

    def steals(self, bonus, other):
        return self.move.trigger == bonus and self.trap_scores(other)

    def trap_scores(self, other):
        is_alone = read(other).trigger != self.move.trigger
        return is_alone and self.played(self.move).points[self.seat, "trap"] > 0

    def clears(self, other):
        events = self.endings(self.move)[0].events
        has_cleared = any(isinstance(each, lv.Rested) and each.places for each in events)
        return has_cleared and read(other).piece != "rest"

    def saves(self, other):
        spends = read(other).piece != self.move.piece or read(other).mon > self.move.mon
        return spends and any(ending.goes_on for ending in self.endings(self.move))

    def leaves_out(self, other):
        known, move = as_learnt(self.view, self.level), read(other)
        is_unknown = move.mon > known.mon or move.piece not in {None, *known.kit}
        return is_unknown and self.share(move, lambda ending: ending.won) > 0.2

    def no_choice(self):
        return len(set(self.view.hand)) == 1

    def warns(self):
        return any(shown.armed and shown.seat != self.seat for shown in self.view.snake)

    def gap(self, other, measure):
        return measure(self.played(self.move)) - measure(self.played(read(other)))

    def earns(self, points, bonus, other):
        return is_near(self.gap(other, lambda each: each.points[self.seat, bonus]), int(points))

    def gives(self, other, points, bonus):
        return is_near(
            -self.gap(other, lambda each: each.points[1 - self.seat, bonus]), int(points)
        )

    def better_off(self, other):
        return self.gap(other, lambda each: each.worth) > 0

    def as_good(self, others):
        gaps = (self.gap(other, lambda each: each.margin) for other in re.findall(MOVE, others))
        return all(abs(gap) < POINTS_OFF for gap in gaps)

    def verdicts(self, text):
        """For each sentence: the check that it called for, and whether it passed."""
        for sentence in re.split(r"(?<=\.) ", text):
            sentence = sentence.removesuffix(".").replace(" alone", "")
            if not sentence.startswith(("Hint: play", "Help:")):
                found = ((check, re.fullmatch(pattern, sentence)) for check, pattern in CHECKS)
                ((check, parts),) = (each for each in found if each[1])
                yield check, check(self, *parts.groups())


FACTS = {
    Position.scores: rf"{MOVE} (scores|can score) (.+), and ({MOVE}) (?:does not|cannot)",
    Position.lets_score: rf"({MOVE}) (would|could) let \w+ score (.+)",
    Position.beats: rf"{MOVE} beats (.+), which \w+ can still hold, and ({MOVE}) does not",
    Position.takes: rf"{MOVE} takes the hit, and ({MOVE}) does not",
    Position.empty_hit: rf"Taking the hit with ({MOVE}) would score nothing",
    Position.catches: rf"The trap catches \w+'s next face-up (\w+), and ({MOVE}) does not",
    Position.steals: rf"The trap steals \w+'s next points from (\w+)s, and ({MOVE}) does not",
    Position.clears: rf"Rest clears what \w+ has set, and ({MOVE}) does not",
    Position.saves: rf"{MOVE} saves for later what ({MOVE}) would spend",
    Position.leaves_out: rf"Hints leave out ({MOVE}), since .+",
    Position.no_choice: "You have no choice of character",
    Position.warns: "Beware: .+",
}
ESTIMATES = {
    Position.odds: rf"{MOVE} takes the hit about (\d+)% of the time, and ({MOVE}) about (\d+)%",
    Position.earns: rf".+ should earn (\d+) points? more from (\w+)s than ({MOVE})",
    Position.gives: rf".+, ({MOVE}) would likely give \w+ (\d+) points? more from (\w+)s",
    Position.better_off: rf"Counting .+ is ahead of ({MOVE})",
    Position.as_good: "(.+) (?:is|are) about as good",
}
CHECKS = [*FACTS.items(), *ESTIMATES.items()]
read = lv.parse_move


def is_near(found, said):
    return found > 0 and abs(found - said) < max(POINTS_OFF, SHARE_OFF * said)


def position(rng):
    """A turn from a game against a random level, with the level and the move that was played."""
    variant, level = rng.choice(("even", "even", *lv.VARIANTS)), rng.choice(LEVELS)
    chance, turns = lv.RandomChance(rng), []
    match = lv.new_match(lv.Settings.for_variant(variant), chance)
    while match.awaited:
        move = choose_move(match.view(*match.awaited), level.replace("hard", "seasoned"), rng)
        turns.append((match, level, move))
        match, _ = match.play(move, chance)
    return rng.choice(turns)


def checked(count, seed):
    """Each (text, check, verdict): for the hint, and for the played move if a review faults it."""
    for number in range(count):
        match, level, played = position(rng := Random(f"{seed} {number}"))
        view = match.view(*match.awaited)
        advice = advise(view, level, rng, lambda: True)
        told = [(as_learnt(view, level), advice.move, hint(SCENE, advice))]
        if mistake := looking_back.judge(view, played, level, lambda: True):
            told.append((mistake.view, mistake.better.move, why(SCENE, mistake)))
        for planned, move, text in told:
            checker = Position(match, planned, level, move)
            for verdict in checker.verdicts(text):
                yield f"{number}: {move}: {text}", *verdict


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    said, failed = Counter(), Counter()
    for text, check, has_passed in checked(options.positions, options.seed):
        said[check] += 1
        if not has_passed:
            failed[check] += 1
            print(f"{check.__name__} fails at position {text}", flush=True)
    rows = [(check.__name__, check in FACTS, said[check], failed[check]) for check, _ in CHECKS]
    print_table(("sentence", "a fact", "said", "failed"), rows)
    off, estimates = (sum(counts[check] for check in ESTIMATES) for counts in (failed, said))
    if failed.keys() & FACTS.keys() or off > MOST_OFF * estimates:
        raise SystemExit("Out of range.")


if __name__ == "__main__":
    main()
