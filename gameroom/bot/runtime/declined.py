"""Remembers declined challenges for a while, so that nobody is pestered with them."""

from __future__ import annotations

from ...sessions.players.presence import Who
from .. import uptime

QUIET_SECONDS = 600


class DeclinedChallenges:
    def __init__(self) -> None:
        self._recent: list[tuple[float, Who, Who]] = []

    def note(self, host: Who, guest: Who) -> None:
        now = uptime.seconds()
        self._recent = [each for each in self._recent if each[0] > now]
        self._recent.append((now + QUIET_SECONDS, host, guest))

    def seconds_left(self, host: Who, guest: Who) -> float:
        """Return how long the host still has to wait before challenging this guest again."""
        now = uptime.seconds()
        waits = (
            until - now
            for until, old_host, old_guest in self._recent
            if host.may_be(old_host) and (guest.may_be(old_guest) or guest.nick == old_guest.nick)
        )
        return max((0.0, *waits))
