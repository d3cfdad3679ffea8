"""Who plays whom next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

from .tournament import Tournament

# A game with no result is played again, but not for ever.
MOST_ATTEMPTS = 2
# Two free players wait this long for an opponent whom one of them has met less often.
NEW_OPPONENT_SECONDS = 5


class Draw:
    """The meetings of a tournament as it stands. A game under way counts as a meeting."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._active = tournament.active
        self._attempts = Counter[frozenset[int]]()
        self._last_seats: dict[frozenset[int], tuple[int, int]] = {}
        for game in tournament.pairings:
            pair, is_fruitless = (
                frozenset(game.players),
                game.outcome and not game.outcome.has_result,
            )
            self._attempts[pair] += 1 if is_fruitless else MOST_ATTEMPTS
            if not is_fruitless:
                self._last_seats[pair] = game.players

    def meetings(self, one: int, other: int) -> int:
        return self._attempts[frozenset((one, other))] // MOST_ATTEMPTS

    def opponents(self, at: int) -> list[int]:
        """List those whom this entrant may play next."""
        tournament, entrants = self._tournament, self._tournament.entrants
        others = [] if tournament.is_time_up else [each for each in self._active if each != at]
        if not tournament.minutes:
            return [other for other in others if not self.meetings(at, other)]
        if entrants[at].owes in others:
            return [
                each for each in others if entrants[at].owes == each or entrants[each].owes == at
            ]
        return others

    def due(self) -> list[tuple[int, int]]:
        """List the pairs that may meet next."""
        opponents = {at: self.opponents(at) for at in self._active}
        pairs = combinations(self._active, 2)
        return [(a, b) for a, b in pairs if b in opponents[a] and a in opponents[b]]

    def games_for(
        self, free_since: Mapping[int, float], soon_free: Collection[int], now: float
    ) -> Iterator[tuple[int, int]]:
        """Yield the games that start now. Those who met least go first, then who waited longest."""
        left = set(free_since)
        pairs = [pair for pair in self.due() if left.issuperset(pair)] if len(left) > 1 else []
        pairs.sort(key=lambda pair: (self.meetings(*pair), sorted(free_since[at] for at in pair)))
        for pair in pairs:
            if left.issuperset(pair):
                left.difference_update(pair)
                has_waited = any(now >= free_since[at] + NEW_OPPONENT_SECONDS for at in pair)
                others = (self.meetings(at, other) for at in pair for other in soon_free)
                if has_waited or all(count >= self.meetings(*pair) for count in others):
                    yield self._seated(*pair)

    def _seated(self, one: int, other: int) -> tuple[int, int]:
        if last := self._last_seats.get(frozenset((one, other))):
            return last[1], last[0]
        # Like the squares of a chessboard, so that each row of the cross table is half and half.
        order = list(self._tournament.field)
        return (one, other) if (order.index(one) + order.index(other)) % 2 else (other, one)
