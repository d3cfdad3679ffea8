"""Writes tournaments to the store, and reads them back."""

from __future__ import annotations

import time
from typing import Callable

from supybot import log

from ...rules.outcome import STOPPED
from ...rules.standings import WALKOVER
from ...sessions.game import Settings
from ...sessions.tournament import snapshot
from ...sessions.tournament.tournament import Tournament
from ...store.tournaments import Heading
from .room import Room
from .storage import Storage, as_player


def load(storage: Storage, check: Callable[[Settings], object]) -> list[Tournament]:
    """Read the live tournaments. A damaged one is stopped; its games and its page stay."""
    tournaments, stored = [], storage.history.tournaments
    for number, data in stored.load():
        try:
            tournament = snapshot.load(number, data or {})
            check(tournament.settings)
            tournaments.append(tournament)
        except Exception as error:
            text = "Tournament %s cannot be restored (%s). It is kept in the table set_aside."
            log.error(text, number, type(error).__name__)
            with storage.if_possible():
                stored.set_aside(number, STOPPED)
    return tournaments


def save(room: Room, before: Tournament | None, after: Tournament) -> None:
    """Store a step. Only a change to who is in it or who plays whom can raise StoreError."""
    if before is None or _draw(before) != _draw(after):
        players = {at: as_player(seat.person, seat.level) for at, seat in enumerate(after.seats)}
        op = as_player(after.stopped_by) if after.stopped_by else None
        pairings = {
            each.table_id: (*each.players, each.outcome == WALKOVER) for each in after.pairings
        }
        stored = room.storage.history.tournaments
        with room.storage.transaction():
            stored.save_draw(_save(room, after), players, after.field, pairings, op)
    elif snapshot.dump(after) != snapshot.dump(before):
        save_state(room, after)


def save_state(room: Room, tournament: Tournament) -> None:
    """Store who is where, and the time, if possible."""
    with room.storage.if_possible():
        _save(room, tournament)


def _save(room: Room, tournament: Tournament) -> Heading:
    heading = Heading(
        *(tournament.number, tournament.network, tournament.channel),
        *(room.wording.title(tournament.settings), tournament.minutes, not tournament.unlisted),
        *(tournament.has_begun, tournament.ending),
        *(tournament.options.unrated, _seconds_left(tournament)),
        has_title=tournament.has_title,
    )
    state = None if tournament.is_closed else snapshot.dump(tournament)
    room.storage.history.tournaments.save(heading, state, time.time())
    return heading


def _seconds_left(tournament: Tournament) -> float | None:
    if tournament.has_begun and tournament.time_limit:
        return tournament.time_limit - tournament.elapsed
    return 0 if tournament.is_time_up else None


def _draw(tournament: Tournament) -> object:
    stage = tournament.has_begun, tournament.is_time_up, tournament.ending, tournament.has_title
    return tournament.field, tournament.pairings, stage
