"""Keeps what the plugins share up to date. Each message comes here once, before any table."""

from __future__ import annotations

import re
from typing import Any, Callable

from .. import uptime
from ..runtime.connection import Connection

# On a JOIN that completes a change of host: the user@host before.
OLD_MASK = "gameroom.old_mask"
# On a private line after which the server may drop the next ones.
DEAFENING = "gameroom.deafening"
# On the server's refusal of a line: the line's target, and the seconds until it is repeated.
REFUSAL = "gameroom.refusal"
END_OF_MOTD = ("376", "377", "422")
ERRORS = [str(number) for number in (*range(400, 600), 707, 716, *range(910, 1000))]

# Other errors that name a channel are about modes and the like. With 439 and 707 the channel has
# dropped off the server's list of the bot's targets.
_CANNOT_SEND_TO_CHANNEL = ("404", "415", "439", "477", "489", "707")
_THROTTLED = re.compile(r"\*\*\* Message to (\S+) throttled due to flooding")
_THROTTLE_SECONDS = 15
# Without the chghost capability, a new host is a QUIT with such a reason and a JOIN. A user's own
# reason starts with "Quit:", and could give away nobody's seat but theirs.
_HOST_CHANGE = re.compile(r"Changing (?:host|ident|user|vhost)|Registered$|Rejoining because", re.I)
_HOST_CHANGE_SECONDS = 5
# ZNC keeps the bot connected, and answers its PINGs, while it has no server itself.
_BOUNCER_CUT_OFF = ("Disconnected from IRC", "IRC connection timed out")


def read_who_reply(msg: Any) -> tuple[str, str, str, str | None] | None:
    """Return the nick, user@host, flags and account. Only Limnoria's own WHOX has these fields."""
    if msg.command == "352" and len(msg.args) > 6:
        _, _, user, host, _, nick, flags = msg.args[:7]
        return nick, f"{user}@{host}", flags, None
    if msg.command == "354" and len(msg.args) == 9 and msg.args[1] == "1":
        _, _, user, _, host, nick, flags, account, _ = msg.args
        return nick, f"{user}@{host}", flags, None if account == "0" else account
    return None


def count_private_line(connection: Connection, msg: Any) -> None:
    """Count a user's line to the bot as the server does, and tag it if it may be the last heard."""
    network = connection.network
    is_from_user = "!" in msg.prefix and not network.is_me(msg.nick)
    if is_from_user and network.is_me(msg.args[0]) and not connection.playback.is_old(msg):
        msg.tag(DEAFENING, connection.outbox.heard(msg.nick))


def _join(connection: Connection, msg: Any) -> None:
    network, who = connection.network, connection.network.sender(msg)
    for channel in msg.args[0].split(","):
        if network.is_me(msg.nick):
            network.members.drop_channel(channel)
            network.note_muted(channel, False)
            connection.playback.joined(channel, msg.server_tags.get("time"))
            connection.outbox.wake()
        network.members.remove(msg.nick, channel)
        if not network.members.get(msg.nick):
            connection.outbox.drop_personal(msg.nick)
        member = network.members.add(msg.nick, channel)
        member.mask, member.account = who.mask, who.account
    nick, old_mask, at = connection.host_change
    if nick == msg.nick and uptime.seconds() - at < _HOST_CHANGE_SECONDS:
        msg.tag(OLD_MASK, old_mask)


def _part(connection: Connection, msg: Any) -> None:
    for channel in msg.args[0].split(","):
        _out_of(connection, msg.nick, channel)


def _kick(connection: Connection, msg: Any) -> None:
    for nick in msg.args[1].split(","):
        _out_of(connection, nick, msg.args[0])


def _out_of(connection: Connection, nick: str, channel: str) -> None:
    members = connection.network.members
    is_me = connection.network.is_me(nick)
    for each in [member.nick for member in members.of(channel)] if is_me else [nick]:
        members.remove(each, channel)
        if not members.get(each):
            connection.outbox.drop_personal(each)


def _quit(connection: Connection, msg: Any) -> None:
    connection.network.members.remove(msg.nick)
    connection.outbox.drop_personal(msg.nick)
    if msg.args and _HOST_CHANGE.match(msg.args[0]):
        connection.host_change = msg.nick, f"{msg.user}@{msg.host}", uptime.seconds()


def _nick(connection: Connection, msg: Any) -> None:
    connection.network.members.rename(msg.nick, msg.args[0])
    connection.outbox.follow(msg.nick, msg.args[0])


def _member_changed(connection: Connection, msg: Any) -> None:
    if member := connection.network.members.get(msg.nick):
        if msg.command == "CHGHOST":
            member.mask = f"{msg.args[0]}@{msg.args[1]}"
        elif msg.command == "AWAY":
            member.is_away = any(msg.args)
        else:
            member.account = connection.network.sender(msg).account


def _own_host_changed(connection: Connection, msg: Any) -> None:
    """Forget our user@host until the next WHO: servers differ in what this numeric says."""
    if me := connection.network.members.get(connection.network.nick):
        me.mask = ""


def _names(connection: Connection, msg: Any) -> None:
    network, channel = connection.network, msg.args[2]
    prefixes = network.prefixes
    for item in msg.args[3].split() if network.is_in(channel) else ():
        name = item.lstrip("".join(prefixes.values()) + "~&@%+")
        signs = item[: len(item) - len(name)]
        nick, _, mask = name.partition("!")
        ranks = "".join(rank for rank, sign in prefixes.items() if sign in signs)
        member = network.members.add(nick, channel, ranks)
        member.mask = mask or member.mask


def _who_reply(connection: Connection, msg: Any) -> None:
    reply = read_who_reply(msg)
    if reply and (member := connection.network.members.get(reply[0])):
        member.mask, member.is_away = reply[1], reply[2].startswith("G")
        member.account = reply[3] if msg.command == "354" else member.account


def _mode(connection: Connection, msg: Any) -> None:
    """Follow the changes of rank.

    Limnoria's own reading takes +a for a mode without an argument.
    """
    if not (msg.channel and len(msg.args) > 1):
        return
    network, channel = connection.network, msg.channel
    network.note_muted(channel, False)
    arguments, is_adding = iter(msg.args[2:]), True
    for mode in msg.args[1]:
        if mode in "+-":
            is_adding = mode == "+"
        elif mode in network.prefixes:
            nick = next(arguments, "")
            if is_adding or network.members.get(nick, channel):
                others = network.members.ranks(nick, channel).replace(mode, "")
                network.members.add(nick, channel, others + mode * is_adding)
        elif mode in "".join(network.mode_kinds[: 3 if is_adding else 2]):
            next(arguments, None)


def _error(connection: Connection, msg: Any) -> None:
    """Take an error that names the target of a recent line for that line's refusal."""
    network, outbox = connection.network, connection.outbox
    target = msg.args[1] if len(msg.args) > 1 else ""
    if msg.command == "439" and (wait := re.search(r"(\d+) seconds", msg.args[-1])):
        outbox.recipients.refused(target, int(wait[1]))
    if network.is_in(target):
        if msg.command in _CANNOT_SEND_TO_CHANNEL:
            network.note_muted(target, True)
            msg.tag(REFUSAL, (target, 0))
    elif line := outbox.last_sent(target):
        if (
            msg.command == network.server.notice_after
            and line.command == "PRIVMSG"
            and not line.is_ctcp
        ):
            outbox.recipients.by_notice.add(network.fold(target))
            outbox.send_again(target)
        elif not network.same(line.target, target):
            # The line has crossed a change of nick.
            outbox.send_again(target)
        else:
            msg.tag(REFUSAL, (target, 0))


def _notice(connection: Connection, msg: Any) -> None:
    """Note a line that was dropped because its target had too many. Repeat it to a channel."""
    if "!" not in msg.prefix and (throttled := _THROTTLED.match(msg.args[-1])):
        msg.tag(REFUSAL, (throttled[1], _THROTTLE_SECONDS))
        if connection.network.is_in(throttled[1]):
            connection.outbox.send_again(throttled[1], _THROTTLE_SECONDS)


def _welcome(connection: Connection, msg: Any) -> None:
    connection.network.reset()
    connection.outbox.reconnected()
    connection.playback.logged_in()


def _end_of_motd(connection: Connection, msg: Any) -> None:
    connection.network.is_cut_off = False
    connection.outbox.wake()


def _bouncer_status(connection: Connection, msg: Any) -> None:
    """Notice that ZNC has lost its server. No user's nick can start with an asterisk."""
    if msg.prefix.startswith("*status!") and msg.args[-1].startswith(_BOUNCER_CUT_OFF):
        connection.network.is_cut_off = True


HANDLERS: dict[str, Callable[[Connection, Any], None]] = {
    **dict.fromkeys(ERRORS, _error),
    "JOIN": _join,
    "PART": _part,
    "KICK": _kick,
    "QUIT": _quit,
    "NICK": _nick,
    **dict.fromkeys(("CHGHOST", "AWAY", "ACCOUNT"), _member_changed),
    "MODE": _mode,
    "396": _own_host_changed,
    "353": _names,
    **dict.fromkeys(("352", "354"), _who_reply),
    "NOTICE": _notice,
    "001": _welcome,
    **dict.fromkeys(END_OF_MOTD, _end_of_motd),
    "PRIVMSG": _bouncer_status,
    "303": lambda connection, msg: connection.outbox.flow.heard_ison(),
    "PONG": lambda connection, msg: connection.outbox.flow.heard_pong(msg.args[-1]),
}
