"""When a table's clock runs, and what the table is waiting for.

The next alarm is worked out from the table each time, so none can be left over from an earlier
move or game.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from .table import Phase, Table

WARNING_LEAD = 30
KEEP_FINISHED = 600
RETRY_SECONDS = 20
# An alarm or an answer of the server that comes later than this shows that the bot was stalled.
STALL_SECONDS = 30
# A player in no channel of ours can vanish unseen, so a private game always has a limit.
PRIVATE_TIMEOUT = 3600
# Leaving stops the clock and returning starts it anew, but not so often as to stall a game.
MAX_RETURNS = 2


class Due(Enum):
    SPEAK = auto()
    RETRY = auto()
    NUDGE = auto()
    WARNING = auto()
    TIME_UP = auto()
    GRACE_OVER = auto()
    NO_ANSWER = auto()
    NOBODY_JOINED = auto()
    CHANNEL_LOST = auto()
    FORGET = auto()


class Alarm(NamedTuple):
    at: float
    due: Due


def start_or_stop(table: Table, now: float) -> None:
    turn, runs = table.turn, _clock_runs(table)
    if runs and turn.running_since is None:
        turn.running_since = now
    elif not runs and turn.running_since is not None:
        turn.used, turn.running_since = turn.used + now - turn.running_since, None


def _clock_runs(table: Table) -> bool:
    """Only against people who have been told that it is their turn."""
    if table.is_paused:
        return False
    if table.is_open:
        return table.seats[0].told
    return bool(table.awaited) and all(
        table.turn.returns >= MAX_RETURNS if seat.is_away else seat.told for seat in table.awaited
    )


def restart(table: Table) -> None:
    table.turn.used, table.turn.running_since, table.turn.warned = 0.0, None, False


def move_timeout(table: Table) -> int:
    return table.terms.move_timeout or (PRIVATE_TIMEOUT if table.is_private else 0)


def warning_lead(table: Table) -> float:
    return min(WARNING_LEAD, move_timeout(table) / 2)


def next_alarm(table: Table) -> Alarm | None:
    return min(_alarms(table), key=lambda alarm: alarm.at, default=None)


def first_deadline(table: Table) -> Alarm | None:
    """The next moment at which somebody loses the game."""
    return min(_deadlines(table), key=lambda alarm: alarm.at, default=None)


def _alarms(table: Table) -> Iterator[Alarm]:
    turn = table.turn
    if table.phase is Phase.OVER:
        yield Alarm(table.ended_at + KEEP_FINISHED, Due.FORGET)
    if not table.is_live:
        return
    if table.paused_until is not None:
        yield Alarm(table.paused_until, Due.CHANNEL_LOST)
        return
    if table.deferred:
        yield Alarm(table.deferred_until, Due.SPEAK)
    if turn.retry_at is not None:
        yield Alarm(turn.retry_at, Due.RETRY)
    if turn.nudge_at is not None:
        yield Alarm(turn.nudge_at, Due.NUDGE)
    if turn.checking_since is None:
        yield from _deadlines(table)
    else:
        yield Alarm(turn.checking_since + STALL_SECONDS, Due.NO_ANSWER)
    if turn.running_since is None:
        return
    started = turn.running_since - turn.used
    if table.is_open and table.terms.join_timeout:
        yield Alarm(started + table.terms.join_timeout, Due.NOBODY_JOINED)
    if table.is_playing and move_timeout(table) and not turn.warned:
        yield Alarm(started + move_timeout(table) - warning_lead(table), Due.WARNING)


def _deadlines(table: Table) -> Iterator[Alarm]:
    turn = table.turn
    departures = [seat.away_since for seat in table.people if seat.away_since is not None]
    if departures:
        yield Alarm(max(departures) + table.terms.grace, Due.GRACE_OVER)
    if turn.warned and turn.running_since is not None:
        yield Alarm(turn.running_since - turn.used + move_timeout(table), Due.TIME_UP)
