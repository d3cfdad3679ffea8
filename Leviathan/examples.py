"""The worked examples of `lvrules`. The engine plays each one, and tells what came of it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gameroom.rules import leviathan as rules
from gameroom.text import Scene

from .i18n import _
from .narration import explain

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
_NAMES = ("alice", "bob")


@dataclass(frozen=True)
class _Fixed:
    """Deals both seats every character that the example needs."""

    hand: tuple[rules.Character, ...]

    def deal(self, settings: rules.Settings) -> rules.Hands:
        return self.hand, self.hand

    def roll(self) -> rules.Rate:
        return rules.rate_of(_DICE)


def example(scene: Scene, topic: str) -> str:
    if topic not in MOVES:
        return ""
    moves = [rules.parse_move(text) for text in MOVES[topic].split(",")]
    hand = tuple(move.character for move in moves)
    chance = _Fixed(hand)
    match = rules.new_match(rules.Settings(), chance)
    for move in moves:
        match, events = match.play(move, chance)
    story = explain(replace(scene, names=_NAMES), events)
    text = _("Example, at the last of the moves {moves}: {story}")
    return text.format(moves=MOVES[topic], story=story)
