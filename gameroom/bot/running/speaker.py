"""Turns a table's words into lines in the outbox."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Callable

from ...tables import audience
from ...tables.effects import Prompt, Say
from ...tables.events import Event, Told
from ...tables.lobby import Lobby
from ...tables.table import Place, Table
from ..i18n import _
from ..sending.outbox import Line, Outbox
from .context import BotContext


@dataclass(eq=False)
class Speaker:
    outbox: Outbox
    lobby: Lobby
    context: BotContext
    report: Callable[[str, Event], None]

    def say(self, table: Table, effect: Say) -> Line | None:
        def text(target: str, space: int) -> str | None:
            return effect.text if self.lobby.in_same_turn(table) else None

        line = Line(self, text if effect.topic else effect.text)
        if effect.topic:
            line.key = table.id, effect.to, effect.topic
            line.personal, line.packs = effect.to is not None, effect.to is None
        if then := effect.then:
            line.on_sent = lambda: self.report(table.id, then)
        if effect.to is None:
            assert table.channel
            self.outbox.to_channel(table.channel, line)
            return line
        seat, network = table.seats[effect.to], self.context.network
        if seat.followed or not network.is_somebody_elses(seat):
            self.outbox.to_nick(seat.nick, line)
        return None

    def prompt(self, table: Table, effect: Prompt, after: Line | None) -> None:
        asked = Place(table, effect.to)

        def text(target: str, space: int) -> str | None:
            present = self.lobby.in_same_turn(table)
            place = present and Place(present, effect.to)
            if not place or place.seat.is_away or place.is_awaited != asked.is_awaited:
                return None
            is_theirs = self.context.same(place.seat.nick, target)
            is_trusted = is_theirs and place.table.can_hear_secrets(place.seat)
            return audience.prompt(place, self.context, space, is_trusted)

        line = Line(self, text, packs=False, personal=True, key=(table.id, effect.to), after=after)
        line.on_sent = lambda: self.report(table.id, Told((effect.to,), table.turn.number))
        self.outbox.to_nick(asked.seat.nick, line)

    def whisper(self, nick: str, word: Callable[[int], str | None], key: Hashable) -> None:
        """For the person who has this nick now, given the bytes available."""
        line = Line(self, lambda _, space: word(space), packs=False, personal=True, key=key)
        self.outbox.to_nick(nick, line)

    def answer(self, channel: str | None, nick: str, text: str, key: Hashable = None) -> None:
        """In place of Limnoria's reply, in the channel or else in private."""
        line = Line(self, text, packs=False, personal=channel is None, key=key)
        if channel:
            self.outbox.to_channel(channel, line)
        else:
            self.outbox.to_nick(nick, line)

    def refuse(self, channel: str | None, nick: str, why: str) -> None:
        """A person's newest refusal replaces the one before, so junk cannot fill the outbox."""
        text = _("Error: {why}").format(why=f"{nick}: {why}" if channel else why)
        self.answer(channel, nick, text, key=("refusal", self.context.network.fold(nick)))
