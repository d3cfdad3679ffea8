"""What a table is waiting for, and until when.

The next alarm is worked out from the table each time, so none can be left over from an earlier
move or game.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from .table import Seat, Table

NUDGE_DELAY = 3
WARNING_LEAD = 30
KEEP_FINISHED = 600
KEEP_OFFLINE = 7 * 86400
# A player in no channel of ours can vanish unseen, so a private game always has a limit.
PRIVATE_TIMEOUT = 3600
# Leaving stops the clock and returning starts it anew, but not so often as to stall a game.
MAX_RETURNS = 2
_MINUTE = 60


class Due(Enum):
    TELL = auto()
    THINK = auto()
    NUDGE = auto()
    WARNING = auto()
    TIME_UP = auto()
    GRACE_OVER = auto()
    NOBODY_JOINED = auto()
    CHANNEL_LOST = auto()
    NETWORK_LOST = auto()
    FORGET = auto()


class Alarm(NamedTuple):
    at: float
    due: Due


def next_alarm(table: Table) -> Alarm | None:
    return min(_alarms(table), key=lambda alarm: alarm.at, default=None)


def move_timeout(table: Table) -> int:
    return table.terms.move_timeout or (PRIVATE_TIMEOUT if table.is_private else 0)


def warning_lead(table: Table) -> float:
    return min(WARNING_LEAD, move_timeout(table) / 2)


def admit_move(seat: Seat, now: float, per_minute: int) -> bool:
    """Count a move, unless the player has used up the last minute's allowance."""
    if not per_minute:
        return True
    times = seat.move_times
    while times and times[0] <= now - _MINUTE:
        times.popleft()
    if len(times) >= per_minute:
        return False
    times.append(now)
    return True


def _alarms(table: Table) -> Iterator[Alarm]:
    turn = table.turn
    if table.outcome:
        yield Alarm(table.ended_at + KEEP_FINISHED, Due.FORGET)
        return
    if table.untold:
        yield Alarm(table.tell_by, Due.TELL)
    if table.paused:
        if table.lost_at is None:
            yield Alarm(table.paused_at + KEEP_OFFLINE, Due.NETWORK_LOST)
        else:
            yield Alarm(table.lost_at, Due.CHANNEL_LOST)
        return
    if turn.think_at is not None:
        yield Alarm(turn.think_at, Due.THINK)
    if turn.nudge_at is not None:
        yield Alarm(turn.nudge_at, Due.NUDGE)
    departures = [seat.away_since for seat in table.people if seat.away_since is not None]
    if departures:
        yield Alarm(max(departures) + table.terms.grace, Due.GRACE_OVER)
    if turn.started is None or turn.unsent_lines:
        return
    if table.is_open and table.terms.join_timeout:
        yield Alarm(turn.started + table.terms.join_timeout, Due.NOBODY_JOINED)
    is_excused = turn.returns < MAX_RETURNS and any(seat.is_away for seat in table.awaited)
    if table.awaited and move_timeout(table) and not is_excused:
        deadline = turn.started + move_timeout(table)
        if turn.warned:
            yield Alarm(deadline, Due.TIME_UP)
        else:
            yield Alarm(deadline - warning_lead(table), Due.WARNING)
