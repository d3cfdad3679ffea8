"""Where points come from: shapes at the end of the snake, and hits in a row."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from .pieces import ALIKE, BEATS, PATTERN, RUN, Character

RING = ("P", "E", "S", "A", "E", "R", "P", "S", "R", "A")
LONGEST = {RUN: 10, PATTERN: 6, ALIKE: 5}
_KIND_PATTERN_POINTS = {4: 4, 5: 5, 6: 9}
_PATTERN_POINTS = 4
_PAIRED_SIDES = (tuple("XXYYXXYY"), tuple("YYXXYYXX"))
_PRECEDENCE = {RUN: 2, PATTERN: 1, ALIKE: 0}
# No pair of neighbours comes twice in the ring, so two kinds fix the third.
_NEXT_IN_RING = {(RING[at - 2], RING[at - 1]): kind for at, kind in enumerate(RING)}


class Formation(NamedTuple):
    """`name` is run, pattern or alike; `of` is kind, number or side."""

    name: str
    of: str
    length: int
    points: int


class Trail(dict[Any, "Trail"]):
    """The end of the snake, seen through one of kind, number and side.

    `trail[value]` is the trail after one more character. There are only so many trails, and each
    step is worked out once, so that a search can price a character in three look-ups.
    """

    __slots__ = ("best", "points", "rank", "run", "state")

    def __init__(self, of: str, recent: tuple[Any, ...], run: int, turns: int, alike: int) -> None:
        self.state = of, recent, run, turns, alike
        found = []
        if run >= 3:
            found.append(Formation(RUN, of, run, run))
        if turns >= 4:
            points = _KIND_PATTERN_POINTS[turns] if of == "kind" else _PATTERN_POINTS
            found.append(Formation(PATTERN, of, turns, points))
        if recent in _PAIRED_SIDES:
            found.append(Formation(PATTERN, of, len(recent), _PATTERN_POINTS))
        if alike >= 3:
            found.append(Formation(ALIKE, of, alike, alike))
        # The shapes of one trail exclude each other.
        self.best = found[0] if found else None
        self.points = self.best.points if self.best else 0
        self.rank = (self.points, _PRECEDENCE[self.best.name]) if self.best else (0, 0)
        self.run = self.best if run >= 3 else None

    def __missing__(self, value: Any) -> Trail:
        of, recent, run, turns, alike = self.state
        if not recent:
            run = turns = alike = 1
        elif value == recent[-1]:
            run, turns, alike = 1, 1, _longer(alike, ALIKE)
        else:
            turns = _longer(turns, PATTERN) if recent[-2:-1] == (value,) else 2
            alike = 1
            if _NEXT_IN_RING.get(recent) == value:
                run = _longer(run, RUN)
            else:
                run = 2 if value in BEATS.get(recent[-1], ()) else 1
        kept = len(_PAIRED_SIDES[0]) if of == "side" else 2
        following = self[value] = _trail(of, (*recent, value)[-kept:], run, turns, alike)
        return following

    # A trail is its own identity, whichever steps from it have been worked out so far.
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __reduce__(self) -> tuple[Any, ...]:
        return _trail, self.state

    def __repr__(self) -> str:
        return f"Trail{self.state}"


@cache
def _trail(of: str, recent: tuple[Any, ...], run: int, turns: int, alike: int) -> Trail:
    return Trail(of, recent, run, turns, alike)


def _longer(length: int, name: str) -> int:
    return length % LONGEST[name] + 1


Tail = tuple[Trail, Trail, Trail]
GAP: Tail = _trail("kind", (), 0, 0, 0), _trail("number", (), 0, 0, 0), _trail("side", (), 0, 0, 0)


def extended(tail: Tail, character: Character) -> Tail:
    return tail[0][character.kind], tail[1][character.number], tail[2][character.side]


def tail_of(characters: Iterable[Character | None]) -> Tail:
    """Return the end of a snake in which None is a gap."""
    tail = GAP
    for character in characters:
        tail = extended(tail, character) if character else GAP
    return tail


def best_formation(tail: Tail) -> Formation | None:
    """Return what the last character scores if it wins."""
    best, numbers, sides = tail
    if numbers.rank > best.rank:
        best = numbers
    return sides.best if sides.rank > best.rank else best.best


def run_formation(tail: Tail) -> Formation | None:
    """Return what the last character scores if it loses."""
    return tail[0].run


def streak_bonus(length: int) -> int:
    """Return what the `length`th hit in a row scores."""
    return 0 if length < 3 else 5 if length == 3 else 2


def streak_points(hits: Iterable[int], seat: int) -> int:
    """Add up the points for the streaks of `seat` in this list of winners."""
    return sum(
        streak_bonus(length)
        for winner, row in groupby(hits)
        if winner == seat
        for length, _ in enumerate(row, 1)
    )


def last_streak(hits: list[int]) -> int:
    """Count the hits in a row that the winner of the last one has."""
    return next((len(list(row)) for _, row in groupby(reversed(hits))), 0)
