"""The journal: each table or party in play, as one JSON object."""

from __future__ import annotations

import json
from typing import Any

from .database import Database


def to_json(data: dict[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":"))


def from_json(text: str) -> dict[str, Any] | None:
    try:
        data = json.loads(text)
    except (TypeError, ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


class Journal:
    def __init__(self, database: Database) -> None:
        self._sql = database

    def save(self, table_id: str, data: dict[str, Any]) -> None:
        self._sql.write(
            "INSERT INTO journal (table_id, data) VALUES (?, ?)"
            " ON CONFLICT (table_id) DO UPDATE SET data = excluded.data",
            table_id,
            to_json(data),
        )

    def delete(self, table_id: str) -> None:
        self._sql.write("DELETE FROM journal WHERE table_id = ?", table_id)

    def load(self) -> list[tuple[str, dict[str, Any] | None]]:
        """List the rows in the order of its first save, with None for data that cannot be read."""
        rows = self._sql.run("SELECT table_id, data FROM journal ORDER BY position")
        return [(table_id, from_json(data)) for table_id, data in rows]

    def set_aside(self, table_id: str) -> None:
        """Move a row to the table `set_aside`, where the bot's owner can look at it."""
        with self._sql.transaction():
            self._sql.run(
                "INSERT INTO set_aside SELECT table_id, data FROM journal WHERE table_id = ?",
                table_id,
            )
            self.delete(table_id)

    def note_running(self, network: str, now: float) -> None:
        """Store the time of a network's game clock, from which the next start goes on counting."""
        self._sql.write("REPLACE INTO heartbeats VALUES (?, ?)", network.lower(), now)

    def last_running(self, network: str) -> float:
        query = "SELECT running_at FROM heartbeats WHERE network = ?"
        return self._sql.value(query, network.lower()) or 0.0
