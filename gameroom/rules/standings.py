"""How a tournament is scored. Entrants are numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from .outcome import PLAYED, Outcome

WIN, TIE = 2, 1
# The first player's win in a game that a withdrawn opponent never played.
WALKOVER = Outcome(0, "walkover")


class Status(IntEnum):
    """Whether an entrant still plays. The store keeps these numbers."""

    IN = 0
    WITHDRAWN = 1
    BANNED = 2


Field = Mapping[int, Status]


class Result(NamedTuple):
    # By seat.
    players: tuple[int, int]
    outcome: Outcome
    scores: tuple[int, int]

    def points(self, seat: int) -> int:
        return TIE if self.outcome.winner is None else WIN * (self.outcome.winner == seat)


class Row(NamedTuple):
    entrant: int
    # Shared by those whom nothing separates.
    place: int
    # Without those that were given up before anybody had scored.
    games: int
    points: int
    # Games lost by resigning, by time or by absence.
    given_up: int
    # The points from games against those with the same total.
    among_equals: int
    # In game points.
    difference: int


def rank(field: Field, results: Iterable[Result]) -> list[Row]:
    """Rank the entrants, the best first.

    Games given up are the first tie-break. Otherwise giving one up could lift the opponent into a
    tie and so reorder it, or save game points.
    """
    sides = [
        (result.players[seat], result.players[1 - seat], result, seat)
        for result in results
        if result.outcome.has_result
        for seat in (0, 1)
    ]
    games, points, given_up, among_equals, difference = (Counter[int]() for _ in range(5))
    for player, _, result, seat in sides:
        is_cut_short = result.outcome.reason != PLAYED
        games[player] += any(result.scores) or not is_cut_short
        points[player] += result.points(seat)
        given_up[player] += is_cut_short and result.outcome.winner != seat
        difference[player] += result.scores[seat] - result.scores[1 - seat]
    for player, opponent, result, seat in sides:
        if (points[player], given_up[player]) == (points[opponent], given_up[opponent]):
            among_equals[player] += result.points(seat)
    merits = {
        player: (points[player], -given_up[player], among_equals[player], difference[player])
        for player in field
    }
    totals = games, points, given_up, among_equals, difference
    rows = (
        Row(at, 1 + sum(other > merit for other in merits.values()), *(each[at] for each in totals))
        for at, merit in merits.items()
    )
    return sorted(rows, key=lambda row: (row.place, row.entrant))


def winners(field: Field, rows: Sequence[Row]) -> list[int]:
    """List those in first place who are not banned, unless no game was played.

    A ban passes no title on to the next: an op could win by it.
    """
    best = [row.entrant for row in rows if row.place == 1 and any(each.games for each in rows)]
    return [at for at in best if field[at] != Status.BANNED]
