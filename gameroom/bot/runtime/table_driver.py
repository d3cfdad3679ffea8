"""Stores a table's steps, and carries out their effects."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any, Callable

from supybot import log

from ...rules.errors import BadRecord, GameError
from ...rules.outcome import STOPPED, Outcome
from ...sessions import effects, events
from ...sessions.effects import Effect
from ...sessions.events import Event
from ...sessions.game import KeepGoing
from ...sessions.table import absence, machine, snapshot, timeouts
from ...sessions.table.change import Open
from ...sessions.table.table import Phase, Table
from ...sessions.tournament.events import TableFreed
from ...text import sentences
from ...web.layout import game_path
from ..limnoria import faults
from ..limnoria.i18n import _
from . import daily, speaker, tracker
from .loop import Driver, Step
from .notices import call_subscribers
from .room import Room


@dataclass
class TableDriver(Driver[Table]):
    room: Room

    def step(self, table: Table, event: Event, now: float) -> Step[Table]:
        try:
            return machine.step(table, event, now, self.room)
        except BadRecord as error:
            # A slow game's moves are first read here.
            self.room.storage.set_aside(table.id, error)
            self.room.loop.put(replace(table, phase=Phase.CLOSED))
            raise GameError("That game is damaged, and has been set aside.") from None

    def store(self, before: Table | None, step: Step[Table]) -> list[Step[Table]]:
        table, storage = step[0], self.room.storage
        if before is None or table.state is not before.state or table.phase is not before.phase:
            with storage.transaction():
                steps = self._store_whole(*step)
                if before and daily.is_first_move(before, table):
                    daily.note_try(self.room, table)
            self._log(before, steps[0][0])
            return steps
        if snapshot.differ(before, table):
            self.store_presence(table)
        return [step]

    def store_presence(self, table: Table) -> None:
        with self.room.storage.if_possible():
            self.room.storage.save(table)

    def ignores(self, table: Table, event: events.Noticed) -> bool:
        return absence.is_no_news(table, event)

    def next_alarm(self, table: Table) -> float | None:
        alarm = timeouts.next_alarm(table)
        return alarm.at if alarm else None

    def carry_out(self, table: Table, to_do: list[Effect]) -> None:
        self.room.spotlight.note(table)
        room, said = self.room, None
        for effect in to_do:
            if isinstance(effect, effects.Say) and effect.to is None:
                said = speaker.announce(room, table, effect)
            elif isinstance(effect, effects.Say):
                speaker.tell(room, table, effect, after=said)
            elif isinstance(effect, effects.Probe):
                speaker.probe(room, table, effect)
            elif isinstance(effect, effects.Prompt):
                speaker.prompt(room, table, effect, after=said)
            elif isinstance(effect, effects.CallSubscribers):
                call_subscribers(
                    room, table, effect, lambda: bool(self.room.lobby.in_same_turn(table))
                )
            elif isinstance(effect, effects.Think):
                self._think(table)
            elif isinstance(effect, effects.CatchUp):
                speaker.catch_up(room, table)
            elif isinstance(effect, effects.Archive):
                self._tidy_after(table)
            elif isinstance(effect, effects.TakeOver):
                tracker.took_over(room, effect.old, effect.new)
            elif isinstance(effect, effects.FreePlayers):
                for tournament_id in list(self.room.lobby.tournaments):
                    self.room.report(tournament_id, TableFreed())
        speaker.drop_if_unheard(room, table)

    def _tidy_after(self, table: Table) -> None:
        for seat in table.people:
            for old in self.room.lobby.outdated(seat.who):
                self.room.report(old.id, events.Abandoned())
        if table.daily:
            daily.reveal_soon(self.room)

    def _log(self, before: Table | None, table: Table) -> None:
        """Log that a game has begun or ended. No move goes into the log."""
        where = f"{table.channel or 'private'} on {table.network}"
        game = f"{self.room.game.name} table {table.number} in {where}"
        if table.outcome and table.state and before and before.is_live:
            result = "a result" if table.outcome.has_result else "no result"
            log.info(
                "%s has ended as game %s: %s, with %s.",
                game,
                table.game_id,
                table.outcome.reason,
                result,
            )
        elif table.is_playing and not (before and before.is_playing):
            log.info("%s has begun: %s.", game, " against ".join(table.names))

    def _store_whole(self, table: Table, to_do: list[Effect]) -> list[Step[Table]]:
        """Store a step and all that follows, so that no crash leaves a game filed and in play."""
        now = self.room.alarms.now()
        if any(isinstance(effect, effects.Archive) for effect in to_do):
            table, more = self.step(table, self._archive(table), now)
            to_do = to_do + more
        self.room.storage.save(table)
        steps = [(table, to_do)]
        for effect in to_do:
            if isinstance(effect, Open):
                steps += self._store_whole(*self.step(effect.table, events.Opened(), now))
        return steps

    def _archive(self, table: Table) -> events.Archived:
        storage = self.room.storage
        added = storage.archive(table)
        if table.tournament:
            storage.history.tournaments.note_game(table.id, added.id)
        ratings = tuple(seat.rating for seat in added.seats if seat.rating)
        key = table.people[0].person.key or ""
        level = storage.ladder_level(table.network, key) if table.climbs else None
        url = self.room.plugin.page_url(game_path(added.id))
        standing = daily.record(self.room, table, added.id) if table.daily else ""
        return events.Archived(added.id, ratings, url, level, standing)

    def _think(self, table: Table) -> None:
        game, seat, lobby = self.room.game, table.computer, self.room.lobby
        assert seat and seat.level
        at, level = table.index(seat), seat.level
        view = table.position.view(at)

        def choose(keep_going: KeepGoing) -> Any:
            return game.choose(view, at, level, table.chance("reply", self.room.rng), keep_going)

        def play(get_move: Callable[[], Any]) -> None:
            try:
                event: Event = events.ComputerMoved(get_move())
            except Exception as error:
                why = sentences(_("The computer cannot move."), faults.explain(error))
                event = events.Ended(Outcome(None, STOPPED), why)
            self.room.report(table.id, event)

        def deliver(future: Future[Any]) -> None:
            play(future.result)

        if game.chooses_at_once(view, level):
            play(lambda: choose(lambda: True))
        else:
            key = table.id, table.turn.number
            self.room.plugin.thinker.submit(
                key, choose, lambda: bool(lobby.in_same_turn(table)), deliver
            )
