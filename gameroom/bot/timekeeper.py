"""Acts when a table has waited long enough."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ..rules.outcome import LEFT, STOPPED, TIMEOUT, Outcome
from ..store import StoreError
from ..tables.clocks import Alarm, Due, move_timeout, next_alarm, warning_lead
from ..tables.table import Seat, Table
from ..text import listed, seconds
from . import phrases
from .i18n import _

if TYPE_CHECKING:
    from .house import Room

RETRY_SECONDS = 10
# A deadline found to have passed longer ago than this fell while the bot was stalled or cut off.
STALL_SECONDS = 20
_PONG_POLL_SECONDS = 0.2


class Timekeeper:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._pinged_at = 0.0

    def watch(self, table: Table) -> None:
        """Call after any change to a table."""
        alarm = next_alarm(table) if table in self._room.lobby else None
        if alarm:
            self._ring_at(table, alarm.at)
        else:
            self._room.house.timers.cancel(table.id)

    def start_again(self, table: Table) -> None:
        """Give the players their time anew, because the bot has wasted it."""
        table.turn.started, table.turn.warned = time.time(), False
        for seat in table.people:
            if seat.is_away:
                seat.away_since = time.time()
        self.watch(table)

    def _ring_at(self, table: Table, at: float) -> None:
        self._room.house.timers.set(table.id, at, lambda: self._ring(table))

    def _ring(self, table: Table) -> None:
        alarm, now = next_alarm(table), time.time()
        # Stands if the action fails, so that no fault leaves a table without its timer.
        self._ring_at(table, now + RETRY_SECONDS)
        if alarm and alarm.at <= now:
            if self._needs_server(alarm) and not self._is_in_touch(table, alarm):
                self._ring_at(table, now + _PONG_POLL_SECONDS)
                return
            try:
                self._act(table, alarm)
            except StoreError:
                if alarm.due is Due.TIME_UP:
                    # No move could have been stored either.
                    self.start_again(table)
                return
        self.watch(table)

    def _needs_server(self, alarm: Alarm) -> bool:
        link = self._room.link
        return alarm.due in (Due.TIME_UP, Due.GRACE_OVER) and link.is_up and link.has_socket

    def _is_in_touch(self, table: Table, alarm: Alarm) -> bool:
        """Silence costs a player the game only if the server has been heard from since."""
        link, now = self._room.link, time.time()
        if link.heard_from_server_at() >= alarm.at:
            return not (table.channel and link.is_syncing(table.channel))
        if self._pinged_at < max(alarm.at, now - RETRY_SECONDS):
            self._pinged_at = now
            link.ask_for_pong()
        return False

    def _act(self, table: Table, alarm: Alarm) -> None:
        room, due = self._room, alarm.due
        if due is Due.TELL:
            room.voice.tell_untold(table)
        elif due is Due.FORGET:
            room.referee.forget(table)
        elif due is Due.NETWORK_LOST or (due is Due.CHANNEL_LOST and room.link.is_up):
            why = _("I could not get back to the channel.")
            room.referee.end_early(table, Outcome(None, STOPPED), why)
        elif not room.link.is_up:
            room.presence.disconnected()
        elif self._needs_server(alarm) and time.time() - alarm.at > STALL_SECONDS:
            self.start_again(table)
        elif due is Due.THINK:
            room.referee.proceed(table)
        elif due is Due.NUDGE:
            self._nudge(table)
        elif due is Due.WARNING:
            self._warn(table)
        elif due is Due.TIME_UP:
            self._forfeit(table, table.awaited, TIMEOUT, _("{names} ran out of time."))
        elif due is Due.GRACE_OVER:
            away = [seat for seat in table.people if seat.is_away]
            self._forfeit(table, away, LEFT, _("{names} did not come back."))
        elif due is Due.NOBODY_JOINED:
            why = _("Nobody has joined {host}.").format(host=table.seats[0].nick)
            room.referee.end_early(table, Outcome(None, TIMEOUT), why)

    def _nudge(self, table: Table) -> None:
        room, turn = self._room, table.turn
        turn.nudge_at, turn.nudged = None, True
        mover = table.awaited[0].opponent

        def receipt(_room: int) -> str | None:
            if table.turn is not turn:
                return None
            return room.wording.received(room.voice.private_scene(table), mover.index)

        if mover.can_hear_secrets:
            room.voice.whisper(mover.nick, receipt, key=(mover, "receipt"))
        text = _("{mover} has moved. {waiting}")
        room.voice.remind(
            table,
            lambda: text.format(mover=mover.nick, waiting=phrases.waiting_for(table)),
            "nudge",
        )

    def _warn(self, table: Table) -> None:
        turn, lead = table.turn, warning_lead(table)
        turn.warned = True
        turn.unsent_lines += 1

        def warning() -> str | None:
            names = [seat.nick for seat in table.awaited]
            text = _("{names}: {time} left to move.")
            return text.format(names=listed(names), time=seconds(lead)) if names else None

        def done(sent: bool) -> None:
            # However late the warning is, it must be true.
            turn.unsent_lines -= 1
            turn.started = max(turn.started or 0, time.time() + lead - move_timeout(table))
            self.watch(table)

        self._room.voice.remind(table, warning, "warning", done)

    def _forfeit(self, table: Table, losers: list[Seat], reason: str, why: str) -> None:
        winner = 1 - losers[0].index if len(losers) == 1 else None
        names = listed([seat.nick for seat in losers])
        self._room.referee.end_early(table, Outcome(winner, reason), why.format(names=names))
