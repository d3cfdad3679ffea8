"""How a game ended."""

from __future__ import annotations

from dataclasses import dataclass

PLAYED = "played"
RESIGNED = "resigned"
TIMEOUT = "timeout"
LEFT = "left"
STOPPED = "stopped"
EARLY_ENDINGS = (RESIGNED, TIMEOUT, LEFT, STOPPED)


@dataclass(frozen=True)
class Outcome:
    """A game's result. No winner is a tie if the game was played out, and else no result."""

    winner: int | None
    reason: str = PLAYED

    @property
    def has_result(self) -> bool:
        return self.winner is not None or self.reason == PLAYED


def leader(first: tuple[int, ...], second: tuple[int, ...]) -> int | None:
    """Return the seat whose standing is higher, item by item; None when they are level."""
    return None if first == second else int(second > first)
