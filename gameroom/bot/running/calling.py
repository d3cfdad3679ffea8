"""Calls the people who have asked to hear when somebody wants a game."""

from __future__ import annotations

import time
from dataclasses import dataclass

from ...tables.people import Who
from ...text import size
from ..sending.lanes import Kind, Line
from ..sending.outbox import Outbox
from .context import BotContext
from .storage import Storage

QUIET_SECONDS = 3600


@dataclass
class Caller:
    context: BotContext
    storage: Storage
    outbox: Outbox

    def due(self, channel: str) -> set[str]:
        """The keys of the subscribers whom no game has called lately."""
        network, since = self.context.network.name, time.time() - QUIET_SECONDS
        keys = self.storage.subscriptions.due(network, channel, since)
        for game in self.context.shared.games if keys else ():
            keys -= game.called_since(network, since)
        return keys

    def call(self, channel: str, text: str, apart_from: str) -> None:
        """In one line. Whoever does not fit in it is called the next time."""
        network, due = self.context.network, self.due(channel)
        space, called = network.space_for(channel) - size(text), {}
        for member in network.members.of(channel) if self.context.can_speak(channel) else ():
            who = Who(member.nick, member.mask, member.account)
            if member.is_away or not who.mask or network.same(who.nick, apart_from):
                continue
            keys = due.intersection(network.keys(who))
            if keys and space >= size(who.nick) + 2 and not self._is_playing(who):
                called[who.nick] = keys
                space -= size(who.nick) + 2
        if not called:
            return
        with self.storage.if_possible():
            keys = {key for each in called.values() for key in each}
            self.storage.subscriptions.mark_called(network.name, keys, time.time())
            self.outbox.add(Line(None, channel, f"{', '.join(called)}: {text}", Kind.ANSWER))

    def _is_playing(self, who: Who) -> bool:
        network = self.context.network.name
        return any(game.is_playing(network, who) for game in self.context.shared.games)
