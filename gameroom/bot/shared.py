"""The one object that the plugins share: an outbox for each network, and the lock around it."""

from __future__ import annotations

import threading

from .network import Network
from .sending.outbox import Outbox

# Held by every way into the plugins. Timers take no plugin's lock, and nesting can run a command
# on another thread.
LOCK = threading.RLock()


class Shared:
    """Lasts while any game plugin is loaded."""

    _instance: Shared | None = None

    def __init__(self) -> None:
        self._outboxes: dict[str, Outbox] = {}
        self._owners: set[object] = set()

    @classmethod
    def join(cls, owner: object) -> Shared:
        shared = cls._instance = cls._instance or cls()
        shared._owners.add(owner)
        return shared

    def leave(self, owner: object) -> None:
        self._owners.discard(owner)
        if not self._owners and Shared._instance is self:
            for outbox in self._outboxes.values():
                outbox.flush()
            Shared._instance = None

    def outbox(self, network: str) -> Outbox:
        if network.lower() not in self._outboxes:
            self._outboxes[network.lower()] = Outbox(Network(network))
        return self._outboxes[network.lower()]
