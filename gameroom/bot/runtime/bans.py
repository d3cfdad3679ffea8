"""Whom a channel's bans hold."""

from __future__ import annotations

import time
from contextlib import suppress

from ...sessions.players.names import fold, loosest
from ...sessions.players.presence import Who
from ...store.bans import Ban
from ...store.errors import StoreError
from .room import Room


def bans_in(room: Room, channel: str) -> list[Ban]:
    return room.storage.bans.in_force(room.network.name, fold(channel), time.time())


def person_of(ban: Ban) -> Who:
    return Who(ban.nick, ban.mask, ban.account)


def covers(ban: Ban, who: Who) -> bool:
    """Whether a ban holds somebody. One on an account holds no neighbour on its user@host."""
    if not who.account and (ban.account or not who.mask):
        # A bot user who is offline has only a name.
        return loosest(who.nick) == loosest(ban.nick) and who.mask in (ban.mask, "")
    return who.may_be(person_of(ban))


def is_banned(room: Room, channel: str, who: Who) -> bool:
    """Whether a ban is known to hold. If the database cannot say, the next write will fail too."""
    with suppress(StoreError):
        return any(covers(ban, who) for ban in bans_in(room, channel))
    return False
