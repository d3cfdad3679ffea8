"""Keeping a banned person out of a channel's games."""

from __future__ import annotations

import time
from contextlib import suppress

from ...rules.errors import GameError
from ...sessions.players.names import fold
from ...sessions.players.presence import Who
from ...store import StoreError
from ...store.bans import Ban
from ...text import roughly
from ..runtime.room import Room
from .call import Call


def bans_in(room: Room, channel: str) -> list[Ban]:
    return room.storage.bans.in_force(room.network.name, fold(channel), time.time())


def person_of(ban: Ban) -> Who:
    return Who(ban.nick, ban.mask, ban.account)


def covers(ban: Ban, who: Who) -> bool:
    return who.may_be(person_of(ban))


def require_unbanned(call: Call, channel: str | None) -> None:
    """Raise GameError if the caller is banned from this game in the channel."""
    # The sender, since an alias must not open for them what they cannot.
    bans = bans_in(call.room, channel) if channel else []
    ends = [ban.until for ban in bans if covers(ban, call.sender)]
    plugin = call.plugin.title
    if None in ends:
        raise GameError(
            "You are banned from {plugin} in {channel}, until an op lifts the ban.",
            plugin=plugin,
            channel=channel,
        )
    if ends:
        raise GameError(
            "You are banned from {plugin} in {channel}. Time left: {time}.",
            plugin=plugin,
            channel=channel,
            time=roughly(max(filter(None, ends)) - time.time()),
        )


def is_banned(room: Room, channel: str, who: Who) -> bool:
    """Whether a ban is known to hold. Whatever follows needs the database too, so says why not."""
    with suppress(StoreError):
        return any(covers(ban, who) for ban in bans_in(room, channel))
    return False
