"""Keeps the server's count of the private lines to the bot, so as to ask for no more moves than
can be heard."""

from __future__ import annotations

from collections.abc import Collection

from .. import uptime
from ..irc.network import Network
from ..irc.servers import Intake

# Servers bring their count up to date only so often, and it runs ahead of ours meanwhile.
_STALE_SECONDS = 2
# For the two players whom one line asks, and for a line that nobody asked for.
_SPARE_LINES = 3


class InboundLimit:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._count = self._counted_at = self._deaf_until = self._spell_until = 0.0
        # Until when each nick's move is expected. A later one comes at no predictable time.
        self._expected: dict[str, float] = {}

    def counts(self, nick: str) -> bool:
        """Whether the server counts, and may drop, this nick's private lines to the bot."""
        intake = self._network.server.intake
        return bool(intake and not (intake.spares_voiced and self._network.voiced_in(nick)))

    def heard(self, nick: str) -> bool:
        """Count a private line. Return whether a spell begins in which the bot may be deaf."""
        intake, now = self._network.server.intake, uptime.seconds()
        if not (intake and self.counts(nick)):
            return False
        self._expected.pop(self._network.fold(nick), None)
        self._count, self._counted_at = self._count_now(intake) + 1, now
        if self._count <= _safe_count(intake):
            return False
        self._deaf_until = now + intake.deaf_seconds
        if now < self._spell_until:
            return False
        self._spell_until = self._deaf_until
        return True

    def expect(self, nicks: Collection[str]) -> None:
        """Note that these people have been asked for a move."""
        if intake := self._network.server.intake:
            until = uptime.seconds() + _safe_count(intake) / intake.lines_a_second
            self._expected.update(dict.fromkeys(self._counted(nicks), until))

    def can_ask(self, nicks: Collection[str], besides: Collection[str] = ()) -> bool:
        """Whether these people's moves would be heard, with those of others asked in that line."""
        intake, now = self._network.server.intake, uptime.seconds()
        if not (intake and (asked := self._counted(nicks))):
            return True
        self._expected = {nick: until for nick, until in self._expected.items() if until > now}
        others = {*self._expected, *self._counted(besides)} - asked
        load = self._count_now(intake) + len(others)
        return now >= self._deaf_until and load <= _safe_count(intake) - _SPARE_LINES

    def _counted(self, nicks: Collection[str]) -> set[str]:
        return {self._network.fold(nick) for nick in nicks if self.counts(nick)}

    def _count_now(self, intake: Intake) -> float:
        return max(0.0, self._count - (uptime.seconds() - self._counted_at) * intake.lines_a_second)


def _safe_count(intake: Intake) -> float:
    return intake.burst - _STALE_SECONDS * intake.lines_a_second
