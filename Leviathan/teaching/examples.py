"""The worked examples of `lvrules` and the rules page. The engine plays each one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gameroom.rules import leviathan as rules
from gameroom.text import Scene

from ..i18n import _
from ..messages.narration import explain

# By topic, from the start of a deal.
MOVES = {
    "run": "R6Y, P8Y, S9X, R5X",
    "alike": "R6Y, P8Y, A2Y, S9Y",
    "pattern": "P6Y, R8Y, P2X, R9Y",
    "streak": "R6Y, A8Y, R2X, P9X, E4Y, S1Y",
    "challenge": "R6Y, P8Y *",
    "opposite": "R6Y, P8Y opposite",
    "trap": "R6Y trap kind, R9X",
    "devastating": "R6Y, P8Y, S9X, E5X trap run",
    "motion": "R6Y, P8Y, A1X, S2X motion",
}
_DICE = "2*3+1"
NAMES = ("alice", "bob")


@dataclass(frozen=True)
class _Fixed:
    """Deals both seats every character that the example needs."""

    hand: tuple[rules.Character, ...]

    def deal(self, settings: rules.Settings) -> rules.Hands:
        return self.hand, self.hand

    def roll(self) -> rules.Rate:
        return rules.rate_of(_DICE)


def play(written: str) -> Iterator[rules.Step]:
    """The start of a deal, and then each of the moves."""
    moves = [rules.parse_move(text) for text in written.split(",")]
    chance = _Fixed(tuple(move.character for move in moves))
    match = rules.new_match(rules.Settings(), chance)
    yield rules.Step(None, match, ())
    for move in moves:
        match, events = match.play(move, chance)
        yield rules.Step(move, match, events)


def example(scene: Scene, topic: str) -> str:
    if topic not in MOVES:
        return ""
    steps = list(play(MOVES[topic]))
    moves = (
        f"{NAMES[before.match.awaited[0]]} {step.move}" for before, step in zip(steps, steps[1:])
    )
    story = explain(replace(scene, names=NAMES), steps[-1].events)
    # Translators: {moves} is a list such as "alice R6Y, bob P8Y".
    text = _("Example: {moves}. At the last move: {story}")
    return text.format(moves=", ".join(moves), story=story)
