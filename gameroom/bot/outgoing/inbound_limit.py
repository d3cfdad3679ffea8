"""Keeps the server's count of the private lines to the bot, so as to ask for no more moves than
can be heard."""

from __future__ import annotations

from collections.abc import Collection

from .. import uptime
from ..irc.network import Network
from ..irc.servers import Intake

# Servers lower their count only this often, so it can be higher than ours.
_STALE_SECONDS = 2
# Room for the two players whom one line asks, and for a message that nobody asked for.
_SPARE_LINES = 3
# A flood must not stop all play, since on a network of several servers some moves still arrive. So
# a question that has waited this long goes out anyway, if none has for a while.
_LONGEST_HOLD_SECONDS, _QUIET_SECONDS = 30, 5


class InboundLimit:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._count = self._counted_at = self._deaf_until = self._asked_at = 0.0
        # Until when each nick's move is expected. A later one comes at no predictable time.
        self._expected: dict[str, float] = {}

    def counts(self, nick: str) -> bool:
        """Whether the server counts, and may drop, this nick's private lines to the bot."""
        intake = self._network.server.intake
        return bool(intake and not (intake.spares_voiced and self._network.voiced_in(nick)))

    @property
    def deaf_seconds(self) -> float:
        """For how much longer the server may be dropping private lines to the bot."""
        return max(0.0, self._deaf_until - uptime.seconds())

    def heard(self, nick: str) -> bool:
        """Count a private line. Return whether the server may now begin to drop such lines."""
        intake, now = self._network.server.intake, uptime.seconds()
        if not (intake and self.counts(nick)):
            return False
        self._expected.pop(self._network.fold(nick), None)
        self._count, self._counted_at = self._count_now(intake) + 1, now
        was_hearing = not self.deaf_seconds
        if self._count > _safe_count(intake):
            self._deaf_until = now + intake.deaf_seconds
        return was_hearing and self.deaf_seconds > 0

    def expect(self, nicks: Collection[str]) -> None:
        """Note that these people have been asked for a move."""
        if nicks and (intake := self._network.server.intake):
            self._asked_at = uptime.seconds()
            until = self._asked_at + _safe_count(intake) / intake.lines_a_second
            self._expected.update(dict.fromkeys(self._counted(nicks), until))

    def is_overdue(self, waited: float) -> bool:
        return waited > _LONGEST_HOLD_SECONDS and uptime.seconds() > self._asked_at + _QUIET_SECONDS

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
