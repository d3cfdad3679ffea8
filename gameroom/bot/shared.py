"""What the plugins share: a connection for each network, and the lock around everything."""

from __future__ import annotations

import threading
from typing import Protocol

from ..tables.people import Who
from .network import Network
from .reading.playback import Playback
from .sending.outbox import Outbox

# Held by every way into the plugins. Timers take no plugin's lock, and nesting can run a command
# on another thread.
LOCK = threading.RLock()


class Connection:
    def __init__(self, name: str) -> None:
        self.network = Network(name)
        self.outbox = Outbox(self.network)
        self.playback = Playback(self.network, self.outbox.window)
        # The last QUIT that was only a change of host: the nick, the old user@host and when.
        self.host_change = "", "", 0.0


class LoadedGame(Protocol):
    @property
    def command_prefix(self) -> str: ...

    def live_tables(self, network: str, channel: str) -> int: ...

    def is_playing(self, network: str, who: Who) -> bool: ...

    def called_since(self, network: str, since: float) -> set[str]: ...


class Shared:
    """Lasts while any game plugin is loaded."""

    _instance: Shared | None = None

    def __init__(self) -> None:
        self.games: list[LoadedGame] = []
        self._connections: dict[str, Connection] = {}

    @classmethod
    def join(cls, game: LoadedGame) -> Shared:
        shared = cls._instance = cls._instance or cls()
        shared.games.append(game)
        return shared

    def leave(self, game: LoadedGame) -> None:
        self.games = [other for other in self.games if other is not game]
        if not self.games and Shared._instance is self:
            for connection in self._connections.values():
                connection.outbox.flush()
            Shared._instance = None

    def connection(self, network: str) -> Connection:
        if network.lower() not in self._connections:
            self._connections[network.lower()] = Connection(network)
        return self._connections[network.lower()]
