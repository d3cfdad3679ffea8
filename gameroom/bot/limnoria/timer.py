"""One event of Limnoria's scheduler that can be set, moved and cancelled."""

from __future__ import annotations

import uuid
from contextlib import suppress
from typing import Callable

from supybot import schedule

from ..runtime.connection import LOCK


class Timer:
    """Calls `action` with the plugins' lock held."""

    def __init__(self, name: str, action: Callable[[], None]) -> None:
        self._name, self._action = f"gameroom-{name}-{uuid.uuid4().hex}", action

    def set(self, at: float) -> None:
        """Ring at this time of the system clock, in place of any time set before."""
        self.cancel()
        schedule.addEvent(self._ring, at, self._name)

    def cancel(self) -> None:
        with suppress(KeyError):
            schedule.removeEvent(self._name)

    def _ring(self) -> None:
        with LOCK:
            self._action()
