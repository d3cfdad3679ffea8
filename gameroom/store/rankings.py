"""Players in order: by rating, or by their results of late."""

from __future__ import annotations

from .database import Connection
from .reading import PUBLIC, STANDING, TALLY, read_standing
from .values import Standing, Tally, Venue

# Somebody plays in a channel if one of its latest so many games was theirs.
RECENT_GAMES = 2000

_AT_VENUE = f"g.channel = ? AND (? OR {PUBLIC})"
# The results that moved a rating in the games `g`. CROSS JOIN keeps the tables in this order.
_RATED_RESULTS = (
    "CROSS JOIN names n ON n.id IN (name0, name1)"
    " CROSS JOIN results r ON r.player = n.player AND r.game = g.id AND rating_after IS NOT NULL"
)


class Rankings:
    def __init__(self, sql: Connection) -> None:
        self._sql = sql

    def by_rating(self, network: str, limit: int, venue: Venue | None = None) -> list[Standing]:
        among = "network = ? AND rating IS NOT NULL"
        values: list[object] = [network]
        if venue:
            among = (
                "id IN (SELECT r.player FROM ("
                f" SELECT id, name0, name1 FROM games g WHERE network = ? AND {_AT_VENUE}"
                f" ORDER BY id DESC LIMIT ?) g {_RATED_RESULTS})"
            )
            values += venue.channel, venue.from_inside, RECENT_GAMES
        rows = self._sql.run(
            f"SELECT {STANDING} FROM players WHERE {among} ORDER BY rating DESC, id LIMIT ?",
            *(*values, limit),
        )
        return [read_standing(row) for row in rows]

    def by_results(
        self, network: str, since: float, limit: int, venue: Venue | None = None
    ) -> list[tuple[Standing, Tally]]:
        """By rated games won since then, a tie as half of one; and then by the fewest played."""
        rows = self._sql.run(
            f"SELECT r.player, {TALLY} FROM games g INDEXED BY games_by_time {_RATED_RESULTS}"
            f" WHERE network = ? AND ended_at >= ? AND {_AT_VENUE if venue else 1}"
            " GROUP BY r.player ORDER BY sum(score) DESC, count(*), r.player LIMIT ?",
            *(network, since, *((venue.channel, venue.from_inside) if venue else ()), limit),
        )
        query = f"SELECT {STANDING} FROM players WHERE id = ?"
        return [
            (read_standing(row), Tally(*counts))
            for player, *counts in rows
            for row in self._sql.run(query, player)
        ]

    def place(self, player: Standing) -> tuple[int, int]:
        """A rated player's place, and the number of rated players on the network."""
        ahead, rated = self._sql.row(
            "SELECT count(CASE WHEN rating > ? THEN 1 END), count(rating) FROM players"
            " WHERE network = ?",
            *(player.rating, player.network),
        )
        return ahead + 1, rated
