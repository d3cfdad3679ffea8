"""When a table's clock runs, and what the table is waiting for.

The next alarm is worked out from the table each time, so none can be left over from an earlier
move or game.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ..players.people import Seat
from .table import Phase, Place, Table

_DAY = 86400
WARNING_LEAD = 30
# Whoever has waited so long for a move is told how much longer it can take.
LONG_WAIT_SECONDS = 60
KEEP_FINISHED = 600
RETRY_SECONDS = 20
READY_SECONDS = 5
# What a long clock shows at least, after a fault of the bot has delayed play.
MIN_SECONDS_AFTER_STALL = 3600
# An alarm or an answer of the server that comes later than this shows that the bot was stalled.
STALL_SECONDS = 30
# Leaving stops the clock and returning starts it anew, but not so often as to stall a game.
MAX_RETURNS = 2
# A table whose clock has been held for so long is closed.
HOLD_LIMIT = 1200


class Due(Enum):
    BEGIN = auto()
    SPEAK = auto()
    RETRY = auto()
    NUDGE = auto()
    LONG_WAIT = auto()
    WARNING = auto()
    TIME_UP = auto()
    GRACE_OVER = auto()
    NO_ANSWER = auto()
    CLAIM = auto()
    HELD_TOO_LONG = auto()
    NOBODY_JOINED = auto()
    CHANNEL_LOST = auto()
    WAITED_OUT = auto()
    FORGET = auto()


class Alarm(NamedTuple):
    at: float
    due: Due


def update(table: Table, now: float) -> None:
    """Start or stop the table's timers. It follows every event, so that no handler has to."""
    turn, runs = table.turn, _clock_runs(table)
    if runs and turn.running_since is None:
        turn.running_since = now
    elif not runs and turn.running_since is not None:
        turn.used, turn.running_since = turn.used + now - turn.running_since, None
    if table.phase is Phase.READY and not table.is_paused and turn.begin_at is None:
        turn.begin_at = now + READY_SECONDS
    if not any(_holds_clock(table, seat) for seat in _waited_for(table) if not seat.is_away):
        turn.held_since = None
    elif turn.held_since is None:
        turn.held_since = now
    if not _has_to_retry(table):
        turn.retry_at = None
    elif turn.retry_at is None:
        turn.retry_at = now + RETRY_SECONDS


def _clock_runs(table: Table) -> bool:
    """Whether the table waits for somebody, and nobody whom it waits for holds the clock."""
    seats = _waited_for(table)
    return bool(seats) and not any(_holds_clock(table, seat) for seat in seats)


def _waited_for(table: Table) -> list[Seat]:
    if table.is_paused:
        return []
    return table.people if table.is_open else table.awaited


def _holds_clock(table: Table, seat: Seat) -> bool:
    if seat.claim:
        return True
    if table.options.has_long_clock or seat.returns > MAX_RETURNS:
        return False
    if seat.is_away:
        return table.is_playing and seat.returns < MAX_RETURNS
    return not seat.knows_turn


def _has_to_retry(table: Table) -> bool:
    if not table.is_playing or table.is_paused or table.is_parked:
        return False
    return table.is_computers_turn or any(is_owed_a_line(table, seat) for seat in table.people)


def is_owed_a_line(table: Table, seat: Seat) -> bool:
    is_there = not seat.is_away if table.needs_presence else seat.presence.is_tracked
    return is_there and (seat.was_dropped or (seat in table.awaited and not seat.knows_turn))


def is_waiting_untold(table: Table) -> bool:
    """Whether one person sits waiting for the other, and has not been told for how long."""
    is_waiting = len(table.awaited) < len(table.people) and table.needs_presence
    return is_waiting and not table.turn.wait_explained


def needs_proof(place: Place) -> bool:
    """Whether a prompt counts only once the server has shown that it took the line."""
    return place.table.turn.warned or place.seat.was_dropped


def seconds_left(table: Table, now: float) -> float:
    turn = table.turn
    running = 0.0 if turn.running_since is None else now - turn.running_since
    return move_timeout(table) - turn.used - running


def restart(table: Table, now: float) -> None:
    turn = table.turn
    if table.options.has_long_clock:
        turn.used = move_timeout(table) - max(seconds_left(table, now), MIN_SECONDS_AFTER_STALL)
    else:
        turn.used, turn.warned = 0.0, False
    turn.running_since = None


def set_to_warning(table: Table) -> None:
    """Leave as much time on the clock as a warning promises."""
    table.turn.used, table.turn.running_since = move_timeout(table) - warning_lead(table), None


def count_return(table: Table, seat: Seat, now: float) -> None:
    """Give a player who is back a new clock. After too many returns nothing of theirs holds it."""
    seat.returns += 1
    if seat.returns <= MAX_RETURNS and seat in table.awaited:
        restart(table, now)


def move_timeout(table: Table) -> int:
    return 0 if table.computer else table.options.move_timeout


def hold_limit(table: Table) -> float:
    return move_timeout(table) if table.options.has_long_clock else HOLD_LIMIT


def warning_lead(table: Table) -> float:
    if table.options.has_long_clock:
        return min(_DAY, move_timeout(table) / 3)
    return min(WARNING_LEAD, move_timeout(table) / 2)


def next_alarm(table: Table) -> Alarm | None:
    return min(_alarms(table), key=lambda alarm: alarm.at, default=None)


def first_deadline(table: Table) -> Alarm | None:
    """Return the next moment at which somebody loses the game."""
    return min(_deadlines(table), key=lambda alarm: alarm.at, default=None)


def _alarms(table: Table) -> Iterator[Alarm]:
    turn = table.turn
    if table.phase is Phase.OVER:
        is_unheard = any(seat.news for seat in table.seats)
        keep = max(KEEP_FINISHED, table.options.move_timeout * is_unheard)
        yield Alarm(table.ended_at + keep, Due.FORGET)
    if not table.is_live:
        return
    if table.paused_until is not None:
        yield Alarm(table.paused_until, Due.CHANNEL_LOST)
        return
    if turn.begin_at is not None:
        yield Alarm(turn.begin_at, Due.BEGIN)
        return
    if table.waits_until is not None:
        yield Alarm(table.waits_until, Due.WAITED_OUT)
    if table.deferred:
        yield Alarm(table.deferred_until, Due.SPEAK)
    if turn.retry_at is not None:
        yield Alarm(turn.retry_at, Due.RETRY)
    if turn.nudge_at is not None:
        yield Alarm(turn.nudge_at, Due.NUDGE)
    for seat in table.people:
        if seat.claim:
            yield Alarm(seat.claim.until, Due.CLAIM)
    limit = table.options.join_timeout if table.is_open else move_timeout(table)
    if limit and turn.held_since is not None:
        yield Alarm(turn.held_since + hold_limit(table), Due.HELD_TOO_LONG)
    if turn.checking_since is None:
        yield from _deadlines(table)
    else:
        yield Alarm(turn.checking_since + STALL_SECONDS, Due.NO_ANSWER)
    if turn.running_since is None:
        return
    started = turn.running_since - turn.used
    if table.is_open and limit:
        yield Alarm(started + limit, Due.NOBODY_JOINED)
    if table.is_playing and is_waiting_untold(table):
        yield Alarm(started + LONG_WAIT_SECONDS, Due.LONG_WAIT)
    if table.is_playing and limit and not turn.warned:
        yield Alarm(started + limit - warning_lead(table), Due.WARNING)


def _deadlines(table: Table) -> Iterator[Alarm]:
    turn = table.turn
    departures = [at for seat in table.people if (at := seat.presence.away_since) is not None]
    if departures:
        yield Alarm(max(departures) + table.options.grace, Due.GRACE_OVER)
    if turn.warned and turn.running_since is not None:
        yield Alarm(turn.running_since - turn.used + move_timeout(table), Due.TIME_UP)
