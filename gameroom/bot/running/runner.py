"""The one path for all that happens to a table: the machine, the store, the words, the alarm."""

from __future__ import annotations

from collections import deque
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, Callable

from ...rules.errors import BadRecord, GameError
from ...rules.outcome import STOPPED, Outcome
from ...tables import clocks, effects, events, snapshot
from ...tables.effects import Effect
from ...tables.events import Event
from ...tables.game import KeepGoing
from ...tables.lobby import Lobby
from ...tables.machine import step
from ...tables.table import Phase, Table
from ...text import sentences
from ...web import game_path
from .. import faults
from ..i18n import _
from ..network import JOIN_SECONDS
from ..sending.outbox import Outbox
from .alarms import Alarms
from .calling import Caller
from .context import BotContext
from .director import Director, TournamentContext
from .speaker import Speaker
from .storage import Storage
from .thinker import Thinker
from .tournament_storage import TournamentStorage

STORE_RETRY_SECONDS = 10
GIVE_UP_OFFLINE = 7 * 86400

_Step = tuple[Table, list[Effect]]


class Runner:
    """Runs one game's tables on one network."""

    def __init__(
        self,
        context: BotContext,
        storage: Storage,
        outbox: Outbox,
        thinker: Thinker,
        page_url: Callable[[str], str | None],
    ) -> None:
        self.context, self.network = context, context.network
        self.storage, self.outbox, self.thinker = storage, outbox, thinker
        self.lobby = Lobby(self.network)
        self.speaker = Speaker(outbox, self.lobby, context, self.report)
        self.alarms = Alarms(self.network, self._ring, self._beat)
        self.alarms.go_on_from(storage.kept_time(self.network.name))
        tournaments = TournamentStorage(storage, context.wording.title)
        self.director = Director(
            self, TournamentContext(context, self.lobby, tournaments, page_url)
        )
        self._page_url = page_url
        self._has_freed_players = False
        # What has been reported while another event is being carried out.
        self._waiting: deque[tuple[str, Event]] | None = None

    def apply(self, table: Table, event: Event) -> None:
        """If this raises, nothing has changed, in memory or on disk."""
        self._waiting = deque()
        try:
            self._apply(self.lobby.get(table.id) or table, event)
            while self._waiting:
                self._try(self._apply, *self._waiting.popleft())
        finally:
            self._waiting = None
        if self._has_freed_players:
            self._has_freed_players = False
            self.director.table_freed()

    def report(self, table_id: str, event: Event) -> None:
        """For an event that nobody can be refused, about a table or tournament that may be gone."""
        if table_id in self.lobby.tournaments:
            self.director.report(table_id, event)
        elif self._waiting is not None:
            self._waiting.append((table_id, event))
        else:
            self._try(self.apply, table_id, event)

    def restore(self, tables: list[Table]) -> None:
        self.alarms.go_on_from(max(table.turn.running_since or 0 for table in tables))
        for table in tables:
            if table.is_slow and table.turn.running_since is not None:
                # Nothing has happened to it.
                self.lobby.put(table)
                self._set_alarm(table)
            else:
                self.apply(table, events.Restored(JOIN_SECONDS))

    def call_subscribers(
        self, channel: str, text: str, apart_from: str, is_wanted: Callable[[], bool] = lambda: True
    ) -> None:
        caller = Caller(self.context, self.storage, self.outbox)

        def call() -> None:
            if is_wanted():
                caller.call(channel, text, apart_from)

        if self.context.can_speak(channel) and caller.due(channel):
            # Not every server tells unasked who is away, or logged in.
            self.ask_server([channel], call)

    def close(self) -> None:
        self._keep_time()
        for table in self.lobby:
            if table.deferred:
                self.report(table.id, events.Paused(0))
        self.outbox.disown(self.speaker)
        self.outbox.disown(self.director)
        self.alarms.clear()

    def _try(self, apply: Callable[[Table, Event], None], table_id: str, event: Event) -> None:
        if table := self.lobby.get(table_id):
            try:
                apply(table, event)
            except Exception as error:
                faults.explain(error)

    def _apply(self, before: Table, event: Event) -> None:
        table, to_do = self._step(before, event)
        steps = [(table, to_do)]
        is_new = isinstance(event, events.Opened)
        if is_new or table.state is not before.state or table.phase is not before.phase:
            with self.storage.transaction():
                steps = self._store(table, to_do)
        elif snapshot.differ(before, table):
            with self.storage.if_possible():
                self.storage.save(table)
        self._has_freed_players |= not table.is_live and bool(before.is_live or before.last_line)
        for table, to_do in steps:
            self.lobby.put(table)
            try:
                self._carry_out(table, to_do)
            except Exception as error:
                faults.explain(error)
            self._set_alarm(table)

    def _step(self, table: Table, event: Event) -> _Step:
        try:
            return step(table, event, self.alarms.now(), self.context)
        except BadRecord as error:
            # A slow game's moves are first read here.
            self.storage.set_aside(table.id, error)
            self.lobby.put(replace(table, phase=Phase.CLOSED))
            self.alarms.cancel(table.id)
            raise GameError("That game is damaged, and has been set aside.") from None

    def _store(self, table: Table, to_do: list[Effect]) -> list[_Step]:
        """With all that follows from it, so that no crash leaves a game both filed and in play."""
        if any(isinstance(effect, effects.File) for effect in to_do):
            table, more = self._step(table, self._file(table))
            to_do = to_do + more
        self.storage.save(table)
        steps = [(table, to_do)]
        for effect in to_do:
            if isinstance(effect, effects.Open):
                steps += self._store(*self._step(effect.table, events.Opened()))
        return steps

    def _file(self, table: Table) -> events.Filed:
        filed = self.storage.file(table)
        if table.tournament:
            self.storage.history.tournaments.note_game(table.id, filed.id)
        ratings = tuple((change.before, change.after) for change in filed.ratings or ())
        level = self.storage.ladder_level(table.network, table.people[0]) if table.climbs else None
        return events.Filed(ratings, self._page_url(game_path(filed.id)), level)

    def _carry_out(self, table: Table, to_do: list[Effect]) -> None:
        said = None
        for effect in to_do:
            if isinstance(effect, effects.Say) and effect.to is None:
                said = self.speaker.announce(table, effect)
            elif isinstance(effect, effects.Say):
                self.speaker.tell(table, effect, after=said)
            elif isinstance(effect, effects.Probe):
                self.speaker.probe(table, effect)
            elif isinstance(effect, effects.Prompt):
                self.speaker.prompt(table, effect, after=said)
            elif isinstance(effect, effects.CallSubscribers) and table.channel:
                self.call_subscribers(
                    table.channel,
                    effect.text,
                    table.seats[0].nick,
                    lambda: bool(self.lobby.in_same_turn(table)),
                )
            elif isinstance(effect, effects.Think):
                self._think(table)
            elif isinstance(effect, effects.CatchUp):
                self._catch_up(table)
        if (channel := table.channel) and self.outbox and self._is_lost(table, channel):
            self.outbox.abandon(self.speaker, channel)

    def _is_lost(self, table: Table, channel: str) -> bool:
        """Whether what waits for the channel is never to be said there."""
        if self.context.permissions.is_silenced(channel):
            return True
        is_last = table.phase is Phase.CLOSED and not self.network.is_in(channel)
        return is_last and not self.lobby.all_in(channel)

    def _set_alarm(self, table: Table) -> None:
        if alarm := clocks.next_alarm(table):
            self.alarms.set(table.id, alarm.at)
        else:
            self.alarms.cancel(table.id)

    def _ring(self, table_id: str, due_at: float) -> None:
        # Stands if the event fails, so that no fault leaves a table without its alarm.
        self.alarms.set(table_id, self.alarms.now() + STORE_RETRY_SECONDS)
        self.report(table_id, events.Rang(due_at))

    def _catch_up(self, table: Table) -> None:
        def report() -> None:
            self._time_out(table.id)

        hides = table.channel and self.network.hides_members(table.channel)
        self.ask_server([seat.nick for seat in table.people if hides and seat.is_away], report)

    def ask_server(self, names: list[str], then: Callable[[], None]) -> None:
        """Call back when the server has said who has these nicks, or is in these channels."""
        for name in names:
            self.network.irc.sendMsg(self.network.who_query(name))
        self.outbox.window.catch_up(self.speaker, then)

    def _time_out(self, table_id: str) -> None:
        self.report(table_id, events.CaughtUp())
        table = self.lobby.get(table_id)
        if table and self._waiting is None and table.turn.checking_since is not None:
            # The forfeit could not be stored, so no move could have been either.
            self.report(table_id, events.Stalled())

    def _beat(self) -> None:
        self._keep_time()
        if self.alarms.offline_seconds < GIVE_UP_OFFLINE:
            return
        for tournament_id in list(self.lobby.tournaments):
            self.report(tournament_id, events.Abandoned())
        for table in self.lobby:
            if not table.is_slow:
                self.report(table.id, events.Abandoned())

    def _keep_time(self) -> None:
        if self.lobby.slow_count:
            self.storage.keep_time(self.network.name, self.alarms.now())

    def _think(self, table: Table) -> None:
        game, seat = self.context.game, table.computer
        assert seat and seat.level
        at, level = table.index(seat), seat.level
        view = table.position.view(at)

        def choose(keep_going: KeepGoing) -> Any:
            return game.choose(view, at, level, self.context.rng, keep_going)

        def play(get_move: Callable[[], Any]) -> None:
            try:
                event: Event = events.ComputerMoved(get_move())
            except Exception as error:
                why = sentences(_("The computer cannot move."), faults.explain(error))
                event = events.Ended(Outcome(None, STOPPED), why)
            self.report(table.id, event)

        def deliver(future: Future[Any]) -> None:
            play(future.result)

        if game.chooses_at_once(view, level):
            play(lambda: choose(lambda: True))
        else:
            key = table.id, table.turn.number
            self.thinker.submit(key, choose, lambda: bool(self.lobby.in_same_turn(table)), deliver)
