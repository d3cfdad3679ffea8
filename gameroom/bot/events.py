"""Turns the server's messages into news for the tables and the outbox."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Callable

from ..tables.table import Who
from .house import Room
from .referee import HIDING_MODES


def _is_news(msg: Any) -> bool:
    """True for the first plugin to ask. The second must not undo what the first has queued."""
    is_news = not msg.tagged("gameroom.seen")
    msg.tag("gameroom.seen")
    return is_news


def _join(room: Room, msg: Any) -> None:
    for channel in msg.args[0].split(","):
        if room.link.is_me(msg.nick):
            room.presence.bot_joined(channel)
            room.outbox.wake()
        else:
            if _is_news(msg) and not room.link.in_sight(msg.nick, apart_from=channel):
                room.outbox.drop_personal(msg.nick)
            room.presence.joined(room.link.sender(msg), channel)


def _part(room: Room, msg: Any) -> None:
    for channel in msg.args[0].split(","):
        _out_of(room, room.link.sender(msg), channel)


def _kick(room: Room, msg: Any) -> None:
    for nick in msg.args[1].split(","):
        _out_of(room, Who(nick, ""), msg.args[0])


def _out_of(room: Room, who: Who, channel: str) -> None:
    if room.link.is_me(who.nick):
        room.presence.bot_left(channel)
        return
    if not room.link.in_sight(who.nick):
        room.outbox.drop_personal(who.nick)
    room.presence.parted(who, channel)


def _quit(room: Room, msg: Any) -> None:
    room.outbox.drop_personal(msg.nick)
    room.presence.quit(room.link.sender(msg))


def _nick(room: Room, msg: Any) -> None:
    if _is_news(msg):
        room.outbox.follow(msg.nick, msg.args[0])
    who = room.link.sender(msg)
    room.presence.renamed(who, replace(who, nick=msg.args[0]))


def _chghost(room: Room, msg: Any) -> None:
    who = room.link.sender(msg)
    room.presence.renamed(who, replace(who, mask=f"{msg.args[0]}@{msg.args[1]}"))


def _account(room: Room, msg: Any) -> None:
    room.presence.saw(room.link.sender(msg))


def _who_reply(room: Room, msg: Any) -> None:
    """Only the reply to Limnoria's own WHO has these fields."""
    if len(msg.args) == 9 and msg.args[1] == "1":
        _, _, user, _, host, nick, _, account, _ = msg.args
        room.presence.saw_account(Who(nick, f"{user}@{host}", None if account == "0" else account))


def _end_of_who(room: Room, msg: Any) -> None:
    room.presence.call_roll(msg.args[1])


def _welcome(room: Room, msg: Any) -> None:
    room.outbox.drop_personal()
    room.presence.disconnected()


def _end_of_motd(room: Room, msg: Any) -> None:
    room.presence.connected()
    room.outbox.wake()


def _no_such_nick(room: Room, msg: Any) -> None:
    room.presence.no_such_nick(msg.args[1])


def _refused(room: Room, msg: Any) -> None:
    room.presence.unreachable(msg.args[1])


def _modes(room: Room, msg: Any) -> None:
    """A channel that turns secret takes its earlier games off the web pages too."""
    channel, *changes = msg.args if msg.command == "MODE" else msg.args[1:]
    if set("".join(changes[:1])) & set(HIDING_MODES):
        is_secret = room.link.has_mode(channel, HIDING_MODES)
        with room.keeper.if_possible():
            room.keeper.history.set_secret(room.link.network, channel, is_secret)
            for table in room.lobby.live_in(channel) if is_secret else ():
                table.unlisted = True
                room.keeper.save(table)


HANDLERS: dict[str, Callable[[Room, Any], None]] = {
    "JOIN": _join,
    "PART": _part,
    "KICK": _kick,
    "QUIT": _quit,
    "NICK": _nick,
    "CHGHOST": _chghost,
    "ACCOUNT": _account,
    "MODE": _modes,
    "324": _modes,
    "354": _who_reply,
    "315": _end_of_who,
    "001": _welcome,
    **dict.fromkeys(("376", "377", "422"), _end_of_motd),
    "401": _no_such_nick,
    # What servers answer for a user with +g, +R or the like.
    **dict.fromkeys(("477", "486", "493", "531", "716"), _refused),
}
