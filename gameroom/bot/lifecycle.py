"""Starts and stops a plugin: opens its database, restores its sessions, and builds its rooms."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path

from supybot import conf, log, world

from ..sessions import events
from ..sessions.party.party import Party
from ..sessions.table.table import Table
from ..sessions.tournament.tournament import Tournament
from ..store.errors import StoreError
from .irc.network import JOIN_SECONDS
from .runtime import daily, tournament_storage, tracker
from .runtime.connection import CONNECTIONS, connection_to
from .runtime.loaded_plugin import PLUGINS, LoadedPlugin
from .runtime.party_driver import PartyDriver
from .runtime.room import ROOMS, Room, rooms_of, seated_keys
from .runtime.storage import Storage
from .runtime.table_driver import TableDriver
from .runtime.tournament_driver import TournamentDriver

_REOPEN_SECONDS = 60


def start(plugin: LoadedPlugin) -> None:
    """Restore the stored games. If that fails, each command says why and tries again."""
    with suppress(StoreError):
        _open_storage(plugin)
    plugin.switch_web()


def stop(plugin: LoadedPlugin) -> None:
    for room in rooms_of(plugin):
        room.close()
        del ROOMS[plugin, room.network.name.lower()]
    plugin.close()
    while CONNECTIONS and not PLUGINS:
        CONNECTIONS.popitem()[1].outbox.flush()


def room_for(plugin: LoadedPlugin, network: str) -> Room:
    """Return the plugin's room on a network. Raises StoreError if there is no database."""
    storage, key = plugin.storage or _open_storage(plugin), (plugin, network.lower())
    if key not in ROOMS:
        room = ROOMS[key] = Room(plugin, connection_to(network), storage)
        room.loop.drivers = {
            Table: TableDriver(room),
            Tournament: TournamentDriver(room),
            Party: PartyDriver(room),
        }
        daily.reveal_soon(room)
    return ROOMS[key]


def room_if_open(plugin: LoadedPlugin, network: str) -> Room | None:
    return room_for(plugin, network) if plugin.storage else None


def _open_storage(plugin: LoadedPlugin) -> Storage:
    path = Path(conf.supybot.directories.data(), "gameroom", f"{plugin.game.name}.sqlite3")
    storage = None
    plugin.reopen_timer.cancel()
    try:
        storage = Storage(plugin.game, path.absolute())
        tables, parties = storage.load(check=plugin.wording.title)
        tournaments = tournament_storage.load(storage, check=plugin.wording.title)
    except StoreError as error:
        if storage:
            storage.close()
        log.error("Cannot open %s: %s (%s)", path, error, error.__cause__ or "no other cause")
        plugin.reopen_timer.set(time.time() + _REOPEN_SECONDS, lambda: start(plugin))
        plugin.why_closed = error
        raise
    plugin.storage = storage
    for table in tables:
        room_for(plugin, table.network).alarms.go_on_from(
            max(table.turn.running_since or 0, table.active_at)
        )
    for table in tables:
        room = room_for(plugin, table.network)
        if table.is_live and table.turn.running_since is not None:
            # A slow game's clock was stored with it, so the game simply goes on.
            room.loop.put(table)
        else:
            room.apply(table, events.Restored(JOIN_SECONDS))
    others: list[Tournament | Party] = [*tournaments, *parties]
    for session in others:
        room_for(plugin, session.network).apply(session, events.Restored(0))
    storage.match_bot_users(seated_keys(plugin))
    for irc in world.ircs:
        tracker.find_players(room_for(plugin, irc.network))
    return storage
