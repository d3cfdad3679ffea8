"""Any number of timers on one event of Limnoria's scheduler, whose own removal is slow."""

from __future__ import annotations

import heapq
import time
import uuid
from contextlib import suppress
from typing import Callable

from supybot import log, schedule

from .post import LOCK


class Timers:
    """At most one timer for each key."""

    def __init__(self, name: str) -> None:
        self._event = f"{name}-timers-{uuid.uuid4().hex}"
        self._set: dict[str, tuple[float, Callable[[], None]]] = {}
        # Holds superseded entries too, until they come up or outnumber the others.
        self._heap: list[tuple[float, str]] = []
        self._armed_for: float | None = None

    def __len__(self) -> int:
        return len(self._set)

    def set(self, key: str, at: float, action: Callable[[], None]) -> None:
        self._set[key] = at, action
        heapq.heappush(self._heap, (at, key))
        if len(self._heap) > 2 * len(self._set) + 16:
            self._heap = sorted((at, key) for key, (at, _) in self._set.items())
        self._arm(at)

    def cancel(self, key: str) -> None:
        self._set.pop(key, None)
        if not self._set:
            self.clear()

    def clear(self) -> None:
        self._set.clear()
        self._heap.clear()
        self._disarm()

    def _arm(self, at: float) -> None:
        if self._armed_for is None or at < self._armed_for:
            self._disarm()
            self._armed_for = at
            schedule.addEvent(self._ring, at, self._event)

    def _disarm(self) -> None:
        self._armed_for = None
        with suppress(KeyError):
            schedule.removeEvent(self._event)

    def _ring(self) -> None:
        with LOCK:
            while self._heap and self._heap[0][0] <= time.time():
                at, key = heapq.heappop(self._heap)
                if key in self._set and self._set[key][0] == at:
                    try:
                        self._set.pop(key)[1]()
                    except Exception:
                        # One table's fault must not silence the timers of the others.
                        log.exception("Uncaught exception in a game's timer:")
            self._disarm()
            if self._set:
                self._arm(self._heap[0][0])
            else:
                self.clear()
