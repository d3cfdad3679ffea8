"""What the bot knows about one network at this moment."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any

from supybot import conf, ircdb, ircmsgs, ircutils, world

from ..tables.names import fold
from ..tables.people import Person, Seat, Who

# How long a bot with many channels may take to join one, at a line a second.
JOIN_SECONDS = 300
# Channel modes that keep a game off the web pages.
HIDING_MODES = "sp"
_LINE_BYTES = 512
# The longest "!user@host" that a server is likely to put before our lines.
_MASK_BYTES = 76


class Network:
    """Looks the Irc object up each time: `disconnect` and `connect` replace it."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def irc(self) -> Any:
        return world.getIrc(self.name)

    @property
    def nick(self) -> str:
        return str(self.irc.nick if self.irc else conf.supybot.nick())

    @property
    def has_socket(self) -> bool:
        """False in Limnoria's test cases, whose Irc has no server to wait for."""
        return self.irc is not None and self.irc.driver is not None

    @property
    def is_up(self) -> bool:
        irc = self.irc
        if irc is None or irc.zombie:
            return False
        if irc.driver is None:
            return bool(world.testing)
        return bool(irc.afterConnect and getattr(irc.driver, "connected", True))

    def fold(self, name: str) -> str:
        """Limnoria's own comparison is rfc1459 whatever the server says."""
        casemapping = self.irc and self.irc.state.supported.get("casemapping")
        return fold(name, (casemapping or "rfc1459").lower())

    def same(self, first: str, second: str) -> bool:
        # Limnoria's sets hand out strings whose own == is rfc1459.
        return str(first) == str(second) or self.fold(first) == self.fold(second)

    def is_me(self, nick: str) -> bool:
        return self.same(nick, self.nick)

    def is_in(self, channel: str) -> bool:
        return self._channel(channel) is not None

    def is_secret(self, channel: str) -> bool:
        return self.has_mode(channel, HIDING_MODES)

    def is_syncing(self, channel: str) -> bool:
        """Whether Limnoria still waits to hear who is in a channel that it has joined."""
        return self.has_socket and time.time() < self.irc.startedSync.get(channel, 0) + JOIN_SECONDS

    def has_mode(self, channel: str, modes: str) -> bool:
        state = self._channel(channel)
        return state is not None and any(mode in state.modes for mode in modes)

    def has_member(self, channel: str, nick: str) -> bool:
        state = self._channel(channel)
        return state is not None and nick in state.users

    def is_op(self, channel: str, nick: str) -> bool:
        state = self._channel(channel)
        if state is None or nick not in state.ops:
            return False
        # Limnoria's set would also say yes to a{ when the op is a[.
        return any(self.same(op, nick) for op in state.ops)

    def members(self, channel: str) -> Iterator[Who]:
        """Without accounts: those come only from the server's own word on a person."""
        state = self._channel(channel)
        for nick in list(state.users) if state else ():
            yield Who(str(nick), self._mask(nick))

    def member(self, channel: str, nick: str) -> Who | None:
        return next((who for who in self.members(channel) if self.same(who.nick, nick)), None)

    def in_sight(self, nick: str, apart_from: str = "") -> bool:
        """Whether the nick is in a channel of ours, so that we would see it quit or change."""
        channels = self.irc.state.channels.items()
        return any(
            nick in state.users and fold(name) != fold(apart_from) for name, state in channels
        )

    def still_here(self, seat: Seat) -> bool:
        return self._mask(seat.nick) == seat.person.mask and self.in_sight(seat.nick)

    def is_somebody_elses(self, seat: Seat) -> bool:
        return self.is_up and self.in_sight(seat.nick) and not self.still_here(seat)

    def sender(self, msg: Any) -> Who:
        return Who(msg.nick, f"{msg.user}@{msg.host}", self._account(msg))

    def keys(self, who: Who) -> tuple[str, ...]:
        """The keys that a person's rating may stand under, the best proven first."""
        try:
            user = ircdb.users.getUser(f"{who.nick}!{who.mask}").name
        except (KeyError, ValueError):
            user = None
        names = {"account": who.account, "user": user, "nick": who.nick}
        return tuple(self.key(kind, name) for kind, name in names.items() if name)

    def person(self, who: Who) -> Person:
        return Person(self.keys(who)[0], who.account, who.mask)

    def key(self, kind: str, name: str) -> str:
        return f"{kind}:{name.lower() if kind == 'user' else self.fold(name)}"

    def space_for(self, target: str) -> int:
        """The bytes of text that fit in a line once the server has put our prefix before it."""
        prefix = max(len(self.irc.prefix.encode()), len(self.nick.encode()) + _MASK_BYTES)
        return _LINE_BYTES - prefix - len(f": PRIVMSG {target} :\r\n".encode())

    def command_prefix(self, channel: str | None) -> str:
        if channel is None:
            return ""
        ways = conf.supybot.reply.whenAddressedBy
        chars, strings, by_nick = (
            way.getSpecific(self.name, channel)() for way in (ways.chars, ways.strings, ways.nick)
        )
        if chars or strings:
            return str(chars[0] if chars else min(strings))
        return f"{self.nick}: " if by_nick else f"/msg {self.nick} "

    def ask_for_accounts(self, channel: str) -> None:
        """The WHO that Limnoria sends on joining, whose replies carry each member's account."""
        msg = ircmsgs.who(channel, args=("%tuhnairf,1",))
        if msg not in self.irc.queue:
            self.irc.queueMsg(msg)

    def _channel(self, channel: str) -> Any:
        irc = self.irc
        state = irc and irc.state.channels.get(channel)
        return state if state is not None and irc.nick in state.users else None

    def _mask(self, nick: str) -> str:
        hostmask = self.irc.state.nicksToHostmasks.get(nick, "")
        if not ircutils.isUserHostmask(hostmask):
            return ""
        known_nick, _, mask = hostmask.partition("!")
        return str(mask) if self.same(known_nick, nick) else ""

    def _account(self, msg: Any) -> str | None:
        state = self.irc.state
        account = msg.server_tags.get("account")
        if msg.command == "ACCOUNT":
            account = msg.args[0]
        elif msg.command == "JOIN" and len(msg.args) > 2:
            account = msg.args[1]
        elif (
            "account-tag" not in state.capabilities_ack
            # Only with both is Limnoria's memory of accounts up to date, and only in channels.
            and {"extended-join", "account-notify"} <= state.capabilities_ack
            and self.in_sight(msg.nick)
        ):
            account = getattr(state, "nicksToAccounts", {}).get(msg.nick)
        return str(account) if account and account != "*" else None
