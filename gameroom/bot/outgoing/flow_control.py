"""Limits what the bot sends before the server has answered a PING.

A server answers in order, so a PONG shows that every earlier line was taken or refused, and that
all that it had for the bot before has been read. A strict server reads a fast client slowly, and
disconnects it once too much is unread; a lenient one answers at once, and costs no pace.

A PING costs a line too. So once an ircu has delayed a PONG, the bot sends each line
only when that server would read it at once, and any private message shows that the link is alive.
"""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Callable

from supybot import ircmsgs, log

from .. import uptime
from ..irc.network import Network
from ..irc.servers import UNKNOWN
from .ircu_pace import Pace

# The default limits grow by this factor for a server that has read far more than ircu would have.
# The next strictest take 20 lines or 2,560 bytes.
_WIDENING = 3
# A slower PONG shows that ircu has delayed the bot's lines.
_HELD_SECONDS = 1.5
_REPEAT_SECONDS = 30

_Waiter = tuple[object, Callable[[], None]]


@dataclass
class _Ping:
    token: str
    sent_at: float
    bytes_before: int
    lines_before: int
    waiters: list[_Waiter]


class FlowControl:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.reset()

    def reset(self) -> None:
        self._bytes = self._lines = 0
        self._pace = Pace()
        self._is_paced = self._is_wide = False
        self._ping: _Ping | None = None
        self._for_next_ping: list[_Waiter] = []
        self._for_ison: list[_Waiter] = []
        self._questions: deque[Any] = deque()

    def count(self, size: int) -> None:
        """Count a line that the bot sends, whichever plugin's it is."""
        self._bytes += size
        self._lines += 1
        self._pace.charge(size)

    @property
    def wait(self) -> float:
        """The seconds for which the next line should be kept back."""
        return self._pace.wait if self._is_paced else 0.0

    def has_space(self, size: int) -> bool:
        most_bytes, most_lines = self._limits
        is_within = self._bytes + size <= most_bytes and self._lines < most_lines
        return is_within or not self._network.has_socket

    @property
    def _limits(self) -> tuple[int, int]:
        server, width = self._network.server, _WIDENING if self._is_wide else 1
        most_bytes = max(server.unread_bytes, UNKNOWN.unread_bytes * width)
        return most_bytes, max(server.unread_lines, UNKNOWN.unread_lines * width)

    def heard_message(self) -> None:
        if self._is_paced and not self._ping:
            self._bytes = self._lines = 0

    def catch_up(
        self, owner: object, then: Callable[[], None], questions: Iterable[Any] = ()
    ) -> None:
        """Call back once the server has answered all that has been sent so far, and these."""
        if self._network.has_socket:
            self._questions.extend(questions)
            self._for_next_ping.append((owner, then))
            self.ping_if_due()
        else:
            then()

    def hear_from_server(self, owner: object, then: Callable[[], None]) -> None:
        """Call back once the server has answered an ISON. A bouncer answers PINGs in its place."""
        self._for_ison.append((owner, then))
        question = ircmsgs.ison(self._network.nick)
        if not self._network.has_socket:
            self.heard_ison()
        elif question not in self._questions:
            self.catch_up(owner, lambda: None, [question])

    def heard_ison(self) -> None:
        waiters, self._for_ison = self._for_ison, []
        for _, then in waiters:
            then()

    def ping_if_due(self) -> None:
        """Send a PING if somebody waits for one: one at a time, unless its answer seems lost."""
        if self._ping and uptime.seconds() - self._ping.sent_at > _REPEAT_SECONDS:
            self._for_next_ping[:0] = self._ping.waiters
            self._ping = None
        if not (self._for_next_ping and self._ping is None and self._network.is_up):
            return
        room = min(len(self._questions), max(1, self._limits[1] - self._lines - 1))
        ping = ircmsgs.ping(secrets.token_hex(4))
        batch = [*(self._questions.popleft() for _ in range(room)), ping]
        counts = self._bytes + sum(len(str(msg)) for msg in batch), self._lines + len(batch)
        self._ping = _Ping(ping.args[0], uptime.seconds(), *counts, [])
        if not self._questions:
            self._ping.waiters, self._for_next_ping = self._for_next_ping, []
        for msg in batch:
            self._network.irc.sendMsg(msg)

    def heard_pong(self, token: str) -> None:
        if self._ping and self._ping.token == token:
            ping, self._ping = self._ping, None
            self._bytes = max(0, self._bytes - ping.bytes_before)
            self._lines = max(0, self._lines - ping.lines_before)
            self._learn_from(ping)
            for _, then in ping.waiters:
                try:
                    then()
                except Exception:
                    log.exception("Uncaught exception after a PONG:")
        self.ping_if_due()

    def _learn_from(self, ping: _Ping) -> None:
        """Find out whether the server reads the bot at ircu's pace."""
        was_held = uptime.seconds() - ping.sent_at > _HELD_SECONDS
        self._is_wide |= self._pace.is_beyond_ircu and not self._is_paced
        if was_held and self._network.server.charges_by_length and not self._is_wide:
            self._is_paced = True
            self._pace.use_up_credit()

    def disown(self, owner: object) -> None:
        for_this_ping = self._ping.waiters if self._ping else []
        for waiters in (self._for_ison, self._for_next_ping, for_this_ping):
            waiters[:] = [waiter for waiter in waiters if waiter[0] is not owner]
