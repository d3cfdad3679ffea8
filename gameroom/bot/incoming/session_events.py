"""Turns the server's messages into news for one game's tables."""

from __future__ import annotations

import re
from typing import Any, Callable

from ...sessions import events
from ...sessions.players.presence import Who
from ...sessions.table.table import Place
from ..irc.network import SECRET_MODES
from ..lifecycle import Runner
from .network_events import (
    CANNOT_SEND_TO_CHANNEL,
    END_OF_MOTD,
    OLD_MASK,
    TOO_MANY_TARGETS,
    read_who_reply,
)

# For a user with +g, +R or the like. Some servers use 404 and 477 for users too.
_BLOCKED = ("486", "493", "531", "716")


def deafened(runner: Runner) -> None:
    """Tell the tables that moves may be dropped on their way to the bot."""
    counts = runner.outbox.inbound.counts
    for table in runner.lobby:
        # Slow games, which may be thousands, mind it only near their deadline.
        if table.is_playing and (table.turn.warned or not table.options.has_long_clock):
            seats = tuple(table.index(seat) for seat in table.people if counts(seat.nick))
            runner.report(table.id, events.Deafened(seats))


def _places_of(runner: Runner, nick: str) -> list[Place]:
    return [*runner.lobby.players.named(nick), *runner.lobby.slow_players.named(nick)]


def _join(runner: Runner, msg: Any) -> None:
    who = runner.network.sender(msg)
    for channel in msg.args[0].split(","):
        if runner.network.is_me(msg.nick):
            runner.tracker.resume(channel)
        else:
            runner.tracker.joined(who, channel, msg.tagged(OLD_MASK))


def _part(runner: Runner, msg: Any) -> None:
    for channel in msg.args[0].split(","):
        runner.tracker.parted(runner.network.sender(msg), channel)


def _kick(runner: Runner, msg: Any) -> None:
    for nick in msg.args[1].split(","):
        runner.tracker.parted(Who(nick, ""), msg.args[0])


def _quit(runner: Runner, msg: Any) -> None:
    runner.tracker.quit(runner.network.sender(msg))


def _nick(runner: Runner, msg: Any) -> None:
    who = runner.network.sender(msg)
    runner.tracker.renamed(who, who._replace(nick=msg.args[0]))


def _chghost(runner: Runner, msg: Any) -> None:
    who = runner.network.sender(msg)
    runner.tracker.renamed(who, who._replace(mask=f"{msg.args[0]}@{msg.args[1]}"))


def _account(runner: Runner, msg: Any) -> None:
    runner.tracker.logged_in(runner.network.sender(msg))


def _talk(runner: Runner, msg: Any) -> None:
    """Take any word as a sign that its speaker is there."""
    seats = (ref.seat for ref in runner.lobby.named(msg.nick))
    # A private message may have been an `identify`.
    is_private = msg.command == "PRIVMSG" and not msg.channel and runner.lobby
    if is_private or any(seat.claim or seat.is_away or seat.was_blocked for seat in seats):
        runner.tracker.saw(runner.network.sender(msg), spoke=True)


def _away(runner: Runner, msg: Any) -> None:
    """Notice a return. Behind a bouncer, or always-on as on Ergo, a player never quits or joins."""
    for table, at in () if any(msg.args) else _places_of(runner, msg.nick):
        runner.report(table.id, events.Returned(at))


def _who_reply(runner: Runner, msg: Any) -> None:
    if reply := read_who_reply(msg):
        nick, mask, _, account = reply
        runner.tracker.listed(Who(nick, mask, account), knows_account=msg.command == "354")


def _end_of_who(runner: Runner, msg: Any) -> None:
    if runner.network.is_in(msg.args[1]):
        runner.tracker.call_roll(msg.args[1])


def _welcome(runner: Runner, msg: Any) -> None:
    # While the connection is not yet up, so that the time without one is not counted.
    runner.alarms.now()
    runner.tracker.disconnected()


def _end_of_motd(runner: Runner, msg: Any) -> None:
    runner.alarms.arm()
    runner.tracker.resume(None)


def _no_such_nick(runner: Runner, msg: Any) -> None:
    runner.tracker.no_such_nick(msg.args[1])


def _not_delivered(runner: Runner, msg: Any) -> None:
    target = msg.args[1]
    for table in runner.lobby.live_in(target):
        runner.report(table.id, events.ChannelRefused())
    sort = events.Dropped if msg.command in TOO_MANY_TARGETS else events.Blocked
    for table, at in _places_of(runner, target):
        runner.report(table.id, sort(at))
        if sort is events.Dropped:
            runner.speaker.ask_for_voice(table)


def _no_ctcp(runner: Runner, msg: Any) -> None:
    """Solanum names the nick only within its text."""
    named = re.match(r"Cannot send to user (\S+)", msg.args[1])
    for table, at in runner.lobby.players.named(named[1] if named else msg.args[1]):
        runner.report(table.id, events.ProbeRefused(at))


def _modes(runner: Runner, msg: Any) -> None:
    channel, *changes = msg.args if msg.command == "MODE" else msg.args[1:]
    if msg.command != "MODE" or set("".join(changes[:1])) & set(SECRET_MODES):
        runner.tracker.note_secrecy(channel)


HANDLERS: dict[str, Callable[[Runner, Any], None]] = {
    "JOIN": _join,
    "PART": _part,
    "KICK": _kick,
    "QUIT": _quit,
    "NICK": _nick,
    "CHGHOST": _chghost,
    "ACCOUNT": _account,
    "AWAY": _away,
    **dict.fromkeys(("PRIVMSG", "NOTICE"), _talk),
    **dict.fromkeys(("MODE", "324"), _modes),
    **dict.fromkeys(("352", "354"), _who_reply),
    "315": _end_of_who,
    "001": _welcome,
    **dict.fromkeys(END_OF_MOTD, _end_of_motd),
    "401": _no_such_nick,
    "492": _no_ctcp,
    **dict.fromkeys((*CANNOT_SEND_TO_CHANNEL, *_BLOCKED, *TOO_MANY_TARGETS), _not_delivered),
}
