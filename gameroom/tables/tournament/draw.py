"""Who plays whom next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations

from .tournament import Tournament

# A game with no result is played again, but not for ever.
MOST_ATTEMPTS = 2


class Draw:
    """The meetings of a tournament as it stands. A game under way counts as a meeting."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._active = tournament.active
        self._laps_met: dict[frozenset[int], int] = {}
        self._last_seats: dict[frozenset[int], tuple[int, int]] = {}
        attempts = Counter[tuple[frozenset[int], int]]()
        for game in tournament.pairings:
            pair = frozenset(game.players)
            attempts[pair, game.lap] += 1
            is_fruitless = game.outcome and not game.outcome.has_result
            if not is_fruitless or attempts[pair, game.lap] >= MOST_ATTEMPTS:
                self._laps_met[pair], self._last_seats[pair] = game.lap + 1, game.players

    def next_lap(self, one: int, other: int) -> int:
        entrants, met = self._tournament.entrants, self._laps_met.get(frozenset((one, other)), 0)
        return max(met, entrants[one].first_lap, entrants[other].first_lap)

    def lap_of(self, at: int) -> int:
        """Return the first lap in which this entrant has yet to meet somebody who is in."""
        return min((self.next_lap(at, other) for other in self._active if other != at), default=0)

    def opponents(self, at: int) -> list[int]:
        """List those whom this entrant has to meet before meeting anybody again."""
        tournament, lap = self._tournament, self.lap_of(at)
        if tournament.is_time_up or (lap and not tournament.minutes):
            return []
        return [other for other in self._active if other != at and self.next_lap(at, other) == lap]

    def due(self) -> list[tuple[int, int]]:
        """List the pairs that are due to meet.

        Those who have met least come first, and among them those who have waited longest.
        """
        opponents = {at: self.opponents(at) for at in self._active}
        pairs = (
            (one, other)
            for one, other in combinations(self._active, 2)
            if other in opponents[one] and one in opponents[other]
        )
        entrants = self._tournament.entrants
        return sorted(
            pairs,
            key=lambda pair: (self.next_lap(*pair), sorted(entrants[at].ticket for at in pair)),
        )

    def games_for(self, free: Collection[int]) -> Iterator[tuple[int, int]]:
        """Yield the games that can start now, each in the order of its seats."""
        left = set(free)
        for pair in self.due() if len(left) > 1 else ():
            if left.issuperset(pair):
                left.difference_update(pair)
                yield self._seated(*pair)

    def _seated(self, one: int, other: int) -> tuple[int, int]:
        if last := self._last_seats.get(frozenset((one, other))):
            return last[1], last[0]
        # Like the squares of a chessboard, so that each row of the cross table is half and half.
        order = list(self._tournament.field)
        return (one, other) if (order.index(one) + order.index(other)) % 2 else (other, one)
