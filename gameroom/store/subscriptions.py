"""Who wants to be called when somebody looks for a game, and when they last were."""

from __future__ import annotations

import builtins
from collections.abc import Iterable

from .database import Database
from .names import fold_loosely

_TABLES = ("subscriptions", "last_calls")
_ONE = "FROM subscriptions WHERE network = ? AND folded_channel = ? AND key = ?"


class Subscriptions:
    def __init__(self, database: Database) -> None:
        self._sql = database

    def set(self, network: str, channel: str, key: str, on: bool) -> None:
        change = "INSERT OR IGNORE INTO subscriptions VALUES (?, ?, ?)" if on else f"DELETE {_ONE}"
        self._sql.write(change, network, fold_loosely(channel), key)

    def has(self, network: str, channel: str, keys: Iterable[str]) -> bool:
        folded = fold_loosely(channel)
        return any(self._sql.row(f"SELECT 1 {_ONE}", network, folded, key) for key in keys)

    def due(self, network: str, channel: str, called_before: float) -> builtins.set[str]:
        """Return the channel's subscribers who have not been called anywhere since that time."""
        query = "SELECT key FROM subscriptions WHERE network = ? AND folded_channel = ?"
        subscribers = {key for (key,) in self._sql.run(query, network, fold_loosely(channel))}
        return subscribers - self.called_since(network, called_before)

    def called_since(self, network: str, since: float) -> builtins.set[str]:
        query = "SELECT key FROM last_calls WHERE network = ? AND called_at > ?"
        return {key for (key,) in self._sql.run(query, network, since)}

    def mark_called(self, network: str, keys: Iterable[str], now: float) -> None:
        with self._sql.transaction():
            for key in keys:
                self._sql.run("REPLACE INTO last_calls VALUES (?, ?, ?)", network, key, now)

    def erase(self, network: str, key: str) -> bool:
        """Remove every trace of the key. False if there was none."""
        found = False
        with self._sql.transaction():
            for table in _TABLES:
                query = f"DELETE FROM {table} WHERE network = ? AND key = ?"
                found |= bool(self._sql.write(query, network, key))
        return found

    def hand_over(self, network: str, from_key: str, into_key: str) -> None:
        with self._sql.transaction():
            last_call = self._sql.value(
                "SELECT max(called_at) FROM last_calls WHERE network = ? AND key IN (?, ?)",
                *(network, from_key, into_key),
            )
            if last_call is not None:
                self.mark_called(network, [into_key], last_call)
            self._sql.run(
                "UPDATE OR IGNORE subscriptions SET key = ? WHERE network = ? AND key = ?",
                *(into_key, network, from_key),
            )
            self.erase(network, from_key)
