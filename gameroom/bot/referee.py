"""The one path of a move: rules, then journal, then words.

Whatever raises here has changed nothing, in memory or on disk.
"""

from __future__ import annotations

import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Callable

from ..rules.outcome import STOPPED, Outcome
from ..store import StoreError
from ..tables.clocks import NUDGE_DELAY
from ..tables.game import State
from ..tables.table import Seat, Table, Turn
from ..text import sentences, total
from . import phrases
from .i18n import _
from .timekeeper import RETRY_SECONDS

if TYPE_CHECKING:
    from .house import Room

# How long a person's move waits to share its line with the computer's reply.
HOLD_SECONDS = 2.5
# Channel modes that keep a game off the web pages.
HIDING_MODES = "sp"


class Referee:
    def __init__(self, room: Room) -> None:
        self._room = room

    def open(self, table: Table) -> None:
        room = self._room
        with room.keeper.changing(table):
            self._note_secrecy(table)
        room.lobby.put(table)
        title = room.wording.title(table.settings)
        invitation = phrases.invitation(room.voice.scene(table), table, title)
        room.voice.announce(table, invitation, starts_clock=True)

    def begin(self, table: Table, newcomer: Seat) -> None:
        room, rng = self._room, self._room.house.rng
        goes_first = table.guest_first
        if goes_first is None:
            goes_first = room.game.seats_by_lot and rng.random() < 0.5
        with room.keeper.changing(table):
            table.seats = (newcomer, *table.seats) if goes_first else (*table.seats, newcomer)
            table.guest = table.guest_first = None
            table.state = room.game.begin(table.settings, rng)
            self._note_secrecy(table)
        room.lobby.put(table)
        opening = room.wording.opening(room.voice.scene(table), table.position.view(None))
        heading = f"{room.wording.title(table.settings)}: {phrases.pairing(table)}."
        self._next_turn(table, sentences(heading, opening), prompted=table.people)

    def play(self, seat: Seat, move: Any) -> None:
        room, table = self._room, seat.table
        state, events = room.game.play(table.state, seat.index, move, room.house.rng)
        if not events:
            with room.keeper.changing(table):
                table.state = state
            if table.awaited and table.turn.nudge_at is None and not table.turn.nudged:
                table.turn.nudge_at = time.time() + NUDGE_DELAY
            self.proceed(table)
            return
        account = room.wording.narrate(room.voice.scene(table), events, state.view(None))
        if state.outcome:
            self._finish(table, state, state.outcome, account)
        else:
            with room.keeper.changing(table):
                table.state = state
            self._next_turn(table, account, self._to_prompt(table, events))

    def end_early(self, table: Table, outcome: Outcome, why: str) -> None:
        """End a game outside its rules, or close a table at which none has begun."""
        room = self._room
        if table.is_open:
            room.keeper.delete(table)
            closing = sentences(why, _("The table is closed."))
            (room.voice.tell_players if table.paused else room.voice.announce)(table, closing)
            self._remove(table)
        else:
            scores = total(room.voice.scene(table), table.position.scores)
            self._finish(table, table.position, outcome, sentences(why, scores))

    def forget(self, table: Table) -> None:
        """Let go of a finished table; the game stays in the history."""
        with suppress(StoreError):
            self._room.keeper.delete(table)
        self._remove(table)

    def restore(self, table: Table) -> None:
        table.paused_at = time.time()
        self._room.lobby.put(table)
        if table.last_line:
            table.ended_at = time.time()
            self._room.voice.announce_end(table)
        self._room.timekeeper.watch(table)

    def proceed(self, table: Table) -> None:
        """Let the computer move if it is to, and set the table's timer."""
        if table.is_computers_turn and not (table.paused or table.turn.thinking):
            self._ask_computer(table)
        self._room.timekeeper.watch(table)

    def _to_prompt(self, table: Table, events: Sequence[Any]) -> list[Seat]:
        wants_prompt = self._room.wording.wants_prompt
        return [seat for seat in table.people if wants_prompt(events, seat in table.awaited)]

    def _next_turn(self, table: Table, account: str, prompted: list[Seat]) -> None:
        room = self._room
        table.turn = Turn()
        if table.is_computers_turn:
            if not table.untold:
                table.tell_by = time.time() + HOLD_SECONDS
            table.untold += (account,)
        else:
            next_up = room.wording.next_up(room.voice.scene(table), table.position.view(None))
            told = room.voice.announce(table, sentences(account, next_up), starts_clock=True)
            for seat in prompted:
                room.voice.prompt(seat, after=told)
        self.proceed(table)

    def _ask_computer(self, table: Table) -> None:
        room, turn, seat = self._room, table.turn, table.computer
        assert seat and seat.level
        view, index, level = table.position.view(seat.index), seat.index, seat.level

        def choose(keep_going: Callable[[], bool]) -> Any:
            return room.game.choose(view, index, level, room.house.rng, keep_going)

        def deliver(future: Future[Any]) -> None:
            self._play_for(seat, future.result)

        turn.thinking, turn.think_at = True, None
        if room.game.chooses_at_once(view, level):
            self._play_for(seat, lambda: choose(lambda: True))
        else:
            room.house.thinker.submit(choose, lambda: table.turn is turn, deliver)

    def _play_for(self, computer: Seat, choose: Callable[[], Any]) -> None:
        table, turn = computer.table, computer.table.turn
        try:
            try:
                self.play(computer, choose())
            except StoreError:
                raise
            except Exception as error:
                why = sentences(_("The computer cannot move."), phrases.fault(error))
                self.end_early(table, Outcome(None, STOPPED), why)
        except StoreError:
            turn.thinking, turn.think_at = False, time.time() + RETRY_SECONDS
            self._room.timekeeper.watch(table)

    def _finish(self, table: Table, state: State[Any], outcome: Outcome, account: str) -> None:
        room = self._room
        scene = room.voice.scene(table)
        # One transaction, so that no crash can leave a game both filed and still in play.
        with room.keeper.changing(table):
            table.state, table.outcome, table.ended_at = state, outcome, time.time()
            self._note_secrecy(table)
            filed = room.keeper.file(table, outcome)
            table.last_line = sentences(
                account,
                phrases.verdict(scene, outcome),
                phrases.ratings(scene, filed),
                phrases.play_again(scene),
                room.house.link_to(filed.id) if table.is_public else None,
            )
        table.turn = Turn()
        room.lobby.put(table)
        if table.paused and table.last_line:
            room.voice.tell_players(table, table.last_line)
        room.voice.announce_end(table)
        room.timekeeper.watch(table)

    def _note_secrecy(self, table: Table) -> None:
        if table.channel and self._room.link.has_mode(table.channel, HIDING_MODES):
            table.unlisted = True

    def _remove(self, table: Table) -> None:
        room, channel = self._room, table.channel
        table.turn = Turn()
        room.lobby.remove(table)
        room.timekeeper.watch(table)
        if channel and not room.link.is_in(channel) and not room.lobby.all_in(channel):
            room.outbox.abandon(room.house, channel)
