"""Whom an op has barred from a channel's games."""

from __future__ import annotations

from typing import NamedTuple

from .database import Database


class Ban(NamedTuple):
    """One person's ban. `mask` is user@host, and `until` is None if it lasts until lifted."""

    nick: str
    mask: str
    account: str | None
    until: float | None


class Bans:
    """Stores bans apart from records, so that forgetting lifts none. Callers fold the channel."""

    def __init__(self, database: Database) -> None:
        self._sql = database

    def in_force(self, network: str, channel: str, now: float) -> list[Ban]:
        """List a channel's bans, the newest first."""
        rows = self._sql.run(
            "SELECT nick, mask, account, until FROM bans WHERE network = ? AND channel = ?"
            " AND (until IS NULL OR until > ?) ORDER BY rowid DESC",
            *(network, channel, now),
        )
        return [Ban(*row) for row in rows]

    def add(self, network: str, channel: str, ban: Ban) -> None:
        """Store a ban, in place of any on the same user@host and account."""
        with self._sql.transaction():
            self.lift(network, channel, ban)
            self._sql.run("INSERT INTO bans VALUES (?, ?, ?, ?, ?, ?)", network, channel, *ban)

    def lift(self, network: str, channel: str, ban: Ban) -> None:
        self._sql.write(
            "DELETE FROM bans WHERE network = ? AND channel = ? AND mask = ? AND account IS ?",
            *(network, channel, ban.mask, ban.account),
        )

    def erase_expired(self, now: float) -> None:
        self._sql.write("DELETE FROM bans WHERE until <= ?", now)
