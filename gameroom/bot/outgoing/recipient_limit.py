"""Keeps to a server's limit on how many new people a client may message.

ircu's refusal, 439, says how long to wait. Each line to anybody new before then adds to the wait,
and after a few such lines it drops them without a word.
"""

from __future__ import annotations

from .. import uptime
from ..irc.network import Network

# ircu remembers 20 targets, and the games' channel is one.
_REMEMBERED = 19
_LONGEST_WAIT = 300


class RecipientLimit:
    def __init__(self, network: Network) -> None:
        self._network = network
        # The nicks that the bot has lately talked with, the latest last.
        self._known: dict[str, None] = {}
        self._closed_until = 0.0

    @property
    def is_closed(self) -> bool:
        """Whether the server would refuse a PRIVMSG to somebody new."""
        return uptime.seconds() < self._closed_until

    def talked_with(self, nick: str) -> None:
        self._known.pop(self._network.fold(nick), None)
        self._known[self._network.fold(nick)] = None
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]

    def renamed(self, old_nick: str, new_nick: str) -> None:
        if self._network.fold(old_nick) in self._known:
            del self._known[self._network.fold(old_nick)]
            self.talked_with(new_nick)

    def refused(self, nick: str, seconds: float) -> None:
        self._known.pop(self._network.fold(nick), None)
        self._closed_until = uptime.seconds() + min(seconds, _LONGEST_WAIT)

    def must_wait(self, nick: str) -> bool:
        is_new = self.is_closed and self._network.fold(nick) not in self._known
        return is_new and not self.channel_for(nick)

    def channel_for(self, nick: str) -> str | None:
        """Return a channel through which CPRIVMSG reaches this nick, whatever the limit."""
        network = self._network
        channels = network.voiced_in(network.nick) if network.offers("cprivmsg") else ()
        return next((each for each in channels if network.members.get(nick, each)), None)
