"""The game clock of one network, and the sessions' alarms.

The clock runs only while the bot is connected to that network, and takes no notice of the
system clock. All alarms share one event of Limnoria's scheduler, whose own removal is slow.
"""

from __future__ import annotations

import time
from typing import Callable

from .. import uptime
from ..irc.network import Network
from ..limnoria.timer import Timer

# How often the connection is looked at and `beat` is called, whatever else is due.
_HEARTBEAT_SECONDS = 300


class Alarms:
    """Keeps at most one alarm for each key. `ring` is given the key and the time at which it was
    due."""

    def __init__(
        self, network: Network, ring: Callable[[str, float], None], beat: Callable[[], None]
    ) -> None:
        self.offline_seconds = 0.0
        self._network, self._ring, self._beat = network, ring, beat
        self._now, self._reading = 0.0, uptime.seconds()
        self._next_beat = 0.0
        self._timer = Timer("alarms")
        self._set: dict[str, float] = {}
        self._armed_for: float | None = None

    def now(self) -> float:
        reading = uptime.seconds()
        passed, self._reading = reading - self._reading, reading
        if self._network.is_up:
            self._now, self.offline_seconds = self._now + passed, 0.0
        else:
            self.offline_seconds += passed
        return self._now

    def go_on_from(self, now: float) -> None:
        self._now = max(self.now(), now)

    def set(self, key: str, at: float) -> None:
        self._set[key] = at = max(at, self.now())
        if self._armed_for is None or at < self._armed_for:
            self.arm()

    def set_by(self, key: str, at: float) -> None:
        """Set an alarm, unless an earlier one is set."""
        self.set(key, min(at, self._set.get(key, at)))

    def cancel(self, key: str) -> None:
        self._set.pop(key, None)
        if not self._set:
            self.clear()

    def clear(self) -> None:
        self._set.clear()
        self.arm()

    def arm(self) -> None:
        """Schedule the next wake-up. Call it also when the connection is back."""
        self._armed_for = None
        self._timer.cancel()
        if self._set:
            now, wait = self.now(), float(_HEARTBEAT_SECONDS)
            if self._network.is_up:
                wait = min(wait, min(self._set.values()) - now)
            self._armed_for = now + wait if self._network.is_up else now
            self._timer.set(time.time() + wait, self._wake)

    def _wake(self) -> None:
        now = self.now()
        try:
            for at, key in sorted((at, key) for key, at in self._set.items() if at <= now):
                # An earlier one may have moved or cancelled it.
                if self._network.is_up and self._set.get(key) == at:
                    del self._set[key]
                    self._ring(key, at)
            if uptime.seconds() >= self._next_beat:
                self._next_beat = uptime.seconds() + _HEARTBEAT_SECONDS
                self._beat()
        finally:
            # One table's fault must not silence the alarms of the others.
            self.arm()
