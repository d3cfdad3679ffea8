"""The voices that the bot has given, so that it can take them back after a crash."""

from __future__ import annotations

from collections.abc import Iterable

from .database import Database

# A channel, a nick and a user@host.
Voice = tuple[str, str, str]


class Voices:
    def __init__(self, database: Database) -> None:
        self._transaction, self._sql = database.transaction, database.writer

    def load(self, network: str) -> list[Voice]:
        return self._sql.run("SELECT channel, nick, mask FROM voices WHERE network = ?", network)

    def save(self, network: str, voices: Iterable[Voice]) -> None:
        with self._transaction():
            self._sql.run("DELETE FROM voices WHERE network = ?", network)
            for voice in voices:
                self._sql.run("INSERT INTO voices VALUES (?, ?, ?, ?)", network, *voice)
