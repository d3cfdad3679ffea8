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
END_OF_MOTD = ("376", "377", "422")
CANNOT_SEND_TO_CHANNEL = ("404", "415", "477", "489")
# Servers limit how many new people a client may message.
TOO_MANY_TARGETS = ("439", "707")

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


def _cannot_send(connection: Connection, msg: Any) -> None:
    if connection.network.is_in(msg.args[1]):
        connection.network.note_muted(msg.args[1], True)


def _too_many_targets(connection: Connection, msg: Any) -> None:
    # A channel is a target too, and drops off the server's list if the bot writes to many people.
    _cannot_send(connection, msg)
    if wait := re.search(r"(\d+) seconds", msg.args[-1]):
        connection.outbox.recipients.refused(msg.args[1], int(wait[1]))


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
    **dict.fromkeys(CANNOT_SEND_TO_CHANNEL, _cannot_send),
    **dict.fromkeys(TOO_MANY_TARGETS, _too_many_targets),
    "001": _welcome,
    **dict.fromkeys(END_OF_MOTD, _end_of_motd),
    "PRIVMSG": _bouncer_status,
    "PONG": lambda connection, msg: connection.outbox.flow.heard_pong(msg.args[-1]),
}
