"""Players in order: by rating, or by their results of late."""

from __future__ import annotations

from .database import Database
from .reading import PUBLIC, STANDING, TALLY, read_standing
from .values import Standing, Tally, Venue

# Somebody plays in a channel if one of its latest so many games was theirs.
RECENT_GAMES = 2000

_AT_VENUE = f"g.channel = ? AND (? OR {PUBLIC})"


class Rankings:
    def __init__(self, sql: Database) -> None:
        self._sql = sql

    def by_rating(self, network: str, limit: int, venue: Venue | None = None) -> list[Standing]:
        among = "network = ? AND rating IS NOT NULL"
        values: list[object] = [network]
        if venue:
            among = (
                "id IN (SELECT r.player FROM ("
                f" SELECT id, name0, name1 FROM games g WHERE network = ? AND {_AT_VENUE}"
                " ORDER BY id DESC LIMIT ?) g CROSS JOIN names n ON n.id IN (name0, name1)"
                " CROSS JOIN results r ON r.player = n.player AND r.game = g.id"
                " WHERE rating_after IS NOT NULL)"
            )
            values += venue.channel, venue.from_inside, RECENT_GAMES
        rows = self._sql.run(
            f"SELECT {STANDING} FROM players WHERE {among} ORDER BY rating DESC, id LIMIT ?",
            *(*values, limit),
        )
        return [read_standing(row) for row in rows]

    def by_results(
        self, network: str, since: float, until: float, limit: int, venue: Venue | None = None
    ) -> list[tuple[Standing, Tally]]:
        """Rank by rated wins in that time, a tie counting half, and then by the fewest played."""
        first_game, last_game = self._sql.row(
            "SELECT min(id), max(id) FROM games INDEXED BY games_by_time"
            " WHERE network = ? AND ended_at >= ? AND ended_at < ?",
            *(network, since, until),
        )
        # Player by player, because each one's results between those games lie side by side.
        rows = self._sql.run(
            f"SELECT p.id, {TALLY} FROM players p NOT INDEXED"
            " CROSS JOIN results r ON r.player = p.id CROSS JOIN games g ON g.id = r.game"
            " WHERE p.network = ? AND r.game BETWEEN ? AND ? AND rating_after IS NOT NULL"
            f" AND ended_at >= ? AND ended_at < ? AND {_AT_VENUE if venue else 1}"
            " GROUP BY p.id ORDER BY sum(score) DESC, count(*), p.id LIMIT ?",
            *(network, first_game, last_game, since, until),
            *((venue.channel, venue.from_inside) if venue else ()),
            limit,
        )
        query = f"SELECT {STANDING} FROM players WHERE id = ?"
        return [(read_standing(self._sql.row(query, row[0])), Tally(*row[1:])) for row in rows]

    def place(self, network: str, rating: float) -> tuple[int, int]:
        """Return a rating's place, and the number of rated players on the network.

        Ratings that are shown as the same whole number share a place.
        """
        shown = round(rating)
        # Python rounds a half to the even side.
        above = ">=" if shown % 2 else ">"
        ahead, rated = self._sql.row(
            f"SELECT count(CASE WHEN rating {above} ? THEN 1 END), count(rating) FROM players"
            " WHERE network = ?",
            *(shown + 0.5, network),
        )
        return ahead + 1, rated
