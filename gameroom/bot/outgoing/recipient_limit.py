"""Keeps to a server's limit on how many new people a client may message.

The refusal of ircu and UnrealIRCd, 439, says how long to wait. Each line to anybody new before then
adds to the wait, and after a few such lines ircu drops them without a word.
"""

from __future__ import annotations

from .. import uptime
from ..irc.network import Network

# ircu's list of targets: it has 19 places for nicks, and enters a sender after the first 11.
_PLACES, _SENDERS_PLACE = 19, 11
_LONGEST_WAIT = 300


class RecipientLimit:
    def __init__(self, network: Network) -> None:
        self._network = network
        # Our copy of the server's list of the bot's recipients, the latest first.
        self._known = [""] * _PLACES
        self._closed_until = 0.0
        # Folded nicks that only a NOTICE reaches.
        self.by_notice: set[str] = set()

    def wrote_to(self, nick: str, place: int = 0) -> None:
        if self._network.fold(nick) not in self._known[:place]:
            self._forget(nick)
            self._known.insert(place, self._network.fold(nick))
            self._known.pop()

    def heard_from(self, nick: str) -> None:
        self.wrote_to(nick, _SENDERS_PLACE)

    def renamed(self, old_nick: str, new_nick: str) -> None:
        old, new = self._network.fold(old_nick), self._network.fold(new_nick)
        self._known = [new if each == old else each for each in self._known]

    def refused(self, nick: str, seconds: float) -> None:
        self._forget(nick)
        self._closed_until = uptime.seconds() + min(seconds, _LONGEST_WAIT)

    def must_wait(self, nick: str) -> bool:
        is_closed = uptime.seconds() < self._closed_until
        return is_closed and not (self._is_known(nick) or self.channel_for(nick))

    def takes_plain_privmsg(self, nick: str) -> bool:
        """Whether this nick can do without CPRIVMSG, which takes only one target."""
        return self._is_known(nick) or not (self.must_wait(nick) or self.channel_for(nick))

    def channel_for(self, nick: str) -> str | None:
        """Return a channel through which CPRIVMSG reaches this nick, whatever the limit."""
        network = self._network
        channels = network.voiced_in(network.nick) if network.offers("cprivmsg") else ()
        return next((each for each in channels if network.members.get(nick, each)), None)

    def _is_known(self, nick: str) -> bool:
        return self._network.fold(nick) in self._known[: self._network.server.remembered_recipients]

    def _forget(self, nick: str) -> None:
        if self._network.fold(nick) in self._known:
            self._known.remove(self._network.fold(nick))
            self._known.append("")
