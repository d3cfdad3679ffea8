"""The one path for all that happens to a tournament, as the runner is for a table.

A tournament hears of its games by looking, not by being told: after a crash or a failed write it
looks again, and finds each paired table live, filed, or never opened.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Callable, Protocol

from ...store import StoreError
from ...tables import effects, events
from ...tables.effects import Effect
from ...tables.events import Event
from ...tables.game import Settings
from ...tables.lobby import Lobby
from ...tables.people import Seat
from ...tables.table import Phase, Table
from ...tables.tournament import machine, phrases
from ...tables.tournament.change import Brief, EndGame, OpenTable
from ...tables.tournament.events import GameOver, TableFreed
from ...tables.tournament.tournament import OPENER, Pairing, Tournament
from ...text import Scene
from ...web import tournament_path
from .. import faults
from ..sending.lanes import Kind, Line, Worder
from ..sending.outbox import Outbox
from .alarms import Alarms
from .context import BotContext
from .tournament_storage import TournamentStorage


class Tables(Protocol):
    """What a tournament needs of the runner."""

    lobby: Lobby
    alarms: Alarms
    outbox: Outbox

    def apply(self, table: Table, event: Event) -> None: ...

    def report(self, table_id: str, event: Event) -> None: ...

    def call_subscribers(self, channel: str, text: str, apart_from: str) -> None: ...

    def ask_server(self, names: list[str], then: Callable[[], None]) -> None: ...


@dataclass
class TournamentContext:
    bot: BotContext
    lobby: Lobby
    storage: TournamentStorage
    page_url: Callable[[str], str | None]

    def title(self, settings: Settings) -> str:
        return self.bot.wording.title(settings)

    def scene(self, tournament: Tournament) -> Scene:
        return self.bot.scene_in(tournament.channel, color=tournament.terms.color)

    def url(self, tournament: Tournament) -> str | None:
        return self.page_url(tournament_path(tournament.number))

    def same(self, first: str, second: str) -> bool:
        return self.bot.same(first, second)

    def is_secret(self, channel: str) -> bool:
        return self.bot.is_secret(channel)

    def can_speak(self, channel: str) -> bool:
        return self.bot.can_speak(channel)

    def is_busy(self, seat: Seat) -> bool:
        """Also until their last game's end is announced: till then a move may be meant for it."""
        who = seat.who
        ended = (place.table for place in self.lobby.past_players.find(who))
        return bool(self.lobby.players.find(who)) or any(table.last_line for table in ended)

    def void_games(self, tournament: Tournament) -> Collection[int]:
        return self.storage.void_games(tournament)


class Director:
    """Runs one game's tournaments on one network."""

    def __init__(self, tables: Tables, context: TournamentContext) -> None:
        self.context = context
        self._tables, self._lobby, self._storage = tables, tables.lobby, context.storage
        # What has been reported while another event is being carried out.
        self._waiting: deque[tuple[str, Event]] | None = None

    def apply(self, tournament: Tournament, event: Event) -> None:
        """If this raises, nothing has changed, in memory or on disk."""
        self._waiting = deque()
        try:
            self._apply(tournament, event)
            while self._waiting:
                self._try(self._apply, *self._waiting.popleft())
        finally:
            self._waiting = None

    def report(self, tournament_id: str, event: Event) -> None:
        if isinstance(event, (events.Rang, events.Resumed)):
            self._collect_results(tournament_id)
        if self._waiting is not None:
            self._waiting.append((tournament_id, event))
        else:
            self._try(self.apply, tournament_id, event)

    def restore(self, tournament: Tournament) -> None:
        self.apply(tournament, events.Restored(0))

    def erase(self, keys: Collection[str]) -> None:
        for tournament in list(self._lobby.tournaments.values()):
            for at, seat in enumerate(tournament.seats):
                if seat.person.key in keys:
                    self.report(tournament.id, events.Erased(at))

    def table_freed(self) -> None:
        for tournament in list(self._lobby.tournaments.values()):
            if tournament.has_begun and not self._collect_results(tournament.id):
                self.report(tournament.id, TableFreed())

    def _collect_results(self, tournament_id: str) -> bool:
        """Whether there were any."""
        tournament, lobby = self._lobby.tournaments.get(tournament_id), self._lobby
        tables = {
            game.table_id: lobby.get(game.table_id)
            for game in (tournament.under_way if tournament else ())
        }
        ended = {key: table for key, table in tables.items() if not (table and table.is_live)}
        for table_id, table in ended.items():
            # If the store cannot be read, the next alarm tries again.
            with suppress(StoreError):
                self.report(tournament_id, self._game_over(table_id, table))
        return bool(ended)

    def _game_over(self, table_id: str, table: Table | None) -> GameOver:
        if game := self._storage.game_at(table_id):
            return GameOver(
                table_id, game.outcome, game.scores, game.id, table.seats if table else ()
            )
        return GameOver(table_id)

    def _try(self, apply: Callable[[Tournament, Event], None], key: str, event: Event) -> None:
        if tournament := self._lobby.tournaments.get(key):
            try:
                apply(tournament, event)
            except Exception as error:
                faults.explain(error)

    def _apply(self, before: Tournament, event: Event) -> None:
        alarms = self._tables.alarms
        tournament, to_do = machine.step(before, event, alarms.now(), self.context)
        self._storage.save(None if isinstance(event, events.Opened) else before, tournament)
        self._lobby.put_tournament(tournament)
        if tournament.is_closed:
            alarms.cancel(tournament.id)
            if tournament.is_paused:
                self._tables.outbox.abandon(self, tournament.channel)
        else:
            alarms.set(tournament.id, machine.next_alarm(tournament))
        for effect in to_do:
            try:
                self._carry_out(tournament, effect)
            except Exception as error:
                faults.explain(error)

    def _carry_out(self, tournament: Tournament, effect: Effect) -> None:
        if isinstance(effect, effects.Say):
            self._say(tournament, effect)
        elif isinstance(effect, effects.CallSubscribers):
            opener = tournament.seats[OPENER].nick
            self._tables.call_subscribers(tournament.channel, effect.text, opener)
        elif isinstance(effect, Brief):
            self._tell(tournament, effect.to, partial(self._brief, tournament.id, effect.to), False)
        elif isinstance(effect, OpenTable):
            self._open_table(tournament, effect.pairing)
        elif isinstance(effect, EndGame):
            table = self._lobby.get(effect.table_id)
            if table and table.is_live and not (effect.only_before_start and table.is_playing):
                self._tables.report(table.id, events.Ended(effect.outcome, effect.why))
        elif isinstance(effect, effects.CatchUp):
            hides = self.context.bot.network.hides_members(tournament.channel)
            sought = [tournament.seats[at].nick for at in tournament.absences if hides]
            self._tables.ask_server(sought, partial(self.report, tournament.id, events.CaughtUp()))

    def _say(self, tournament: Tournament, effect: effects.Say) -> None:
        if isinstance(effect.to, int):
            self._tell(tournament, effect.to, effect.text, effect.urgency is effects.Urgency.NOW)
            return
        line = Line(
            self, tournament.channel, effect.text, thread=None if effect.then else tournament.id
        )
        if effect.topic:
            line.key = tournament.id, effect.topic
        if effect.then:
            line.on_sent = partial(self.report, tournament.id, effect.then)
        self._tables.outbox.add(line)

    def _tell(self, tournament: Tournament, at: int, text: str | Worder, is_urgent: bool) -> None:
        if (seat := tournament.entrants[at].seat).followed:
            line = Line(self, seat.nick, text, personal=True, key=(tournament.id, at, is_urgent))
            line.kind = Kind.PLAY if is_urgent else Kind.SPARE
            self._tables.outbox.add(line)

    def _brief(self, tournament_id: str, at: int, target: str, space: int) -> str | None:
        tournament = self._lobby.tournaments.get(tournament_id)
        scene = self.context.bot.scene_in(None)
        return phrases.between_games(tournament, self.context, scene, at) if tournament else None

    def _open_table(self, tournament: Tournament, pairing: Pairing) -> None:
        network, channel = tournament.network, tournament.channel
        table = Table(
            *(network, channel, self._lobby.free_number(channel)),
            *(tournament.terms, tournament.settings),
            seats=tuple(copy(tournament.seats[at]) for at in pairing.players),
            phase=Phase.READY,
            id=pairing.table_id,
            tournament=tournament.id,
        )
        self._tables.apply(table, events.Opened())
