"""Decides where a table's lines go, who may hear them and when they go stale."""

from __future__ import annotations

import time
from collections.abc import Hashable
from typing import TYPE_CHECKING, Callable

from ..tables.table import Seat, Table
from ..text import Scene
from .i18n import _
from .outbox import Line, Worder

if TYPE_CHECKING:
    from .house import Room


class Voice:
    def __init__(self, room: Room) -> None:
        self._room = room

    def scene_in(
        self, channel: str | None, names: tuple[str, ...] = (), color: bool = False
    ) -> Scene:
        link, prefix = self._room.link, self._room.game.command_prefix
        return Scene(
            names,
            link.nick,
            command=lambda name: link.command_prefix(channel) + prefix + name,
            # A server may refuse a coloured line in a +c channel.
            color=color and not (channel and link.has_mode(channel, "c")),
            private=channel is None,
        )

    def scene(self, table: Table) -> Scene:
        return self.scene_in(table.channel, table.names, table.terms.color)

    def private_scene(self, table: Table) -> Scene:
        return self.scene_in(None, table.names, table.terms.color)

    def announce(self, table: Table, text: str, starts_clock: bool = False) -> Line:
        """A result, or another line that must not be lost."""
        self.tell_untold(table)
        line = self._line(text, done=self._clock(table) if starts_clock else None)
        self._to_table(table, line)
        return line

    def announce_end(self, table: Table) -> None:
        """The last line stays in the journal until it is sent, so that a crash cannot lose it."""

        def done(sent: bool) -> None:
            if sent and table in self._room.lobby:
                table.last_line = None
                with self._room.keeper.if_possible():
                    self._room.keeper.save(table)

        self.tell_untold(table)
        if table.last_line:
            self._to_table(table, self._line(table.last_line, done=done))

    def tell_players(self, table: Table, text: str) -> None:
        """News without secrets, for when the bot is not in the table's channel."""
        link = self._room.link
        for seat in table.people if link.is_up else ():
            if link.still_here(seat) or not link.in_sight(seat.nick):
                self.say(None, seat.nick, text)

    def tell_untold(self, table: Table) -> None:
        untold, table.untold = table.untold, ()
        for text in untold:
            self._to_table(table, self._line(text))

    def remind(
        self,
        table: Table,
        word: Callable[[], str | None],
        key: Hashable,
        done: Callable[[bool], None] | None = None,
    ) -> None:
        """A line for the table that is worded when it is sent, and dropped if the turn is over."""
        turn = table.turn

        def text(target: str, room: int) -> str | None:
            return word() if table.turn is turn else None

        self._to_table(table, self._line(text, key=(table.id, key), done=done))

    def prompt(self, seat: Seat, starts_clock: bool = True, after: Line | None = None) -> None:
        """Tell a player in private what to do; with secrets only if the nick is still theirs."""
        table, wording = seat.table, self._room.wording
        turn, was_awaited = table.turn, seat in table.awaited

        def text(target: str, room: int) -> str | None:
            if table.turn is not turn or seat.is_away or was_awaited != (seat in table.awaited):
                return None
            scene = self.private_scene(table)
            if seat.can_hear_secrets and self._room.link.same(seat.nick, target):
                return wording.prompt(scene, table.position.view(seat.index), seat.index, room)
            return wording.blind_prompt(scene)

        done = self._clock(table) if starts_clock and was_awaited else None
        key = seat, "prompt"
        line = Line(self._room.house, text, False, personal=True, key=key, done=done, after=after)
        self._room.outbox.to_nick(seat.nick, line)

    def whisper(self, nick: str, word: Callable[[int], str | None], key: Hashable = None) -> None:
        """For the person who has this nick now, given the bytes available."""
        line = Line(self._room.house, lambda _, room: word(room), False, personal=True, key=key)
        self._room.outbox.to_nick(nick, line)

    def say(self, channel: str | None, nick: str, text: str, key: Hashable = None) -> None:
        """An answer in place of Limnoria's reply, in the channel or else in private."""
        line = Line(self._room.house, text, False, personal=channel is None, key=key)
        if channel:
            self._room.outbox.to_channel(channel, line)
        else:
            self._room.outbox.to_nick(nick, line)

    def refuse(self, channel: str | None, nick: str, why: str) -> None:
        """A person's newest refusal replaces the one before, so junk cannot fill the outbox."""
        text = _("Error: {why}").format(why=f"{nick}: {why}" if channel else why)
        self.say(channel, nick, text, key=("refusal", self._room.link.fold(nick)))

    def _line(
        self,
        text: str | Worder,
        key: Hashable = None,
        done: Callable[[bool], None] | None = None,
    ) -> Line:
        return Line(self._room.house, text, key=key, done=done)

    def _to_table(self, table: Table, line: Line) -> None:
        if table.channel:
            self._room.outbox.to_channel(table.channel, line)
        else:
            self._room.outbox.to_nick(table.people[0].nick, line)

    def _clock(self, table: Table) -> Callable[[bool], None]:
        """Holds the turn's clock until the function that it returns is called."""
        turn = table.turn
        turn.unsent_lines += 1

        def done(sent: bool) -> None:
            turn.unsent_lines -= 1
            turn.started = time.time()
            self._room.timekeeper.watch(table)

        return done
