"""The two things that are left to chance: the deal and the dice."""

from __future__ import annotations

from random import Random
from typing import Protocol

from .pieces import CHARACTERS, KINDS, NUMBERS, SIDES, SIGNS, Character
from .rate import DIE, Rate, rate_of
from .settings import COPIES_OF_A_KIND, HAND_SIZES, Settings

Hands = tuple[tuple[Character, ...], tuple[Character, ...]]


class Roller(Protocol):
    def roll(self) -> Rate:
        """Return any rate. The rules ask again when a 0 is not allowed."""


class Chance(Roller, Protocol):
    def deal(self, settings: Settings) -> Hands:
        """Return the hand of the player who leads first, then the other's."""


class RandomChance:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def deal(self, settings: Settings) -> Hands:
        pick = self._rng.choice
        kinds = KINDS * COPIES_OF_A_KIND[settings.deal]
        deck = [CHARACTERS[kind, pick(NUMBERS), pick(SIDES)] for kind in kinds]
        self._rng.shuffle(deck)
        cut = HAND_SIZES[settings.deal][0]
        return tuple(deck[:cut]), tuple(deck[cut:])

    def roll(self) -> Rate:
        pick = self._rng.choice
        return rate_of(f"{pick(DIE)}{pick(SIGNS)}{pick(DIE)}{pick(SIGNS)}{pick(DIE)}")


def starting_mon(hands: Hands) -> int:
    smaller, larger = sorted(sum(character.number for character in hand) for hand in hands)
    return 2 * larger - smaller
