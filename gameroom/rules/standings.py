"""How a tournament is scored. Entrants are numbers, and a lap is one time round the field."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Optional

from .outcome import Outcome

WIN, TIE = 2, 1

# For each entrant: None, or for one who is withdrawn the number of laps that they completed.
Field = Mapping[int, Optional[int]]


class Result(NamedTuple):
    # By seat.
    players: tuple[int, int]
    lap: int
    outcome: Outcome
    scores: tuple[int, int]

    def points(self, seat: int) -> int:
        return TIE if self.outcome.winner is None else WIN * (self.outcome.winner == seat)

    def counts(self, field: Field) -> bool:
        """A lap that a withdrawn player broke off counts for nobody: only some have met them."""
        limits = (field[player] for player in self.players)
        return self.outcome.has_result and all(laps is None or self.lap < laps for laps in limits)


class Row(NamedTuple):
    entrant: int
    # Shared by those whom nothing separates.
    place: int
    games: int
    points: int
    # The points from games against those with the same total.
    among_equals: int
    # In game points.
    difference: int


def rank(field: Field, results: Iterable[Result]) -> list[Row]:
    """The best first, without those who withdrew before they had completed a lap."""
    sides = [
        (result.players[seat], result.players[1 - seat], result, seat)
        for result in results
        if result.counts(field)
        for seat in (0, 1)
    ]
    games, points, among_equals, difference = (Counter[int]() for _ in range(4))
    for player, _, result, seat in sides:
        games[player] += 1
        points[player] += result.points(seat)
        difference[player] += result.scores[seat] - result.scores[1 - seat]
    for player, opponent, result, seat in sides:
        if points[player] == points[opponent]:
            among_equals[player] += result.points(seat)
    merits = {
        player: (points[player], among_equals[player], difference[player])
        for player, laps in field.items()
        if laps != 0
    }
    rows = (
        Row(player, 1 + sum(other > merit for other in merits.values()), games[player], *merit)
        for player, merit in merits.items()
    )
    return sorted(rows, key=lambda row: (row.place, row.entrant))


def winners(rows: Sequence[Row]) -> list[int]:
    return [row.entrant for row in rows if row.place == 1 and row.points]
