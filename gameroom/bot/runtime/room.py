"""What exists once for each game on each network."""

from __future__ import annotations

import time
from random import Random

from ...sessions import events
from ...sessions.lobby import Lobby
from ...sessions.players.people import Seat
from ...sessions.players.presence import Who
from ...sessions.table.table import Table
from ...text import Scene
from ..limnoria.permissions import bot_user
from ..limnoria.timer import Timer
from .connection import Connection
from .declined import DeclinedChallenges
from .identities import Identities
from .loaded_plugin import LoadedPlugin
from .loop import Loop
from .storage import Storage

GIVE_UP_OFFLINE = 7 * 86400


class Room:
    """Holds one game's sessions on one network, and the loop that runs them.

    It is also the table machine's `Context`: its methods answer that machine's questions.
    """

    def __init__(self, plugin: LoadedPlugin, connection: Connection, storage: Storage) -> None:
        self.plugin, self.game, self.wording = plugin, plugin.game, plugin.wording
        self.network, self.outbox = connection.network, connection.outbox
        self.spotlight, self.storage = connection.spotlight, storage
        self.identities = Identities(self.network, storage)
        self.lobby = Lobby(self.identities)
        self.loop = loop = Loop(self.lobby, self.network, self._heartbeat)
        self.apply, self.report, self.alarms = loop.apply, loop.report, loop.alarms
        self.alarms.go_on_from(storage.journal.last_running(self.network.name))
        self.declined = DeclinedChallenges()
        self.daily_timer = Timer("daily")

    def close(self) -> None:
        self._keep_time()
        for table in self.lobby:
            self.spotlight.remove(table)
        self.outbox.disown(self)
        self.alarms.clear()
        self.daily_timer.cancel()

    @property
    def rng(self) -> Random:
        return self.plugin.rng

    @property
    def on_same_network(self) -> list[Room]:
        """The rooms of all the games on this network, this one included."""
        return [room for room in ROOMS.values() if room.network is self.network]

    def scene_in(
        self, channel: str | None, names: tuple[str, ...] = (), color: bool = False
    ) -> Scene:
        network, commands = self.network, self.plugin.names
        return Scene(
            names,
            network.nick,
            command=lambda usage: commands.to_type(usage, network.command_prefix(channel)),
            # A server may refuse a coloured line in a +c channel.
            color=color and not (channel and network.has_mode(channel, "c")),
            private=channel is None,
            updated=commands.updated,
        )

    def scene(self, table: Table, private: bool = False) -> Scene:
        return self.scene_in(None if private else table.channel, table.names, table.options.color)

    def same(self, first: str, second: str) -> bool:
        return self.network.same(first, second)

    def is_secret(self, channel: str) -> bool:
        return self.network.is_secret(channel)

    def can_speak(self, channel: str) -> bool:
        is_stopped = self.network.is_muted(channel) or self.plugin.permissions.is_silenced(channel)
        return self.network.is_in(channel) and not is_stopped

    def can_hear(self, seat: Seat) -> bool:
        return not (self.outbox.inbound.deaf_seconds and self.outbox.inbound.counts(seat.nick))

    def seconds_until(self, day: int) -> float:
        return day * 86400 - time.time()

    def is_watched(self, table: Table) -> bool:
        return self.spotlight.is_on(table)

    def is_in(self, channel: str, who: Who) -> bool:
        member = self.network.members.get(who.nick, channel)
        return bool(member and member.mask == who.mask)

    def would_take_move(self, seat: Seat) -> bool:
        permissions, mask = self.plugin.permissions, seat.who.mask
        # Only an ignore of who sat down counts, so that moving under one escapes no loss.
        is_same_host = seat.person.host_hash == self.storage.history.hash_host(mask)
        if is_same_host and permissions.is_ignored(f"{seat.person.name}!{mask}"):
            return False
        return permissions.would_take(f"{seat.nick}!{mask}", f"{self.game.command_prefix}play")

    def is_bot_user(self, who: Who) -> bool:
        return bot_user(f"{who.nick}!{who.mask}") is not None

    def is_busy(self, who: Who) -> bool:
        """Whether the person is at a live table that would not give way to another."""
        now = self.alarms.now()
        return any(not place.table.is_idle(now) for place in self.lobby.players.find(who))

    def make_way(self, who: Who) -> None:
        """Have a person's idle game give way, because they are about to sit down elsewhere."""
        for table, _at in self.lobby.players.find(who):
            if table.is_idle(self.alarms.now()):
                self.apply(table, events.GaveWay())

    def label(self, table: Table) -> str:
        """Return the tag that tells a table's lines from those of other tables in its channel."""
        if table.is_private:
            return ""
        counts = {room: len(room.lobby.live_in(table.channel)) for room in self.on_same_network}
        own = counts.pop(self, 0) - (table.is_live and not table.is_slow)
        if any(counts.values()):
            return f"[{self.game.command_prefix} {table.number}]"
        return f"[{table.number}]" if own else ""

    def _heartbeat(self) -> None:
        self._keep_time()
        if self.alarms.offline_seconds >= GIVE_UP_OFFLINE:
            # Tournaments first, or they would start new games.
            for each in sorted(self.lobby.sessions.values(), key=lambda it: type(it) is Table):
                if not each.options.slow:
                    self.report(each.id, events.Abandoned())

    def _keep_time(self) -> None:
        if not all(each.needs_presence for each in self.lobby.sessions.values()):
            with self.storage.if_possible():
                self.storage.journal.note_running(self.network.name, self.alarms.now())


# By plugin, and by network in lower case.
ROOMS: dict[tuple[LoadedPlugin, str], Room] = {}


def rooms_of(plugin: LoadedPlugin) -> list[Room]:
    return [room for room in ROOMS.values() if room.plugin is plugin]


def seated_keys(plugin: LoadedPlugin) -> set[str | None]:
    """Return the keys of all who have a seat in this game, on any network."""
    sessions = (each for room in rooms_of(plugin) for each in room.lobby.sessions.values())
    return {seat.person.key for each in sessions for seat in each.seats}
