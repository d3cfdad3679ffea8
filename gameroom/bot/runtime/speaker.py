"""Turns the machines' words into lines in the outbox."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Callable

from ...sessions.effects import Priority, Probe, Prompt, Say
from ...sessions.events import CaughtUp, Delivered, Dropped, Event, Probed
from ...sessions.session import Session
from ...sessions.table import audience, clocks
from ...sessions.table.table import Place, Table
from ...text import sentences
from ..outgoing.queues import Line
from .room import Room

_PATIENCE_SECONDS = 15
_TIP_SECONDS = 6
# How long a person's move waits to share its line with the computer's reply.
_REPLY_SECONDS = 2.5


def announce(room: Room, table: Table, effect: Say) -> Line:
    assert table.outlet
    # An open table's invitation has its number already.
    label = "" if table.is_open and not table.guest else room.label(table)
    line = _line(room, table, effect, table.outlet, sentences(label, effect.text))
    line.thread = table.tournament or table.number
    line.is_commentary = effect.is_commentary
    if effect.is_commentary and table.is_computers_turn:
        line.not_before = line.queued_at + _REPLY_SECONDS
    room.outbox.add(line)
    return line


def proclaim(room: Room, session: Session, effect: Say) -> None:
    """Send a line to the channel of a session that has no turns."""
    assert session.channel
    line = Line(room, session.channel, effect.text)
    line.key = (session.id, effect.topic) if effect.topic else None
    if effect.then:
        line.on_sent = partial(room.report, session.id, effect.then)
    else:
        line.thread = session.id
    room.outbox.add(line)


def drop_if_unheard(room: Room, session: Session) -> None:
    """Drop the lines that wait for its channel, if they are never to be said there."""
    channel = session.outlet if isinstance(session, Table) else session.channel
    network = room.network
    if channel and room.outbox:
        is_last = session.is_closed and not room.lobby.sessions_in(channel)
        is_left = is_last and not network.is_in(channel)
        if is_left or room.plugin.permissions.is_silenced(channel):
            room.outbox.abandon(room, channel)


def ask_server(room: Room, names: list[str], then: Callable[[], None]) -> None:
    """Call back when the server has said who has these nicks, or is in these channels."""
    room.outbox.flow.catch_up(room, then, map(room.network.who_query, names))


def catch_up(room: Room, session: Session) -> None:
    """Carry out the effect `CatchUp`."""
    hides = session.channel and room.network.hides_members(session.channel)
    sought = [seat.nick for seat in session.seats if hides and seat.is_away]
    report = partial(room.report, session.id, CaughtUp())
    room.outbox.flow.hear_from_server(room, partial(ask_server, room, sought, report))


def tell(room: Room, table: Table, effect: Say, after: Line | None) -> None:
    if isinstance(effect.to, int):
        seat = table.seats[effect.to]
        if not seat.presence.is_tracked and room.network.is_somebody_elses(seat.who):
            return
    nick = table.seats[effect.to].nick if isinstance(effect.to, int) else str(effect.to)
    line = _line(room, table, effect, nick, effect.text)
    line.personal = bool(effect.topic) or table.is_private
    if isinstance(effect.to, int) and effect.topic:
        line.twin = table.id, 1 - effect.to, effect.topic
    _add_private(room, line, effect.priority, None if effect.priority is Priority.NOW else after)


def prompt(room: Room, table: Table, effect: Prompt, after: Line | None) -> None:
    asked = Place(table, effect.to)

    def text(target: str, space: int) -> str | None:
        present = room.lobby.in_same_turn(table)
        place = present and Place(present, effect.to)
        if not (place and audience.is_wanted(asked, place)):
            return None
        is_known = effect.is_confirmed or place.table.can_hear_secrets(place.seat)
        is_trusted = is_known and room.same(place.seat.nick, target)
        if table.is_private and not is_trusted:
            return None
        aim = room.network.cheap_space_for(target)
        asking = effect if line.age < _TIP_SECONDS else replace(effect, tip="")
        return audience.private_line(place, asking, room, space, aim, is_trusted)

    def on_sent() -> None:
        if present := room.lobby.in_same_turn(table):
            told = Delivered((effect.to,), present.turn.attempt, with_news=True)
            _reporter(room, table, told, clocks.needs_proof(Place(present, effect.to)))()

    line = Line(room, asked.seat.nick, text, personal=True, key=(table.id, effect.to))
    line.on_sent, line.twin = on_sent, (table.id, 1 - effect.to)
    if asked.is_awaited and effect.priority is Priority.NOW:
        line.asks = (asked.seat.nick,)
    _add_private(room, line, effect.priority, after)
    report_held_back(room, table)


def report_held_back(room: Room, table: Table) -> None:
    """Report each line that waits for the server's limit on new recipients as dropped."""
    for at, seat in enumerate(table.seats):
        if room.outbox.holds_back((table.id, at)) and not seat.was_dropped:
            room.report(table.id, Dropped(at))


def probe(room: Room, table: Table, effect: Probe) -> None:
    """Send a CTCP PING, which most clients answer while their person is thinking."""
    line = Line(room, table.seats[effect.to].nick, "PING seat", personal=True, is_ctcp=True)
    line.on_sent = partial(room.report, table.id, Probed(effect.to))
    room.outbox.add(line)


def whisper(room: Room, nick: str, word: Callable[[int], str | None], key: Hashable) -> None:
    """Answer whoever has this nick now. `word` is given the bytes available."""
    line = Line(room, nick, lambda _, space: word(space), Priority.ANSWER, personal=True, key=key)
    room.outbox.add(line)


def _line(room: Room, table: Table, effect: Say, target: str, text: str) -> Line:
    def while_current(target: str, space: int) -> str | None:
        present = room.lobby.in_same_turn(table)
        return text if present and not audience.is_repetition(present, effect) else None

    line = Line(room, target, text)
    if effect.topic:
        line.text, line.key = while_current, (table.id, effect.to, effect.topic)
    if effect.then:
        line.on_sent = _reporter(room, table, effect.then, table.turn.warned)
    if isinstance(effect.then, Delivered) and table.is_playing:
        line.asks = tuple(table.seats[at].nick for at in effect.then.seats)
    return line


def _reporter(room: Room, table: Table, event: Event, must_arrive: bool) -> Callable[[], None]:
    report = partial(room.report, table.id, event)
    return partial(room.outbox.flow.catch_up, room, report) if must_arrive else report


def _add_private(room: Room, line: Line, priority: Priority, after: Line | None) -> None:
    line.priority, line.after, line.patience = priority, after, _PATIENCE_SECONDS
    room.outbox.add(line)
