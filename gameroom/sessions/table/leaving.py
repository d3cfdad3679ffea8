"""A player leaves a table or is removed from it, or an op stops it. No op wins by being one."""

from __future__ import annotations

from ...i18n import _
from ...rules.outcome import RESIGNED, STOPPED, Outcome
from .. import events
from ..game import News
from . import audience
from .change import Change
from .play import end_early
from .table import Phase

_NO_RESULT = Outcome(None, STOPPED)


def left(change: Change, event: events.Left) -> None:
    table, seat = change.table, change.table.seats[event.at]
    if seat is table.guest:
        why = _("{nick} declines to play {host}.").format(nick=seat.nick, host=table.names[0])
        end_early(change, _NO_RESULT, why)
    else:
        why = _("{nick} gets up.") if table.is_open else _("{nick} resigns.")
        end_early(change, Outcome(1 - event.at, RESIGNED), why.format(nick=seat.nick))


def stopped(change: Change, event: events.Stopped) -> None:
    table = change.table
    if event.at is not None and not table.is_open:
        why = _("{nick} stops their own game, and so resigns.")
        end_early(change, Outcome(1 - event.at, RESIGNED), why.format(nick=event.by.name))
        return
    table.stopped_by = event.by
    # A slow table stores this line until its players have heard it, out of reach of `forget`.
    why = _("An op stops table {number}.") if table.is_slow else _("{op} stops table {number}.")
    end_early(change, _NO_RESULT, why.format(op=event.by.name, number=table.number))


def removed(change: Change, event: events.Removed) -> None:
    table, seat, op = change.table, change.table.seats[event.at], event.banned_by
    if op is None and table.is_live:
        end_early(change, _NO_RESULT, _("A player is being forgotten."))
    elif op is None:
        _forget(change, event.at)
    elif not table.is_live or (table.is_slow and not table.is_open):
        # A short ban must not end a game that has taken weeks.
        return
    elif op.name == seat.nick:
        left(change, events.Left(event.at))
    else:
        table.stopped_by, table.by_ban = op, True
        end_early(change, _NO_RESULT, _("{nick} is banned.").format(nick=seat.nick))


def _forget(change: Change, at: int) -> None:
    """Close a finished table, or keep a nameless line for an opponent who has not heard the end."""
    table = change.table
    other = table.seats[1 - at] if table.state else None
    if not (other and other.news):
        table.phase = Phase.CLOSED
        return
    text = _("Your game with a player who is now forgotten has ended. {replay} shows how.")
    replay = change.context.scene(table, private=True).command(f"replay {table.game_id}")
    other.news = (News((), text.format(replay=replay)),)
    table.seats, table.state, table.last_line = (other,), None, None
    change.new_turn()
    audience.send_news(change, other)
