"""The daily deal: its secret, who has had their try, and the results.

A result refers to its game in the history, so forgetting, merging and voiding apply to it too.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from .database import Database
from .names import keyed_hash, shown_name

_PLAYERS = (
    "FROM daily_games d JOIN games g ON g.id = d.game"
    " JOIN names n ON n.id = coalesce(name0, name1) JOIN players p ON p.id = n.player"
)


class DailyResult(NamedTuple):
    key: str
    name: str
    # The person's score less the computer's.
    margin: int
    # Shared by equal margins.
    place: int
    game: int


class Dailies:
    """Stores the tries and their results. Days are counted from 1970-01-01, in UTC."""

    def __init__(self, database: Database) -> None:
        self._sql = database

    def seed(self, network: str, day: int) -> str:
        """Return the day's seed, which tells nothing of any other day's."""
        secret = self._sql.value("SELECT secret FROM daily_secrets WHERE network = ?", network)
        # A network keeps the secret that version 3 gave it, or its day's deal would change.
        secret = secret or self._sql.value("SELECT secret FROM host_secret") + network.lower()
        return keyed_hash(secret, str(day))

    def has_tried(self, network: str, day: int, key: str, marks: Collection[str]) -> bool:
        """Whether this key has a game of that day, or one of the `marks` has had its try.

        A mark is a text that identifies a person, such as their key or their user@host.
        """
        seed = self.seed(network, day)
        played = f"SELECT 1 {_PLAYERS} WHERE d.network = ? AND day = ? AND key = ?"
        return bool(self._sql.row(played, network, day, key)) or any(
            self._sql.row("SELECT 1 FROM daily_tries WHERE mark = ?", keyed_hash(seed, mark))
            for mark in marks
        )

    def note_try(self, network: str, day: int, marks: Collection[str]) -> None:
        """Note who has had their try. Only hashes are stored, which forgetting leaves."""
        seed = self.seed(network, day)
        with self._sql.transaction():
            self._sql.run("DELETE FROM daily_tries WHERE day < ?", day)
            for mark in marks:
                self._sql.run("REPLACE INTO daily_tries VALUES (?, ?)", keyed_hash(seed, mark), day)

    def add(self, network: str, day: int, game: int, margin: int | None, is_secret: bool) -> None:
        """Note a game in the transaction that stores it. One that was given up has no margin."""
        self._sql.run(
            "INSERT INTO daily_games VALUES (?, ?, ?, ?, ?, 1)",
            *(game, network, day, margin, is_secret),
        )

    def board(self, network: str, day: int) -> list[DailyResult]:
        """List the day's results, the best first. Of two merged records, the first try stands."""
        rows = self._sql.run(
            "SELECT key, name, margin, rank() OVER (ORDER BY margin DESC), game FROM ("
            f" SELECT key, n.name, margin, void, min(game) AS game {_PLAYERS}"
            "  WHERE d.network = ? AND day = ? GROUP BY p.id"
            ") WHERE margin IS NOT NULL AND NOT void ORDER BY margin DESC, game",
            *(network, day),
        )
        return [DailyResult(key, shown_name(key, name), *rest) for key, name, *rest in rows]

    def players(self, network: str, day: int) -> list[tuple[str, str | None]]:
        """List the key and the host hash of each record that played a day's deal out."""
        played = "d.network = ? AND day = ? AND margin IS NOT NULL AND NOT void"
        return self._sql.run(f"SELECT key, host_hash {_PLAYERS} WHERE {played}", network, day)

    def first_hidden_day(self, network: str) -> int | None:
        query = "SELECT min(day) FROM daily_games WHERE network = ? AND hidden"
        day: int | None = self._sql.value(query, network)
        return day

    def reveal(self, network: str, before_day: int) -> None:
        """Show the games of the days that are over, except those begun from a secret channel."""
        due = "network = ? AND hidden AND day < ?"
        with self._sql.transaction():
            self._sql.run(
                "UPDATE games SET public = 1"
                f" WHERE id IN (SELECT game FROM daily_games WHERE {due} AND NOT secret)",
                *(network, before_day),
            )
            self._sql.run(f"UPDATE daily_games SET hidden = 0 WHERE {due}", network, before_day)
