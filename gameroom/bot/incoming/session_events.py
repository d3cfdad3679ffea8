"""Turns the server's messages into news for one game's tables."""

from __future__ import annotations

import re
from typing import Any, Callable

from ...sessions import events
from ...sessions.players.presence import Who
from ...sessions.table.table import Place
from ..irc.network import SECRET_MODES
from ..runtime import speaker, tracker
from ..runtime.room import Room
from .network_events import END_OF_MOTD, ERRORS, OLD_MASK, REFUSAL, read_who_reply

# Refusals for a mode of the recipient's own, such as +g or +R. Any other is the server's doing.
_BLOCKED = ("404", "415", "477", "486", "489", "493", "531", "716")


def deafened(room: Room) -> None:
    """Tell the games that moves may be dropped on their way to the bot."""
    for party_id in list(room.lobby.parties):
        room.report(party_id, events.Deafened())
    for table in room.lobby:
        # Slow games may be thousands, and their reminder asks again anyway.
        if table.is_playing and (table.turn.warned or not table.is_slow):
            room.report(table.id, events.Deafened())


def _places_of(room: Room, nick: str) -> list[Place]:
    return [*room.lobby.players.named(nick), *room.lobby.slow_players.named(nick)]


def _join(room: Room, msg: Any) -> None:
    who = room.network.sender(msg)
    for channel in msg.args[0].split(","):
        if room.network.is_me(msg.nick):
            tracker.resume(room, channel)
        else:
            tracker.joined(room, who, channel, msg.tagged(OLD_MASK))


def _part(room: Room, msg: Any) -> None:
    for channel in msg.args[0].split(","):
        tracker.parted(room, room.network.sender(msg), channel)


def _kick(room: Room, msg: Any) -> None:
    for nick in msg.args[1].split(","):
        kicked_by = None if room.same(nick, msg.nick) else msg.nick
        tracker.parted(room, Who(nick, ""), msg.args[0], kicked_by)


def _quit(room: Room, msg: Any) -> None:
    tracker.quit(room, room.network.sender(msg))


def _nick(room: Room, msg: Any) -> None:
    who = room.network.sender(msg)
    tracker.renamed(room, who, who._replace(nick=msg.args[0]))


def _chghost(room: Room, msg: Any) -> None:
    who = room.network.sender(msg)
    tracker.renamed(room, who, who._replace(mask=f"{msg.args[0]}@{msg.args[1]}"))


def _account(room: Room, msg: Any) -> None:
    tracker.logged_in(room, room.network.sender(msg))


def _talk(room: Room, msg: Any) -> None:
    """Take any word as a sign that its speaker is there."""
    seats = (ref.seat for ref in room.lobby.named(msg.nick))
    # A private message may have been an `identify`.
    is_private = msg.command == "PRIVMSG" and not msg.channel and room.lobby
    if is_private or any(seat.claim or seat.is_away or seat.was_blocked for seat in seats):
        tracker.saw(room, room.network.sender(msg), spoke=True)


def _notice(room: Room, msg: Any) -> None:
    _not_delivered(room, msg)
    _talk(room, msg)


def _away(room: Room, msg: Any) -> None:
    """Notice a return. Behind a bouncer, or always-on as on Ergo, a player never quits or joins."""
    for table, at in () if any(msg.args) else _places_of(room, msg.nick):
        room.report(table.id, events.Returned(at))


def _who_reply(room: Room, msg: Any) -> None:
    if reply := read_who_reply(msg):
        nick, mask, _, account = reply
        tracker.listed(room, Who(nick, mask, account), knows_account=msg.command == "354")


def _end_of_who(room: Room, msg: Any) -> None:
    if room.network.is_in(msg.args[1]):
        tracker.call_roll(room, msg.args[1])


def _welcome(room: Room, msg: Any) -> None:
    # While the connection is not yet up, so that the time without one is not counted.
    room.alarms.now()
    tracker.disconnected(room)


def _end_of_motd(room: Room, msg: Any) -> None:
    room.alarms.arm()


def _no_such_nick(room: Room, msg: Any) -> None:
    tracker.no_such_nick(room, msg.args[1])


def _not_delivered(room: Room, msg: Any) -> None:
    if REFUSAL not in msg.tags:
        return
    target, seconds = msg.tagged(REFUSAL)
    for session in filter(None, [*room.lobby.live_in(target), room.lobby.party_in(target)]):
        room.report(session.id, events.ChannelRefused(seconds))
    for table, at in _places_of(room, target):
        room.report(table.id, events.Blocked(at) if msg.command in _BLOCKED else events.Dropped(at))
    for table in room.lobby if msg.command == "439" else ():
        speaker.report_held_back(room, table)


def _no_ctcp(room: Room, msg: Any) -> None:
    """Solanum names the nick only within its text."""
    named = re.match(r"Cannot send to user (\S+)", msg.args[1])
    for table, at in room.lobby.players.named(named[1] if named else msg.args[1]):
        room.report(table.id, events.ProbeRefused(at))


def _modes(room: Room, msg: Any) -> None:
    channel, *changes = msg.args if msg.command == "MODE" else msg.args[1:]
    if msg.command != "MODE" or set("".join(changes[:1])) & set(SECRET_MODES):
        tracker.note_secrecy(room, channel)


HANDLERS: dict[str, Callable[[Room, Any], None]] = {
    **dict.fromkeys(ERRORS, _not_delivered),
    "JOIN": _join,
    "PART": _part,
    "KICK": _kick,
    "QUIT": _quit,
    "NICK": _nick,
    "CHGHOST": _chghost,
    "ACCOUNT": _account,
    "AWAY": _away,
    "PRIVMSG": _talk,
    "NOTICE": _notice,
    **dict.fromkeys(("MODE", "324"), _modes),
    **dict.fromkeys(("352", "354"), _who_reply),
    "315": _end_of_who,
    "001": _welcome,
    **dict.fromkeys(END_OF_MOTD, _end_of_motd),
    "401": _no_such_nick,
    "492": _no_ctcp,
}
