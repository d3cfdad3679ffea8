"""Stores a tournament's steps, and carries out their effects."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from ...sessions import effects, events
from ...sessions.effects import Effect, Priority
from ...sessions.events import Event
from ...sessions.players.people import Seat
from ...sessions.table.table import Phase, Table
from ...sessions.tournament import machine, phrases
from ...sessions.tournament.change import Brief, EndGame, OpenTable
from ...sessions.tournament.tournament import Pairing, Tournament
from ...web.layout import tournament_path
from ..limnoria import faults
from ..outgoing.queues import Line, Worder
from . import speaker, tournament_storage
from .loop import Driver, Step
from .notices import call_subscribers
from .room import Room


class TournamentContext:
    """Answers the machine's questions about one tournament."""

    def __init__(self, room: Room, tournament: Tournament) -> None:
        self._room, self._lobby, self._number = room, room.lobby, tournament.number
        self.title = room.wording.title(tournament.settings)
        self.scene = room.scene_in(tournament.channel, color=tournament.options.color)
        self.is_secret = room.is_secret(tournament.channel)
        self.can_speak = room.can_speak(tournament.channel)
        is_hidden = self.is_secret or tournament.unlisted
        self.url = None if is_hidden else room.plugin.page_url(tournament_path(tournament.number))

    def is_busy(self, seat: Seat) -> bool:
        return self._room.is_busy(seat.who) or self._lobby.has_claim(seat.who)

    def awaits_last_line(self, seat: Seat) -> bool:
        ended = (place.table for place in self._lobby.past_players.find(seat.who))
        return any(table.last_line and not table.is_slow and not table.is_paused for table in ended)

    def result(self, game: Pairing) -> Pairing | None:
        if (table := self._lobby.get(game.table_id)) and table.is_live:
            return None
        history = self._room.storage.history
        if found := history.game(history.tournaments.game_at(game.table_id) or 0):
            return game._replace(outcome=found.outcome, scores=found.scores, game_id=found.id)
        return game

    def has_begun(self, table_id: str) -> bool:
        return bool((table := self._lobby.get(table_id)) and table.is_playing)

    def void_games(self) -> Collection[str]:
        return self._room.storage.history.tournaments.void_games(self._number)


class TournamentDriver(Driver[Tournament]):
    def __init__(self, room: Room) -> None:
        self._room, self._lobby = room, room.lobby

    def step(self, tournament: Tournament, event: Event, now: float) -> Step[Tournament]:
        return machine.step(tournament, event, now, TournamentContext(self._room, tournament))

    def store(self, before: Tournament | None, step: Step[Tournament]) -> list[Step[Tournament]]:
        tournament_storage.save(self._room, before, step[0])
        return [step]

    def store_presence(self, tournament: Tournament) -> None:
        tournament_storage.save_state(self._room, tournament)

    def next_alarm(self, tournament: Tournament) -> float:
        return machine.next_alarm(tournament)

    def carry_out(self, tournament: Tournament, to_do: list[Effect]) -> None:
        for effect in to_do:
            try:
                self._carry_out(tournament, effect)
            except Exception as error:
                # One table that cannot be opened must not keep the others shut.
                faults.explain(error)
        speaker.drop_if_unheard(self._room, tournament)

    def _carry_out(self, tournament: Tournament, effect: Effect) -> None:
        if isinstance(effect, effects.Say) and isinstance(effect.to, int):
            self._tell(tournament, effect.to, effect.text, effect.priority is Priority.NOW)
        elif isinstance(effect, effects.Say):
            speaker.proclaim(self._room, tournament, effect)
        elif isinstance(effect, effects.CallSubscribers):
            call_subscribers(self._room, tournament, effect)
        elif isinstance(effect, Brief):
            self._tell(tournament, effect.to, partial(self._brief, tournament.id, effect.to), False)
        elif isinstance(effect, OpenTable):
            self._open_table(tournament, effect.pairing)
        elif isinstance(effect, EndGame):
            if (table := self._lobby.get(effect.table_id)) and table.is_live:
                self._room.report(table.id, events.Ended(effect.outcome, effect.why))
        elif isinstance(effect, effects.CatchUp):
            speaker.catch_up(self._room, tournament)

    def _tell(self, tournament: Tournament, at: int, text: str | Worder, is_urgent: bool) -> None:
        seat, key = tournament.entrants[at].seat, (tournament.id, at, is_urgent)
        if seat.presence.is_tracked and not seat.is_away:
            priority = Priority.NOW if is_urgent else Priority.LATER
            line = Line(self._room, seat.nick, text, priority, personal=True, key=key)
            self._room.outbox.add(line)

    def _brief(self, tournament_id: str, at: int, target: str, space: int) -> str | None:
        if tournament := self._lobby.tournaments.get(tournament_id):
            context = TournamentContext(self._room, tournament)
            return phrases.between_games(tournament, context, self._room.scene_in(None), at)
        return None

    def _open_table(self, tournament: Tournament, pairing: Pairing) -> None:
        network, channel = tournament.network, tournament.channel
        for at in pairing.players:
            self._room.make_way(tournament.seats[at].who)
        table = Table(
            *(network, channel, self._lobby.free_number(channel)),
            *(tournament.options, tournament.settings),
            seats=tuple(tournament.seats[at].for_next_table(0) for at in pairing.players),
            phase=Phase.READY,
            id=pairing.table_id,
            tournament=tournament.id,
        )
        self._room.apply(table, events.Opened())
