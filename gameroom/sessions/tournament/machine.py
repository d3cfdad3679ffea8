"""The tournament's state machine: `step` applies an event, and `next_alarm` sets the timer."""

from __future__ import annotations

from typing import Any, Callable

from .. import events as table_events
from ..effects import CatchUp, Effect
from ..table.clocks import HOLD_LIMIT, STALL_SECONDS
from . import course, entries, events
from .change import Change, Context
from .draw import NEW_OPPONENT_SECONDS
from .tournament import Tournament

# How often its time is stored, a silent channel is tried, and whatever failed is done again.
TICK_SECONDS = 20
# All that still matters to a tournament that is over.
_AFTER_THE_END = (
    table_events.ChannelLost,
    table_events.Resumed,
    table_events.AlarmFired,
    table_events.LastLineSent,
    table_events.Abandoned,
    table_events.Removed,
)


def step(
    tournament: Tournament, event: table_events.Event, now: float, context: Context
) -> tuple[Tournament, list[Effect]]:
    """Return the tournament after an event, and what to do about it. A refusal is a GameError."""
    change = Change(tournament.copy(), now, context)
    after = change.tournament
    if _is_running(tournament) and not isinstance(event, table_events.Opened):
        # Any more than a tick is time for which the bot was stalled.
        after.elapsed += min(now - tournament.stepped_at, TICK_SECONDS + STALL_SECONDS)
    after.stepped_at = now
    if tournament.is_live and context.is_secret:
        after.unlisted = True
    if tournament.is_live:
        course.collect_results(change)
    if type(event) in _HANDLERS and (tournament.is_live or isinstance(event, _AFTER_THE_END)):
        _HANDLERS[type(event)](change, event)
    if after.is_live:
        course.go_on(change)
    return after, change.effects


def next_alarm(tournament: Tournament) -> float:
    times = [tournament.stepped_at + TICK_SECONDS]
    if _is_running(tournament) and tournament.time_limit is not None:
        # A little late, or rounding could leave a last instant that never passes.
        times.append(tournament.stepped_at + tournament.time_limit - tournament.elapsed + 0.01)
    waits = (each.free_since for each in tournament.entrants if each.free_since is not None)
    times += (
        end for since in waits if (end := since + NEW_OPPONENT_SECONDS) > tournament.stepped_at
    )
    return min(times + _deadlines(tournament))


def _deadlines(tournament: Tournament) -> list[float]:
    is_watching = _is_running(tournament) and tournament.checking_since is None
    return list(tournament.absences.values()) if is_watching else []


def _is_running(tournament: Tournament) -> bool:
    return tournament.is_live and not tournament.is_paused and tournament.held_since is None


def _alarm_fired(change: Change, event: table_events.AlarmFired) -> None:
    tournament = change.tournament
    if not tournament.is_live:
        # The bot is not back in the channel to say the last line.
        if tournament.held_since is None:
            tournament.held_since = change.now
        if change.now >= tournament.held_since + HOLD_LIMIT:
            tournament.last_line = None
    elif change.now - (tournament.checking_since or event.due_at) > STALL_SECONDS:
        entries.wait_anew(change)
    elif any(deadline <= change.now for deadline in _deadlines(tournament)):
        # Nobody is withdrawn before all that the server has for the bot has been read.
        tournament.checking_since = change.now
        change.effects.append(CatchUp())


def _resumed(change: Change, event: table_events.Resumed) -> None:
    change.tournament.is_paused = False
    course.say_last_line(change)


def _last_line_sent(change: Change, event: table_events.LastLineSent) -> None:
    change.tournament.last_line = None


# Any other event is only a reason to go on.
_HANDLERS: dict[type[table_events.Event], Callable[[Change, Any], None]] = {
    table_events.Opened: course.opened,
    events.Begun: course.begun,
    events.Finished: course.finished,
    table_events.Stopped: course.stopped,
    table_events.Abandoned: course.abandoned,
    events.Entered: entries.entered,
    table_events.Left: entries.left,
    table_events.Removed: entries.removed,
    table_events.ChannelLost: entries.paused,
    table_events.Restored: entries.paused,
    table_events.CaughtUp: entries.caught_up,
    table_events.Resumed: _resumed,
    table_events.AlarmFired: _alarm_fired,
    table_events.LastLineSent: _last_line_sent,
}
