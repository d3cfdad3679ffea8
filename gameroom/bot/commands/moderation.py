"""What an op can do about a game, or about a person."""

from __future__ import annotations

from ...rules.errors import GameError
from ...rules.outcome import STOPPED, Outcome
from ...tables import events
from ...tables.names import same_channel
from ..i18n import _
from . import choosing
from .call import Call, Command, Route


def stop(call: Call) -> list[str] | None:
    """[<channel>] [<table>]

    Ends a game with no result, or closes an open table. For channel ops; the number is needed only
    if the channel has several tables, and for a slow game.
    """
    channel, words = call.channel_and_words("stop #channel [table]")
    call.require_op(channel)
    live, slow = call.runner.lobby.live_in(channel), call.runner.lobby.slow_in(channel)
    if not (live or slow):
        raise GameError("There is no table in {channel}.", channel=channel)
    is_plain = len(live) == 1 and not words
    table = live[0] if is_plain else choosing.named_table(call, live + slow, words)
    why = _("{op} stops table {number}.").format(op=call.who.nick, number=table.number)
    call.runner.apply(table, events.Ended(Outcome(None, STOPPED), why))
    is_told = call.channel and same_channel(table.channel, call.channel)
    return None if is_told else [_("Table {number} is stopped.").format(number=table.number)]


COMMANDS = {"stop": Command(stop, Route.LITERAL)}
