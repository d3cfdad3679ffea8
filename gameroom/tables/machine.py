"""The one way in which a table changes."""

from __future__ import annotations

from typing import Any, Callable

from . import absence, claims, clocks, events, play, reach, timeouts
from .change import Change, Context
from .effects import Effect, FreePlayers
from .table import Table


def step(
    table: Table, event: events.Event, now: float, context: Context
) -> tuple[Table, list[Effect]]:
    """Return the table after an event, and what to do about it. A refusal is a GameError."""
    change = Change(table.copy(), now, context)
    _HANDLERS[type(event)](change, event)
    after = change.table
    is_seated = not table.is_open or after.is_playing
    if table.is_live and is_seated and table.channel and context.is_secret(table.channel):
        after.unlisted = True
    if not after.is_live and (table.is_live or table.last_line):
        change.effects.append(FreePlayers())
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
    events.Forgotten: play.forgotten,
    events.Noticed: absence.noticed,
    events.ChannelLost: absence.paused,
    events.Restored: absence.restored,
    events.Resumed: absence.resumed,
    events.Abandoned: absence.abandoned,
    events.Blocked: reach.blocked,
    events.Misaddressed: reach.misaddressed,
    events.Deafened: reach.deafened,
    events.Returned: reach.returned,
    events.Dropped: reach.dropped,
    events.ChannelRefused: reach.channel_refused,
    events.MoveNotTaken: reach.move_not_taken,
    events.Replayed: reach.replayed,
    events.Claimed: claims.claimed,
    events.Probed: claims.probed,
    events.ProbeRefused: claims.probe_refused,
    events.ChannelChanged: lambda change, event: None,
    events.Delivered: reach.delivered,
    events.Rang: timeouts.rang,
    events.CaughtUp: timeouts.caught_up,
    events.Stalled: timeouts.stalled,
}
