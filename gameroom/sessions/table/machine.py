"""The one way in which a table changes."""

from __future__ import annotations

from typing import Any, Callable

from .. import events
from ..effects import Effect, FreePlayers
from . import absence, clocks, delivery, leaving, play, reconnecting, solo, timeouts
from .change import Change, Context
from .table import Table


def step(
    table: Table, event: events.Event, now: float, context: Context
) -> tuple[Table, list[Effect]]:
    """Return the table after an event, and what to do about it. A refusal is a GameError."""
    change = Change(table.copy(), now, context)
    _HANDLERS[type(event)](change, event)
    after = change.table
    is_seated = not table.is_open or after.is_playing
    if table.is_live and is_seated and table.outlet and context.is_secret(table.outlet):
        after.unlisted = True
    if not after.is_live and (table.is_live or table.last_line):
        change.effects.append(FreePlayers())
    solo.set_deadline(change)
    clocks.update(change.table, now)
    return change.table, change.effects


_HANDLERS: dict[type[events.Event], Callable[[Change, Any], None]] = {
    events.Opened: play.opened,
    events.Joined: play.joined,
    events.Typed: play.typed,
    events.ComputerMoved: play.computer_moved,
    events.Ended: play.ended,
    events.Archived: play.archived,
    events.LastLineSent: play.last_line_sent,
    events.Left: leaving.left,
    events.Stopped: leaving.stopped,
    events.Removed: leaving.removed,
    events.GaveWay: solo.gave_way,
    events.TakenUp: solo.taken_up,
    events.Noticed: absence.noticed,
    events.ChannelLost: absence.paused,
    events.Restored: absence.restored,
    events.Resumed: absence.resumed,
    events.Abandoned: absence.abandoned,
    events.Blocked: delivery.blocked,
    events.Deafened: delivery.deafened,
    events.Returned: delivery.returned,
    events.Dropped: delivery.dropped,
    events.ChannelRefused: delivery.channel_refused,
    events.MoveNotTaken: lambda change, event: delivery.ask_to_identify(change),
    events.Replayed: delivery.replayed,
    events.Claimed: reconnecting.claimed,
    events.Probed: reconnecting.probed,
    events.ProbeRefused: reconnecting.probe_refused,
    events.ChannelChanged: lambda change, event: None,
    events.Delivered: delivery.delivered,
    events.AlarmFired: timeouts.alarm_fired,
    events.CaughtUp: timeouts.caught_up,
    events.Stalled: lambda change, event: timeouts.start_again(change),
}
