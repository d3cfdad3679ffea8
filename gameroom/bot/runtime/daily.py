"""Records and announces the results of the daily deal, and shows its games when the day is over."""

from __future__ import annotations

import time

from ...i18n import _, ngettext
from ...rules.outcome import PLAYED
from ...sessions.table.table import Table
from ...text import sentences
from ..outgoing.queues import Line
from .room import Room

_DAY = 86400
_RETRY_SECONDS = 600


def today() -> int:
    return int(time.time() // _DAY)


def record(room: Room, table: Table, game_id: int) -> str:
    """Note a try in the transaction that files it, and word how it compares."""
    assert table.daily and table.outcome
    at, scores = table.index(table.people[0]), table.position.scores
    margin = scores[at] - scores[1 - at] if table.outcome.reason == PLAYED else None
    is_secret = table.unlisted or room.is_secret(table.daily.channel)
    room.storage.dailies.add(room.network.name, table.daily.day, game_id, margin, is_secret)
    return _standing(room, table)


def announce(room: Room, table: Table) -> None:
    assert table.daily
    reveal_soon(room)
    if room.can_speak(table.daily.channel):
        text = f"{table.people[0].nick}: {_standing(room, table)}"
        room.outbox.add(Line(room, table.daily.channel, text))


def _standing(room: Room, table: Table) -> str:
    assert table.daily
    key, day = table.people[0].person.key or "", table.daily.day
    board = room.storage.dailies.board(room.network.name, day)
    result = _("The daily deal was not played out, so it has no place.")
    for own in (each for each in board if each.key == key):
        text = _("Daily deal: {margin} against the computer, number {place} of {count} so far.")
        result = text.format(margin=f"{own.margin:+}", place=own.place, count=len(board))
    days = room.storage.dailies.streak(room.network.name, day, key)
    streak = ngettext("Streak: {count} day.", "Streak: {count} days.", days)
    return sentences(result, streak.format(count=days))


def reveal_soon(room: Room) -> None:
    # Not at once: a try that outlasted its day may be about to be restored.
    room.daily_timer.set(time.time(), lambda: _reveal(room))


def _reveal(room: Room) -> None:
    """A day's games stay hidden while anybody is still playing its deal."""
    live = (table.daily.day for table in room.lobby.live_in(None) if table.daily)
    open_day, storage = min((today(), *live)), room.storage
    room.daily_timer.set(time.time() + _RETRY_SECONDS, lambda: _reveal(room))
    with storage.if_possible():
        first = room.storage.dailies.first_hidden_day(room.network.name)
        if first is not None and first < open_day:
            room.storage.dailies.reveal(room.network.name, open_day)
        room.daily_timer.cancel()
        if first is not None:
            room.daily_timer.set((today() + 1) * _DAY, lambda: _reveal(room))
