"""Tournaments on their way into the store and out of it."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Callable

from supybot import log

from ...rules.outcome import STOPPED
from ...rules.standings import WALKOVER
from ...sessions.game import Settings
from ...sessions.tournament import snapshot
from ...sessions.tournament.tournament import Tournament
from ...store import Player
from ...store.tournaments import Heading
from ...store.values import StoredGame
from .storage import Storage


@dataclass
class TournamentStorage:
    storage: Storage
    title: Callable[[Settings], str]

    def load(self) -> list[Tournament]:
        """Read the live tournaments. A damaged one is stopped; its games and its page stay."""
        tournaments, stored = [], self.storage.history.tournaments
        for number, data in stored.load():
            try:
                tournament = snapshot.load(number, data or {})
                self.title(tournament.settings)
                tournaments.append(tournament)
            except Exception as error:
                text = "Tournament %s cannot be restored (%s). It is kept in the table set_aside."
                log.error(text, number, type(error).__name__)
                with self.storage.if_possible():
                    stored.set_aside(number, STOPPED)
        return tournaments

    def save(self, before: Tournament | None, after: Tournament) -> None:
        """Store a step. Raises StoreError only for what people are told of."""
        if before is None or _draw(before) != _draw(after):
            players = {at: Player(s.person.name, s.person.key) for at, s in enumerate(after.seats)}
            pairings = {
                each.table_id: (*each.players, each.lap, each.outcome == WALKOVER)
                for each in after.pairings
            }
            stored = self.storage.history.tournaments
            with self.storage.transaction():
                stored.save_draw(self._save(after), players, after.field, pairings)
        elif snapshot.dump(after) != snapshot.dump(before):
            self.save_state(after)

    def save_state(self, tournament: Tournament) -> None:
        """Store who is where, and the time, if possible."""
        with self.storage.if_possible():
            self._save(tournament)

    def _save(self, tournament: Tournament) -> Heading:
        heading = Heading(
            *(tournament.number, tournament.network, tournament.channel),
            *(self.title(tournament.settings), tournament.minutes, not tournament.unlisted),
            *(tournament.has_begun, tournament.ending),
            *(tournament.options.unrated, _seconds_left(tournament)),
        )
        state = None if tournament.is_closed else snapshot.dump(tournament)
        self.storage.history.tournaments.save(heading, state, time.time())
        return heading

    def next_number(self) -> int:
        return self.storage.history.tournaments.next_number()

    def game_at(self, table_id: str) -> StoredGame | None:
        history = self.storage.history
        return history.game(history.tournaments.game_at(table_id) or 0)

    def void_games(self, tournament: Tournament) -> set[str]:
        return self.storage.history.tournaments.void_games(tournament.number)


def _seconds_left(tournament: Tournament) -> float | None:
    if tournament.has_begun and tournament.time_limit:
        return tournament.time_limit - tournament.elapsed
    return 0 if tournament.is_time_up else None


def _draw(tournament: Tournament) -> object:
    stage = tournament.has_begun, tournament.is_time_up, tournament.ending
    return tournament.field, tournament.pairings, stage
