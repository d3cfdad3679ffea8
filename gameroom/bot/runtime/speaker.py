"""Turns the machines' words into lines in the outbox."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Callable

from ...sessions.effects import Priority, Probe, Prompt, Say
from ...sessions.events import CaughtUp, Delivered, Dropped, Event, Probed
from ...sessions.lobby import Lobby
from ...sessions.players.names import fold
from ...sessions.session import Session
from ...sessions.table import audience, clocks
from ...sessions.table.table import Place, Table
from ...text import sentences
from .. import uptime
from ..limnoria.i18n import _
from ..outgoing.outbox import Outbox
from ..outgoing.queues import Kind, Line
from .room import BotContext

# The seconds for which a line yields to all others.
_PATIENCE = {Priority.SOON: 3, Priority.LATER: 15}
_TIP_SECONDS = 6


@dataclass(eq=False)
class Speaker:
    outbox: Outbox
    lobby: Lobby
    context: BotContext
    report: Callable[[str, Event], None]

    def announce(self, table: Table, effect: Say) -> Line:
        assert table.channel
        # An open table's invitation has its number already.
        label = "" if table.is_open and not table.guest else self.context.label(table)
        line = self._line(table, effect, table.channel, sentences(label, effect.text))
        line.thread = table.tournament or table.number
        line.is_commentary = effect.is_commentary
        self.outbox.add(line)
        return line

    def proclaim(self, session: Session, effect: Say) -> None:
        """Send a line to the channel of a session that has no turns."""
        assert session.channel
        line = Line(self, session.channel, effect.text)
        line.key = (session.id, effect.topic) if effect.topic else None
        if effect.then:
            line.on_sent = partial(self.report, session.id, effect.then)
        else:
            line.thread = session.id
        self.outbox.add(line)

    def ask_for_voice(self, table: Table) -> None:
        """Tell a channel, once, if voice would lift the limit on whom the bot can reach."""
        network, channel = self.context.network, table.channel
        would_help = network.server.voice_frees_targets or network.offers("cprivmsg")
        if not (channel and would_help and self.context.can_speak(channel)):
            return
        if fold(channel) not in {*network.asked_for_voice, *network.voiced_in(network.nick)}:
            network.asked_for_voice.add(fold(channel))
            text = _(
                "The server limits how many new people I can write to. An op can lift that by"
                " giving me voice: /mode {channel} +v {bot}"
            )
            self.announce(table, Say(None, text.format(channel=channel, bot=network.nick)))

    def drop_if_unheard(self, session: Session) -> None:
        """Drop the lines that wait for its channel, if they are never to be said there."""
        channel, network = session.channel, self.context.network
        if channel and self.outbox:
            is_last = session.is_closed and not self.lobby.sessions_in(channel)
            is_left = is_last and not network.is_in(channel)
            if is_left or self.context.permissions.is_silenced(channel):
                self.outbox.abandon(self, channel)

    def ask_server(self, names: list[str], then: Callable[[], None]) -> None:
        """Call back when the server has said who has these nicks, or is in these channels."""
        self.outbox.flow.catch_up(self, then, map(self.context.network.who_query, names))

    def catch_up(self, session: Session) -> None:
        """Carry out the effect `CatchUp`."""
        hides = session.channel and self.context.network.hides_members(session.channel)
        sought = [seat.nick for seat in session.seats if hides and seat.is_away]
        self.ask_server(sought, partial(self.report, session.id, CaughtUp()))

    def tell(self, table: Table, effect: Say, after: Line | None) -> None:
        if isinstance(effect.to, int):
            seat = table.seats[effect.to]
            if not seat.presence.is_tracked and self.context.network.is_somebody_elses(seat.who):
                return
        nick = table.seats[effect.to].nick if isinstance(effect.to, int) else str(effect.to)
        line = self._line(table, effect, nick, effect.text)
        line.personal = bool(effect.topic)
        if isinstance(effect.to, int) and effect.topic:
            line.twin = table.id, 1 - effect.to, effect.topic
        self._add_private(line, effect.priority, None if effect.priority is Priority.NOW else after)

    def prompt(self, table: Table, effect: Prompt, after: Line | None) -> None:
        asked = Place(table, effect.to)

        def text(target: str, space: int) -> str | None:
            present = self.lobby.in_same_turn(table)
            place = present and Place(present, effect.to)
            if not (place and audience.is_wanted(asked, place)):
                return None
            is_known = effect.is_confirmed or place.table.can_hear_secrets(place.seat)
            is_trusted = is_known and self.context.same(place.seat.nick, target)
            aim = self.context.network.cheap_space_for(target)
            return audience.private_line(place, effect, self.context, space, aim, is_trusted)

        def on_sent() -> None:
            if present := self.lobby.in_same_turn(table):
                told = Delivered((effect.to,), present.turn.attempt, with_news=True)
                self._reporter(table, told, clocks.needs_proof(Place(present, effect.to)))()

        line = Line(self, asked.seat.nick, text, personal=True, key=(table.id, effect.to))
        line.on_sent, line.twin = on_sent, (table.id, 1 - effect.to)
        if asked.is_awaited and effect.priority is Priority.NOW:
            line.asks = (asked.seat.nick,)
        self._add_private(line, effect.priority, after)
        if self.outbox.recipients.must_wait(asked.seat.nick) and not asked.seat.was_dropped:
            self.report(table.id, Dropped(effect.to))

    def probe(self, table: Table, effect: Probe) -> None:
        """Send a CTCP PING, which most clients answer while their person is thinking."""
        line = Line(self, table.seats[effect.to].nick, "PING seat", personal=True, is_ctcp=True)
        line.on_sent = partial(self.report, table.id, Probed(effect.to))
        self.outbox.add(line)

    def whisper(self, nick: str, word: Callable[[int], str | None], key: Hashable) -> None:
        """Answer whoever has this nick now. `word` is given the bytes available."""
        line = Line(self, nick, lambda _, space: word(space), Kind.ANSWER, personal=True, key=key)
        self.outbox.add(line)

    def _line(self, table: Table, effect: Say, target: str, text: str) -> Line:
        def while_current(target: str, space: int) -> str | None:
            is_late = effect.priority is Priority.TIP and uptime.seconds() > expiry
            return None if is_late or not self.lobby.in_same_turn(table) else text

        expiry, line = uptime.seconds() + _TIP_SECONDS, Line(self, target, text)
        if effect.topic:
            line.text, line.key = while_current, (table.id, effect.to, effect.topic)
        if effect.then:
            line.on_sent = self._reporter(table, effect.then, effect.must_arrive)
        if isinstance(effect.then, Delivered) and table.is_playing:
            line.asks = tuple(table.seats[at].nick for at in effect.then.seats)
        return line

    def _reporter(self, table: Table, event: Event, must_arrive: bool) -> Callable[[], None]:
        report = partial(self.report, table.id, event)
        return partial(self.outbox.flow.catch_up, self, report) if must_arrive else report

    def _add_private(self, line: Line, priority: Priority, after: Line | None) -> None:
        line.after, line.patience = after, _PATIENCE.get(priority, line.patience)
        line.kind = {Priority.NOW: Kind.PLAY, Priority.ANSWER: Kind.ANSWER}.get(
            priority, Kind.SPARE
        )
        self.outbox.add(line)
