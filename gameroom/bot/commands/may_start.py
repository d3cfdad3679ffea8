"""Whether the options and the bans let the caller begin a game, and with which options."""

from __future__ import annotations

import time

from ...rules.errors import GameError
from ...sessions.options import TableOptions
from ...text import roughly, sentences
from ..limnoria.i18n import _
from ..runtime.bans import bans_in, covers
from .call import Call

_COPIED_OPTIONS = ("move_timeout", "join_timeout", "grace", "color", "commentary")


def options_for(call: Call, channel: str | None) -> TableOptions:
    return TableOptions(**{name: call.option(name, channel) for name in _COPIED_OPTIONS})


def require_allowed(call: Call, channel: str | None, from_outside: bool = False) -> None:
    """Raise GameError unless the caller may begin a game in the channel, if there is one.

    No refusal names a channel to somebody who is outside it.
    """
    if channel is None:
        return
    is_inside = call.channel or call.network.members.get(call.who.nick, channel)
    if not (is_inside or from_outside):
        raise GameError("Join that game's channel first. I have to be there too.")
    if not call.option("allow_game", channel):
        raise GameError(
            "{plugin} is off in {channel}. An op can turn it on with: {command}",
            plugin=call.plugin.title,
            channel=_shown(call, channel),
            command=call.room.scene_in(channel).command("setoption allow_game true"),
        )
    require_unbanned(call, channel)
    if call.channel and call.replies.target != call.channel:
        raise GameError("A game is for the whole channel. Say that in {channel}.", channel=channel)
    if not call.network.is_in(channel):
        raise GameError("I am not in that game's channel.")
    if not call.room.can_speak(channel):
        raise GameError("I cannot speak in that channel, so no game can start there.")
    # What an op has disabled in the channel cannot be had in private.
    for name in () if call.channel else ("start", call.name):
        call.plugin.permissions.check(call.hostmask, channel, call.game.command_prefix + name)


def home_channel(call: Call) -> str | None:
    """Return the channel whose options and bans apply to a game that the caller starts.

    In a query it is one of their channels, unless the owner lets anybody play in private.
    """
    if call.channel or (call.game.levels and call.option("private_games")):
        return call.channel
    network, refusal = call.network, nowhere_to_start(call)
    for channel in map(str, network.irc.state.channels):
        try:
            if network.members.get(call.who.nick, channel) and call.option("allow_game", channel):
                require_allowed(call, channel)
                return channel
        except GameError as error:
            refusal = error
    raise refusal


def nowhere_to_start(call: Call) -> GameError:
    why = _("Join a channel of mine that allows games, and ask there.")
    if call.is_owner and call.game.levels:
        allow = _("To let anybody play the computer in private: {command}")
        why = sentences(why, allow.format(command=call.command("setoption private_games on")))
    return GameError("{why}", why=why)


def require_unbanned(call: Call, channel: str | None) -> None:
    """Raise GameError if the caller is banned from this game in the channel."""
    # The real sender is checked, so that an alias is no way round a ban.
    bans = bans_in(call.room, channel) if channel else []
    ends = [ban.until for ban in bans if covers(ban, call.sender)]
    plugin, shown = call.plugin.title, _shown(call, channel or "")
    if None in ends:
        raise GameError(
            "You are banned from {plugin} in {channel}, until an op lifts the ban.",
            plugin=plugin,
            channel=shown,
        )
    if ends:
        raise GameError(
            "You are banned from {plugin} in {channel}. Time left: {time}.",
            plugin=plugin,
            channel=shown,
            time=roughly(max(filter(None, ends)) - time.time()),
        )


def _shown(call: Call, channel: str) -> str:
    return channel if call.is_inside(channel) else _("that game's channel")
