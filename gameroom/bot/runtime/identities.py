"""Which record a connection plays under."""

from __future__ import annotations

from dataclasses import dataclass

from ...sessions.players.people import Person
from ...sessions.players.presence import Who
from ..irc.network import Network
from ..limnoria.permissions import bot_user
from .storage import Storage

KINDS = ("account", "user", "nick")


@dataclass
class Identities:
    """A key is `account:<name>`, `user:<name>` or `nick:<name>`.

    A bot user keeps their first key through `user changename`, and nobody else ever gets it.
    """

    network: Network
    storage: Storage

    def same(self, first: str, second: str) -> bool:
        return self.network.same(first, second)

    def still_here(self, who: Who) -> bool:
        return self.network.still_here(who)

    def keys(self, who: Who) -> tuple[str, ...]:
        """List the keys that a person's record may stand under, the best proven first."""
        user = bot_user(f"{who.nick}!{who.mask}")
        account = who.account and self.key("account", who.account)
        user_key = user and self.storage.bot_users.key(user.id, user.name)
        return tuple(filter(None, (account, user_key, self.key("nick", who.nick))))

    def key(self, kind: str, name: str) -> str:
        """Return the key that a name of this kind stands for today."""
        if kind != "user":
            return f"{kind}:{self.network.fold(name)}"
        user = bot_user(name)
        return self.storage.bot_users.key(user.id, user.name) if user else f"user:{name.lower()}"

    def look_up(self, name: str) -> tuple[Who, Person] | None:
        """Find a registered person who may be offline: an account that has played or is written
        as account:<name>, or else a bot user."""
        kind, _, name = name.rpartition(":")
        key, user = self.key("account", name), bot_user(name)
        if kind == "account" or (not kind and self.storage.history.find(self.network.name, [key])):
            return Who(name, "", name), Person(key, name)
        if kind not in ("", "user") or not user:
            return None
        self.storage.bot_users.keep(user.id, key := self.key("user", name))
        return Who(name, ""), Person(key, name, is_bot_user=True)

    def enrol(self, who: Who) -> Person:
        """Return the person under whose key something is about to be stored."""
        key, user = self.keys(who)[0], bot_user(f"{who.nick}!{who.mask}")
        if user and key.startswith("user:"):
            self.storage.bot_users.keep(user.id, key)
        return Person(key, who.nick, is_bot_user=user is not None)
