"""Records the tries at the daily deal, and shows its games when the day is over."""

from __future__ import annotations

import time
from itertools import count

from ...i18n import _, ngettext
from ...rules.outcome import PLAYED
from ...sessions.players.names import is_fallback
from ...sessions.players.people import Person
from ...sessions.players.presence import Who
from ...sessions.table.table import Table
from ...text import sentences
from .room import Room

_DAY = 86400
_RETRY_SECONDS = 600


def today() -> int:
    return int(time.time() // _DAY)


def marks(who: Who, key: str, to_look_up: bool = False) -> list[str]:
    """List what identifies a try. A user@host gets one, unless it has several accounts."""
    host, bare_host = f"host {who.mask}", f"bare host {who.mask}"
    if to_look_up:
        return [key, bare_host if who.account else host]
    return [key, host] if who.account else [key, host, bare_host]


def is_first_move(before: Table, after: Table) -> bool:
    return bool(after.daily) and after.people[0].has_moved > before.people[0].has_moved


def note_try(room: Room, table: Table) -> None:
    assert table.daily
    seat = table.people[0]
    its_marks = marks(seat.who, seat.person.key or "")
    room.storage.dailies.note_try(room.network.name, table.daily.day, its_marks)


def record(room: Room, table: Table, game_id: int) -> str:
    """Note a try's result in the transaction that stores its game, and word how it compares."""
    assert table.daily and table.outcome
    at, scores = table.index(table.people[0]), table.position.scores
    margin = scores[at] - scores[1 - at] if table.outcome.reason == PLAYED else None
    room.storage.dailies.add(room.network.name, table.daily.day, game_id, margin, table.unlisted)
    person, day = table.people[0].person, table.daily.day
    board = room.storage.dailies.board(room.network.name, day)
    own = next((each for each in board if each.key == person.key), None)
    if own is None:
        return _("The daily deal was not played out, so it is not ranked.")
    text = _("Daily deal: {margin} against the computer, number {place} of {count} so far.")
    days = _streak(room, person, day)
    return sentences(
        text.format(margin=f"{own.margin:+}", place=own.place, count=len(board)),
        ngettext("Streak: {count} day.", "Streak: {count} days.", days).format(count=days),
    )


def _streak(room: Room, person: Person, day: int) -> int:
    """Count the days in a row that were played out, also under a fallback nick such as alice_."""

    def is_theirs(key: str, host_hash: str | None) -> bool:
        nick = key.removeprefix("nick:")
        is_alike = is_fallback(nick, person.name) or is_fallback(person.name, nick)
        return key == person.key or (is_alike and host_hash in (person.host_hash, None))

    def has_played(back: int) -> bool:
        players = room.storage.dailies.players(room.network.name, day - back)
        return any(is_theirs(*each) for each in players)

    return next(back for back in count() if not has_played(back))


def reveal_soon(room: Room) -> None:
    # Not at once: a try that outlasted its day may be about to be restored.
    room.daily_timer.set(time.time(), lambda: _reveal(room))


def _reveal(room: Room) -> None:
    """Show the games of past days, except of a day whose deal somebody is still playing."""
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
