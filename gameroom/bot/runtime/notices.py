"""Calls the people who have asked to hear when somebody wants a game."""

from __future__ import annotations

import time
from typing import Callable

from ...sessions.effects import CallSubscribers, Priority
from ...sessions.players.presence import Who
from ...sessions.session import Session
from ...text import size
from ..outgoing.queues import Line
from . import speaker
from .bans import bans_in, covers
from .room import Room

QUIET_SECONDS = 3600


def call_subscribers(
    room: Room,
    session: Session,
    effect: CallSubscribers,
    is_wanted: Callable[[], bool] = lambda: True,
) -> None:
    """Call the subscribers once the server has said who is there, unless it is too late then."""
    channel = session.channel or ""

    def call() -> None:
        if is_wanted() and room.can_speak(channel):
            _call(room, channel, effect)

    if channel and room.can_speak(channel) and _due(room, channel):
        # Not every server tells unasked who is away, or logged in.
        speaker.ask_server(room, [channel], call)


def _due(room: Room, channel: str) -> set[str]:
    """Return the keys of the subscribers whom no game has called lately."""
    network, since = room.network.name, time.time() - QUIET_SECONDS
    keys = room.storage.subscriptions.due(network, channel, since)
    for each in room.on_same_network if keys else ():
        keys -= each.storage.subscriptions.called_since(network, since)
    return keys


def _call(room: Room, channel: str, effect: CallSubscribers) -> None:
    """Call the subscribers in one line. Whoever does not fit is called the next time."""
    network, due = room.network, _due(room, channel)
    space, called = network.space_for(channel) - size(effect.text), {}
    bans = bans_in(room, channel)
    for member in network.members.of(channel):
        who = Who(member.nick, member.mask, member.account)
        if member.is_away or not who.mask or network.same(who.nick, effect.apart_from):
            continue
        if any(covers(ban, who) for ban in bans):
            continue
        keys = due.intersection(room.identities.keys(who))
        is_playing = (each.is_busy(who) for each in room.on_same_network)
        if keys and space >= size(who.nick) + 2 and not any(is_playing):
            called[who.nick] = keys
            space -= size(who.nick) + 2
    if not called:
        return
    with room.storage.if_possible():
        keys = {key for each in called.values() for key in each}
        room.storage.subscriptions.mark_called(network.name, keys, time.time())
        room.outbox.add(Line(None, channel, f"{', '.join(called)}: {effect.text}", Priority.ANSWER))
