"""Calls the people who have asked to hear when somebody wants a game."""

from __future__ import annotations

import time
from typing import Callable

from ...sessions.effects import CallSubscribers
from ...sessions.players.presence import Who
from ...sessions.session import Session
from ...text import size
from ..outgoing.queues import Kind, Line
from .room import BotContext
from .speaker import Speaker

QUIET_SECONDS = 3600


def call_subscribers(
    speaker: Speaker,
    session: Session,
    effect: CallSubscribers,
    is_wanted: Callable[[], bool] = lambda: True,
) -> None:
    """Call them once the server has said who is there, if the call is still wanted then."""
    context, channel = speaker.context, session.channel or ""

    def call() -> None:
        if is_wanted() and context.can_speak(channel):
            _call(speaker, channel, effect)

    if channel and context.can_speak(channel) and _due(context, channel):
        # Not every server tells unasked who is away, or logged in.
        speaker.ask_server([channel], call)


def _due(context: BotContext, channel: str) -> set[str]:
    """Return the keys of the subscribers whom no game has called lately."""
    network, since = context.network.name, time.time() - QUIET_SECONDS
    keys = context.storage.subscriptions.due(network, channel, since)
    for game in context.shared.games if keys else ():
        keys -= game.called_since(network, since)
    return keys


def _call(speaker: Speaker, channel: str, effect: CallSubscribers) -> None:
    """Call them in one line. Whoever does not fit in it is called the next time."""
    context = speaker.context
    network, due = context.network, _due(context, channel)
    space, called = network.space_for(channel) - size(effect.text), {}
    for member in network.members.of(channel):
        who = Who(member.nick, member.mask, member.account)
        if member.is_away or not who.mask or network.same(who.nick, effect.apart_from):
            continue
        keys = due.intersection(context.identities.keys(who))
        is_playing = (game.is_playing(network.name, who) for game in context.shared.games)
        if keys and space >= size(who.nick) + 2 and not any(is_playing):
            called[who.nick] = keys
            space -= size(who.nick) + 2
    if not called:
        return
    with context.storage.if_possible():
        keys = {key for each in called.values() for key in each}
        context.storage.subscriptions.mark_called(network.name, keys, time.time())
        speaker.outbox.add(Line(None, channel, f"{', '.join(called)}: {effect.text}", Kind.ANSWER))
