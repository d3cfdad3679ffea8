"""Which record a connection plays under."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from supybot import ircdb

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
        return Who(name, ""), Person(self.key("user", name), name, is_bot_user=True)

    def person(self, who: Who) -> Person:
        """Return the person whom a connection would sit down as."""
        is_bot_user = bot_user(f"{who.nick}!{who.mask}") is not None
        host_hash = self.storage.history.hash_host(who.mask)
        return Person(self.keys(who)[0], who.nick, is_bot_user, host_hash)

    def keep(self, person: Person) -> None:
        """Tie a bot user to their key for good, now that something is stored under it."""
        users = self.storage.bot_users
        for user in ircdb.users.values() if (person.key or "").startswith("user:") else ():
            if users.key(user.id, user.name) == person.key:
                users.keep(user.id, person.key)

    def records(self, who: Who, sat_as: Iterable[Person]) -> dict[str, bool]:
        """Return the keys of a connection's records, and whether it has shown each to be its own.

        A login shows that. A nick's record takes the user@host that began it. `sat_as` are the
        persons whom the connection has sat down as, under any nick and from any user@host.
        """
        history, network = self.storage.history, self.network.name
        earlier = [person for person in sat_as if person.key and not person.is_verified]
        hosts = {history.hash_host(who.mask), *(person.host_hash for person in earlier)} - {None}
        return {
            key: Person(key).is_verified
            or history.host_hash_of(network, key) in hosts
            or not history.find(network, [key])
            for key in (*self.keys(who), *(person.key or "" for person in earlier))
        }
