"""The lock around all the plugins, and timers that hold it."""

from __future__ import annotations

import threading
import uuid
from contextlib import suppress
from typing import Callable

from supybot import schedule

# Held by every way into the plugins. Limnoria's timers take no plugin's lock, and nesting can run a
# command on another thread.
LOCK = threading.RLock()


class Timer:
    """One event of Limnoria's scheduler that can be set, moved and cancelled."""

    def __init__(self, name: str) -> None:
        self._name = f"gameroom-{name}-{uuid.uuid4().hex}"

    @property
    def is_set(self) -> bool:
        return self._name in schedule.schedule.events

    def set(self, at: float, action: Callable[[], None]) -> None:
        """Call `action` at this time of the system clock, in place of anything set before."""

        def locked() -> None:
            with LOCK:
                action()

        self.cancel()
        schedule.addEvent(locked, at, self._name)

    def cancel(self) -> None:
        with suppress(KeyError):
            schedule.removeEvent(self._name)
