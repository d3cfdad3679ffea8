"""What the plugins share: a link for each network, and the lock around everything."""

from __future__ import annotations

import threading
from typing import Protocol

from ...sessions.players.presence import Who
from ..irc.network import Network
from ..irc.playback import Playback
from ..limnoria.permissions import Permissions
from ..outgoing.outbox import Outbox
from ..outgoing.spotlight import Spotlight

# Held by every way into the plugins. Timers take no plugin's lock, and nesting can run a command
# on another thread.
LOCK = threading.RLock()


class Link:
    """The bot's connection to one network, as all the games use it."""

    def __init__(self, name: str) -> None:
        self.network = Network(name)
        self.outbox = Outbox(self.network, LOCK)
        self.spotlight = Spotlight()
        self.playback = Playback(self.network, self.outbox.flow)
        # The last QUIT that was only a change of host: the nick, the old user@host and when.
        self.host_change = "", "", 0.0


class LoadedGame(Protocol):
    @property
    def command_prefix(self) -> str: ...

    @property
    def permissions(self) -> Permissions: ...

    def live_tables(self, network: str, channel: str) -> int: ...

    def is_playing(self, network: str, who: Who) -> bool: ...

    def called_since(self, network: str, since: float) -> set[str]: ...


class Shared:
    """Holds the links, for as long as any game plugin is loaded."""

    _instance: Shared | None = None

    def __init__(self) -> None:
        self.games: list[LoadedGame] = []
        self._links: dict[str, Link] = {}

    @classmethod
    def join(cls, game: LoadedGame) -> Shared:
        shared = cls._instance = cls._instance or cls()
        shared.games.append(game)
        return shared

    def leave(self, game: LoadedGame) -> None:
        self.games = [other for other in self.games if other is not game]
        if not self.games and Shared._instance is self:
            for link in self._links.values():
                link.outbox.flush()
            Shared._instance = None

    def link(self, network: str) -> Link:
        if network.lower() not in self._links:
            self._links[network.lower()] = Link(network)
        return self._links[network.lower()]
