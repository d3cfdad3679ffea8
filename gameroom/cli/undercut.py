"""Undercut on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from ..cpu import undercut as cpu
from ..rules import undercut as rules
from ..rules.fields import Record
from ..rules.undercut import PICKS, Game, View

LEVELS, DEFAULT_LEVEL = cpu.LEVELS, "perfect"
from_record = rules.from_record


def looks_like_move(text: str) -> bool:
    """Accept up to two digits: two may be a slip of the finger that shows a pick."""
    digits = text.rstrip(".")
    return digits.isdigit() and len(digits) <= 2


def replay(game: Game) -> tuple[Record, Iterator[str]]:
    return {}, _rounds(game.public)


def advise(game: Game, level: str, rng: Random) -> tuple[Record, list[str]]:
    view = game.public
    advice = cpu.advise(view, 0, level, rng)
    data = {"move": advice.move, "mix": advice.mix, "value": advice.value, "exact": advice.exact}
    mix = ", ".join(f"{pick}: {chance:.1%}" for pick, chance in zip(PICKS, advice.mix))
    lines = [
        f"{_title(view)}, at {view.scores[0]} to {view.scores[1]}. Seat 0 picks {advice.move}.",
        f"Level {level} draws from {mix}.",
        f"Under best play seat 0 expects {advice.value:.3f} (a win is 1, a tie 0.5)."
        + ("" if advice.exact else " This is an estimate: the position is beyond the tables."),
    ]
    return data, lines


def _title(view: View) -> str:
    return f"{view.variant.capitalize()} to {view.goal}"


def _rounds(view: View) -> Iterator[str]:
    yield f"{_title(view)}. Each pair is seat 0, seat 1."
    if view.rounds:
        yield f"{'round':>5}  {'picks':<5}  {'points':<10}  total"
    for number, played in enumerate(view.rounds, 1):
        picks, points, scores = (
            f"{first}, {second}" for first, second in (played.picks, played.points, played.scores)
        )
        note = "" if played.undercutter is None else f"seat {played.undercutter} undercuts"
        yield f"{number:>5}  {picks:<5}  {points:<10}  {scores:<10}  {note}".rstrip()
