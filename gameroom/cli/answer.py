"""What both games' answers have in common."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ..rules import outcome as endings
from ..rules.errors import BadRecord
from ..rules.fields import Fields
from ..rules.outcome import Outcome

_EARLY = {
    endings.RESIGNED: "A player resigned.",
    endings.TIMEOUT: "Time ran out.",
    endings.LEFT: "A player left.",
    endings.STOPPED: "The game was stopped.",
}


class Answer(NamedTuple):
    """For a program, and for a person. `lines` is lazy, so that `--json` does not pay for it."""

    data: dict[str, object]
    lines: Iterable[str]


@dataclass(frozen=True)
class Adviser:
    """One random source serves the whole run: a fresh one for each record would repeat itself."""

    level: str | None
    rng: Random
    repeatable: bool

    def level_for(self, game: str, levels: Iterable[str], default: str) -> str:
        if self.level is not None and self.level not in levels:
            raise BadRecord(
                "{game} has no level {level}. Choose from: {levels}.",
                game=game,
                level=self.level,
                levels=", ".join(levels),
            )
        return self.level or default


def ending(record: object, played: Outcome | None) -> Outcome | None:
    """How the record's game ended, given what its moves alone come to."""
    early = Fields(record).early_ending()
    if early and played and early.winner != played.winner:
        raise BadRecord('The moves finish the game with another result than "ended". Remove it.')
    return played or early


def require_unfinished(record: object, played: Outcome | None) -> None:
    if ending(record, played):
        raise BadRecord("The game is over, so there is no move to advise.")


def result(scores: tuple[int, int], outcome: Outcome | None) -> dict[str, object]:
    winner = outcome.winner if outcome else None
    return {"scores": list(scores), "over": outcome is not None, "winner": winner}


def verdict(scores: tuple[int, int], outcome: Outcome | None) -> str:
    if outcome is None:
        said = "The game is not over."
    elif outcome.winner is not None:
        said = f"Seat {outcome.winner} wins."
    else:
        said = "It is a tie." if outcome.has_result else "There is no result."
    if outcome and outcome.reason in _EARLY:
        said = f"{_EARLY[outcome.reason]} {said}"
    return f"Total: seat 0 has {scores[0]}, seat 1 has {scores[1]}. {said}"
