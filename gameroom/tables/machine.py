"""The one way in which a table changes."""

from __future__ import annotations

from typing import Any, Callable

from . import absence, claims, clocks, events, play, reach, timeouts
from .change import Change, Context
from .effects import Effect
from .table import Table


def step(
    table: Table, event: events.Event, now: float, context: Context
) -> tuple[Table, list[Effect]]:
    """The table after an event, and what to do about it. A refusal is a GameError."""
    change = Change(table.copy(), now, context)
    _HANDLERS[type(event)](change, event)
    for before, seat in zip(table.seats, change.table.seats if change.table.is_playing else ()):
        if table.is_playing and before.nick != seat.nick:
            reach.check_new_nick(change, before, seat)
    is_played = table.is_playing or change.table.is_playing
    if is_played and table.channel and context.is_secret(table.channel):
        change.table.unlisted = True
    clocks.update(change.table, now)
    return change.table, change.effects


_HANDLERS: dict[type[events.Event], Callable[[Change, Any], None]] = {
    events.Opened: play.opened,
    events.Joined: play.joined,
    events.Typed: play.typed,
    events.ComputerMoved: play.computer_moved,
    events.Ended: play.ended,
    events.Filed: play.filed,
    events.LastLineSent: play.last_line_sent,
    events.Erased: play.erased,
    events.Seen: absence.seen,
    events.Renamed: absence.renamed,
    events.Gone: absence.gone,
    events.Paused: absence.paused,
    events.Restored: absence.restored,
    events.Resumed: absence.resumed,
    events.Abandoned: absence.abandoned,
    events.Blocked: reach.blocked,
    events.Misaddressed: reach.misaddressed,
    events.Dropped: reach.dropped,
    events.ChannelRefused: reach.channel_refused,
    events.MoveNotTaken: reach.move_not_taken,
    events.Replayed: reach.replayed,
    events.Claimed: claims.claimed,
    events.Probed: claims.probed,
    events.ChannelChanged: lambda change, event: None,
    events.Told: reach.told,
    events.Rang: timeouts.rang,
    events.CaughtUp: timeouts.caught_up,
    events.Stalled: timeouts.stalled,
}
