"""The one object that the plugins share: an outbox for each network, and the lock around it."""

from __future__ import annotations

import threading

from .link import Link
from .outbox import Outbox

# Held by every way into the plugins. Timers take no plugin's lock, and nesting can run a command
# on another thread.
LOCK = threading.RLock()


class Post:
    """Lasts while any game plugin is loaded."""

    _shared: Post | None = None

    def __init__(self) -> None:
        self._outboxes: dict[str, Outbox] = {}
        self._owners: set[object] = set()

    @classmethod
    def join(cls, owner: object) -> Post:
        post = cls._shared = cls._shared or cls()
        post._owners.add(owner)
        return post

    def leave(self, owner: object) -> None:
        self._owners.discard(owner)
        for outbox in self._outboxes.values():
            outbox.disown(owner)
            if not self._owners:
                outbox.flush()
        if not self._owners and Post._shared is self:
            Post._shared = None

    def outbox(self, network: str) -> Outbox:
        if network.lower() not in self._outboxes:
            self._outboxes[network.lower()] = Outbox(Link(network))
        return self._outboxes[network.lower()]
