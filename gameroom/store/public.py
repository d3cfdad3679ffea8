"""The history as anyone may see it, on the web.

Every figure here is drawn from public games alone: a name or a rating is the one that the player
had after their last public game, so nothing changes when a hidden game is played.
"""

from __future__ import annotations

from .database import Database
from .names import is_verified, shown_name
from .reading import MAX_ID, NOT_SECRET_NOW, PUBLIC, TALLY, read_computer_tallies, read_game
from .tournaments import StoredTournament, read_tournament
from .values import RatingPoint, Standing, StoredGame, Tally

# CROSS JOIN makes SQLite start from the player's results rather than from all games.
_PLAYED = f"FROM results r CROSS JOIN games g ON g.id = r.game WHERE {PUBLIC} AND r.player ="
_RATED = "AND rating_after IS NOT NULL"
_NEWEST = "ORDER BY r.game DESC LIMIT"
_ENTERED_BY = "SELECT tournament FROM names JOIN entrants e ON e.name = names.id WHERE player ="


class PublicHistory:
    def __init__(self, sql: Database) -> None:
        self._sql = sql

    def networks(self) -> list[str]:
        rows = self._sql.run(
            "SELECT DISTINCT network"
            " FROM (SELECT DISTINCT network, folded_channel FROM games WHERE public) g"
            f" WHERE {NOT_SECRET_NOW} ORDER BY network"
        )
        return [network for (network,) in rows]

    def leaders(self, network: str, limit: int) -> list[Standing]:
        rows = self._sql.run(
            f"SELECT p.id, (SELECT rating_after {_PLAYED} p.id {_RATED} {_NEWEST} 1) AS shown"
            " FROM players p WHERE p.network = ? ORDER BY shown DESC, p.id LIMIT ?",
            network,
            limit,
        )
        standings = (self.standing(player) for player, rating in rows if rating is not None)
        return [standing for standing in standings if standing]

    def standing(self, player: int) -> Standing | None:
        """None for a player who is unknown, or known from hidden games only."""
        if not 0 < player <= MAX_ID:
            return None
        key = self._sql.value("SELECT key FROM players WHERE id = ?", player)
        seats = [
            (game.network, seat.name)
            for game in self.games_of(player, 1)
            for seat in game.seats
            if seat.player_id == player and seat.name is not None
        ]
        if key is None or not seats:
            return None
        network, name = seats[0]
        rating, deviation = self._sql.row(
            f"SELECT rating_after, deviation {_PLAYED} ? {_RATED} {_NEWEST} 1", player
        ) or (None, None)
        tally = Tally(*self._sql.row(f"SELECT {TALLY} {_PLAYED} ? {_RATED}", player))
        name = shown_name(key, name)
        return Standing(player, network, name, is_verified(key), rating, deviation, tally)

    def computer_tallies(self, player: int) -> dict[str, Tally]:
        return read_computer_tallies(self._sql, player, PUBLIC)

    def ratings(self, player: int, limit: int) -> list[RatingPoint]:
        """The rating after each game, thinned evenly to `limit` points that end with the last."""
        count = self._sql.value(f"SELECT count(*) {_PLAYED} ? {_RATED}", player)
        rows = self._sql.run(
            "SELECT ended_at, rating_after, deviation FROM ("
            " SELECT ended_at, rating_after, deviation,"
            f" row_number() OVER (ORDER BY r.game DESC) - 1 AS age {_PLAYED} ? {_RATED}"
            ") WHERE age % ? = 0 ORDER BY age DESC",
            player,
            max(1, -(-count // limit)),
        )
        return [RatingPoint(*row) for row in rows]

    def game(self, game_id: int) -> StoredGame | None:
        game = read_game(self._sql, game_id)
        return game if game and game.public else None

    def latest_games(self, limit: int) -> list[StoredGame]:
        return self._games(f"SELECT id FROM games g WHERE {PUBLIC} ORDER BY id DESC LIMIT ?", limit)

    def games_of(self, player: int, limit: int) -> list[StoredGame]:
        return self._games(f"SELECT r.game {_PLAYED} ? {_NEWEST} ?", player, limit)

    def tournament(self, number: int) -> StoredTournament | None:
        tournament = read_tournament(self._sql, number)
        return tournament if tournament and tournament.heading.public else None

    def latest_tournaments(self, limit: int, player: int | None = None) -> list[StoredTournament]:
        """Everybody's, or those that one player is in, without any that were never begun."""
        rows = self._sql.run(
            f"SELECT id FROM tournaments g WHERE {PUBLIC} AND (begun OR ending IS NULL)"
            f" AND (? IS NULL OR id IN ({_ENTERED_BY} ?)) ORDER BY id DESC LIMIT ?",
            *(player, player, limit),
        )
        return list(filter(None, (self.tournament(number) for (number,) in rows)))

    def _games(self, query: str, *values: object) -> list[StoredGame]:
        games = (self.game(game_id) for (game_id,) in self._sql.run(query, *values))
        return [game for game in games if game]
