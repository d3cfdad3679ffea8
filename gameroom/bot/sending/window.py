"""Keeps count of what the server has not yet shown that it has read.

A server answers in order, so a PONG shows that every earlier line was taken or refused, and that
all which it had for the bot before has been read. ircu reads a fast client slowly, and disconnects
it at 1,024 unread bytes; a server without such limits answers at once, and costs no pace.
"""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Callable

from supybot import ircmsgs, log

from .. import uptime
from ..network import Network

# Leaves room for a reply of another plugin.
MAX_BYTES = 600
# ircu charges 2 seconds for the shortest line, which an urgent one would wait behind.
MAX_LINES = 5
# For a server that has read far more than ircu would have. Others charge for a PING too, and the
# next strictest take 20 lines or 2,560 bytes.
_WIDENING = 3
_IRCU_NEVER_OWED_SECONDS = 60
# Less than ircu charges for any line, so that it never seems faster than it is.
_LINE_SECONDS = 1.5
_REPEAT_SECONDS = 30

_Waiter = tuple[object, Callable[[], None]]


@dataclass
class _Ping:
    token: str
    sent_at: float
    bytes_before: int
    lines_before: int
    ircu_done_at: float
    waiters: list[_Waiter]


class Window:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.reset()

    def reset(self) -> None:
        self._bytes = self._lines = 0
        self._width = 1
        # The earliest that ircu could have worked off the lines sent so far.
        self._ircu_done_at = 0.0
        self._ping: _Ping | None = None
        self._for_next_ping: list[_Waiter] = []

    def count(self, size: int) -> None:
        """Count a line that the bot sends, whichever plugin's it is."""
        self._bytes += size
        self._lines += 1
        self._ircu_done_at = max(self._ircu_done_at, uptime.seconds()) + _LINE_SECONDS

    def has_space(self, size: int) -> bool:
        is_within = (
            self._bytes + size <= MAX_BYTES * self._width and self._lines < MAX_LINES * self._width
        )
        return is_within or not self._network.has_socket

    def catch_up(self, owner: object, then: Callable[[], None]) -> None:
        """Call back once the server has answered all that has been sent so far."""
        if self._network.has_socket:
            self._for_next_ping.append((owner, then))
            self.ping_if_due()
        else:
            then()

    def ping_if_due(self) -> None:
        """Send a PING if somebody waits for one: one at a time, unless its answer seems lost."""
        if self._ping and uptime.seconds() - self._ping.sent_at > _REPEAT_SECONDS:
            self._for_next_ping[:0] = self._ping.waiters
            self._ping = None
        if self._for_next_ping and self._ping is None and self._network.is_up:
            msg = ircmsgs.ping(secrets.token_hex(4))
            counts = self._bytes + len(str(msg)), self._lines + 1, self._ircu_done_at
            self._ping = _Ping(msg.args[0], uptime.seconds(), *counts, self._for_next_ping)
            self._for_next_ping = []
            self._network.irc.sendMsg(msg)

    def heard_pong(self, token: str) -> None:
        if self._ping and self._ping.token == token:
            ping, self._ping = self._ping, None
            self._bytes = max(0, self._bytes - ping.bytes_before)
            self._lines = max(0, self._lines - ping.lines_before)
            self._widen_if_lenient(ping)
            for _, then in ping.waiters:
                try:
                    then()
                except Exception:
                    log.exception("Uncaught exception after a PONG:")
        self.ping_if_due()

    def _widen_if_lenient(self, ping: _Ping) -> None:
        if ping.ircu_done_at - uptime.seconds() > _IRCU_NEVER_OWED_SECONDS:
            self._width = _WIDENING

    def disown(self, owner: object) -> None:
        for waiters in (self._for_next_ping, self._ping.waiters if self._ping else []):
            waiters[:] = [waiter for waiter in waiters if waiter[0] is not owner]
