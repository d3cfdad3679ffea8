"""Ties each of the bot's registered users to one key, whatever they later call themselves."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from .database import Database

_STORED_KEYS = (
    "SELECT key FROM players UNION SELECT key FROM subscriptions UNION SELECT key FROM stoppers"
)


class BotUsers:
    """Maps Limnoria's user ids to keys. A deleted user's key stays taken, with no id."""

    def __init__(self, database: Database) -> None:
        self._sql = database
        self.read()

    def read(self) -> None:
        self._ids: dict[str, int | None] = dict(self._sql.run("SELECT key, id FROM bot_users"))
        self._keys = {user_id: key for key, user_id in self._ids.items()}

    def key(self, user_id: int, name: str) -> str:
        """Return the user's key, or the one that they would get."""
        key = self._keys.get(user_id) or f"user:{name.lower()}"
        while self._ids.get(key, user_id) != user_id:
            key += f"#{user_id}"
        return key

    def keep(self, user_id: int, key: str) -> None:
        self._sql.write("INSERT OR IGNORE INTO bot_users VALUES (?, ?)", key, user_id)
        self._ids[key], self._keys[user_id] = user_id, key

    def match(self, names: Mapping[int, str], seated: Collection[str | None]) -> None:
        """Catch up with Limnoria's users, since it may hand out a deleted user's id again.

        A stored key that is tied to no user yet goes to whoever has that name now.
        """
        for user_id in self._keys.keys() - {None, *names}:
            self._sql.write("UPDATE bot_users SET id = NULL WHERE id = ?", user_id)
        self.read()
        stored = self._sql.run(f"SELECT key FROM ({_STORED_KEYS}) WHERE key LIKE 'user:%'")
        in_use = {*seated, *(key for (key,) in stored)}
        for user_id, name in names.items():
            if (key := self.key(user_id, name)) in in_use and key not in self._ids:
                self.keep(user_id, key)

    def erase_unused(self, keys: Collection[str], seated: Collection[str | None]) -> None:
        """Erase those of the keys that no record, subscription or seat uses, on any network."""
        for key in set(keys).difference(seated):
            self._sql.write(
                f"DELETE FROM bot_users WHERE key = ? AND key NOT IN ({_STORED_KEYS})", key
            )
        self.read()
