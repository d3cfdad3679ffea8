"""Turns the server's messages into news for the tables and the outbox."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Callable

from ...tables import events
from ...tables.people import Who
from ..network import HIDING_MODES
from ..running.runner import Runner
from . import presence


def _is_news(msg: Any) -> bool:
    """True for the first plugin to ask. The second must not undo what the first has queued."""
    is_news = not msg.tagged("gameroom.seen")
    msg.tag("gameroom.seen")
    return is_news


def _join(runner: Runner, msg: Any) -> None:
    for channel in msg.args[0].split(","):
        if runner.network.is_me(msg.nick):
            presence.resume(runner, channel)
            runner.outbox.wake()
        else:
            if _is_news(msg) and not runner.network.in_sight(msg.nick, apart_from=channel):
                runner.outbox.drop_personal(msg.nick)
            presence.joined(runner, runner.network.sender(msg), channel)


def _part(runner: Runner, msg: Any) -> None:
    for channel in msg.args[0].split(","):
        _out_of(runner, runner.network.sender(msg), channel)


def _kick(runner: Runner, msg: Any) -> None:
    for nick in msg.args[1].split(","):
        _out_of(runner, Who(nick, ""), msg.args[0])


def _out_of(runner: Runner, who: Who, channel: str) -> None:
    if runner.network.is_me(who.nick):
        presence.bot_left(runner, channel)
        return
    if not runner.network.in_sight(who.nick):
        runner.outbox.drop_personal(who.nick)
    presence.parted(runner, who, channel)


def _quit(runner: Runner, msg: Any) -> None:
    runner.outbox.drop_personal(msg.nick)
    presence.quit(runner, runner.network.sender(msg))


def _nick(runner: Runner, msg: Any) -> None:
    if _is_news(msg):
        runner.outbox.follow(msg.nick, msg.args[0])
    who = runner.network.sender(msg)
    presence.renamed(runner, who, replace(who, nick=msg.args[0]))


def _chghost(runner: Runner, msg: Any) -> None:
    who = runner.network.sender(msg)
    presence.renamed(runner, who, replace(who, mask=f"{msg.args[0]}@{msg.args[1]}"))


def _account(runner: Runner, msg: Any) -> None:
    presence.saw(runner, runner.network.sender(msg))


def _who_reply(runner: Runner, msg: Any) -> None:
    """Only the reply to Limnoria's own WHO has these fields."""
    if len(msg.args) == 9 and msg.args[1] == "1":
        _, _, user, _, host, nick, _, account, _ = msg.args
        presence.saw_account(
            runner, Who(nick, f"{user}@{host}", None if account == "0" else account)
        )


def _end_of_who(runner: Runner, msg: Any) -> None:
    presence.call_roll(runner, msg.args[1])


def _welcome(runner: Runner, msg: Any) -> None:
    # While the connection is not yet up, so that the time without one is not counted.
    runner.alarms.now()
    runner.outbox.drop_personal()
    presence.disconnected(runner)


def _end_of_motd(runner: Runner, msg: Any) -> None:
    runner.alarms.arm()
    presence.resume(runner, None)
    runner.outbox.wake()


def _no_such_nick(runner: Runner, msg: Any) -> None:
    presence.no_such_nick(runner, msg.args[1])


def _refused(runner: Runner, msg: Any) -> None:
    for place in runner.lobby.players.named(msg.args[1]):
        runner.report(place.table.id, events.Blocked(place.at))


def _pong(runner: Runner, msg: Any) -> None:
    runner.outbox.heard_pong(msg.args[-1])


def _modes(runner: Runner, msg: Any) -> None:
    """A channel that turns secret takes its earlier games off the web pages too."""
    channel, *changes = msg.args if msg.command == "MODE" else msg.args[1:]
    if set("".join(changes[:1])) & set(HIDING_MODES):
        network = runner.network
        with runner.storage.if_possible():
            runner.storage.history.set_secret(network.name, channel, network.is_secret(channel))
        for table in runner.lobby.live_in(channel):
            runner.report(table.id, events.ChannelChanged())


HANDLERS: dict[str, Callable[[Runner, Any], None]] = {
    "JOIN": _join,
    "PART": _part,
    "KICK": _kick,
    "QUIT": _quit,
    "NICK": _nick,
    "CHGHOST": _chghost,
    "ACCOUNT": _account,
    "MODE": _modes,
    "PONG": _pong,
    "324": _modes,
    "354": _who_reply,
    "315": _end_of_who,
    "001": _welcome,
    **dict.fromkeys(("376", "377", "422"), _end_of_motd),
    "401": _no_such_nick,
    # What servers answer for a user with +g, +R or the like.
    **dict.fromkeys(("477", "486", "493", "531", "716"), _refused),
}
