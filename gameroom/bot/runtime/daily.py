"""Records and announces the results of the daily deal, and shows its games when the day is over."""

from __future__ import annotations

import time

from ...i18n import _, ngettext
from ...rules.outcome import PLAYED
from ...sessions.table.table import Table
from ...text import sentences
from ..limnoria.timer import Timer
from ..outgoing.queues import Line
from .speaker import Speaker

_DAY = 86400
_RETRY_SECONDS = 600


def today() -> int:
    return int(time.time() // _DAY)


class DailyDesk:
    """Looks after one game's daily deal on one network."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker, self._context = speaker, speaker.context
        self._dailies, self._network = speaker.context.storage.dailies, speaker.context.network.name
        self.timer = Timer("daily", self._reveal)
        # Not at once: a try that outlasted its day may be about to be restored.
        self.timer.set(time.time())

    def record(self, table: Table, game_id: int) -> str:
        """Note a try in the transaction that files it, and word how it compares."""
        assert table.daily and table.outcome
        at, scores = table.index(table.people[0]), table.position.scores
        margin = scores[at] - scores[1 - at] if table.outcome.reason == PLAYED else None
        is_secret = table.unlisted or self._context.is_secret(table.daily.channel)
        self._dailies.add(self._network, table.daily.day, game_id, margin, is_secret)
        return self._standing(table)

    def announce(self, table: Table) -> None:
        assert table.daily
        self.timer.set(time.time())
        if self._context.can_speak(table.daily.channel):
            text = f"{table.people[0].nick}: {self._standing(table)}"
            self._speaker.outbox.add(Line(self._speaker, table.daily.channel, text))

    def _standing(self, table: Table) -> str:
        assert table.daily
        key, day = table.people[0].person.key or "", table.daily.day
        board = self._dailies.board(self._network, day)
        result = _("The daily deal was not played out, so it has no place.")
        for own in (each for each in board if each.key == key):
            text = _("Daily deal: {margin} against the computer, number {place} of {count} so far.")
            result = text.format(margin=f"{own.margin:+}", place=own.place, count=len(board))
        days = self._dailies.streak(self._network, day, key)
        streak = ngettext("Streak: {count} day.", "Streak: {count} days.", days)
        return sentences(result, streak.format(count=days))

    def _reveal(self) -> None:
        """A day's games stay hidden while anybody is still playing its deal."""
        live = (table.daily.day for table in self._speaker.lobby.live_in(None) if table.daily)
        open_day, storage = min((today(), *live)), self._context.storage
        self.timer.set(time.time() + _RETRY_SECONDS)
        with storage.if_possible():
            first = self._dailies.first_hidden_day(self._network)
            if first is not None and first < open_day:
                self._dailies.reveal(self._network, open_day)
            self.timer.cancel()
            if first is not None:
                self.timer.set((today() + 1) * _DAY)
