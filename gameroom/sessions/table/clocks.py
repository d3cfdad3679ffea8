"""When a table's clock runs, and how much time it has left."""

from __future__ import annotations

from ..players.people import Seat
from .table import Phase, Place, Table

_DAY = 86400
WARNING_LEAD = 30
RETRY_SECONDS = 20
READY_SECONDS = 5
# What a long clock shows at least, after a fault of the bot has delayed play.
MIN_SECONDS_AFTER_STALL = 3600
# An alarm or an answer of the server that comes later than this shows that the bot was stalled.
STALL_SECONDS = 30
# Leaving stops the clock and returning starts it anew, but not so often as to stall a game.
MAX_RETURNS = 2
# A table whose clock has been held for so long in one turn is closed.
HOLD_LIMIT = 1200


def update(table: Table, now: float) -> None:
    """Start or stop the table's timers. It follows every event, so that no handler has to."""
    turn, runs = table.turn, _clock_runs(table)
    if runs and turn.running_since is None:
        turn.running_since = now
    elif not runs and turn.running_since is not None:
        turn.used, turn.running_since = turn.used + now - turn.running_since, None
    if table.phase is Phase.READY and not table.is_paused and turn.begin_at is None:
        turn.begin_at = now + READY_SECONDS
    if turn.held_since is not None:
        turn.held += now - turn.held_since
    is_held = any(_holds_clock(table, seat) for seat in _waited_for(table) if not seat.is_away)
    turn.held_since = now if is_held or turn.held >= hold_limit(table) else None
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
    if seat.claim or (seat.is_unheard and not table.is_slow):
        return True
    if table.is_slow or seat.returns > MAX_RETURNS:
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
    is_untold = not seat.knows_turn or (seat.is_unheard and not table.is_slow)
    return is_there and (seat.was_dropped or (seat in table.awaited and is_untold))


def needs_proof(place: Place) -> bool:
    """Whether a prompt counts only once the server has shown that it took the line."""
    return place.table.turn.warned or place.seat.was_dropped


def seconds_left(table: Table, now: float) -> float:
    turn = table.turn
    running = 0.0 if turn.running_since is None else now - turn.running_since
    return move_timeout(table) - turn.used - running


def restart(table: Table, now: float) -> None:
    turn = table.turn
    if table.is_slow:
        turn.used = move_timeout(table) - max(seconds_left(table, now), MIN_SECONDS_AFTER_STALL)
    else:
        turn.used, turn.warned = 0.0, False
    turn.running_since = None


def set_to_warning(table: Table) -> None:
    """Leave as much time on the clock as a warning promises."""
    table.turn.used, table.turn.running_since = move_timeout(table) - warning_lead(table), None


def allow_another_try(table: Table, now: float) -> None:
    """Leave time to send a move again. What is added counts as held, so it cannot go on forever."""
    before = seconds_left(table, now)
    if table.is_slow:
        restart(table, now)
    elif table.turn.warned:
        set_to_warning(table)
    table.turn.held += seconds_left(table, now) - before


def count_return(table: Table, seat: Seat, now: float) -> None:
    """Give a player who is back a new clock. After too many returns nothing of theirs holds it."""
    seat.returns += 1
    if seat.returns <= MAX_RETURNS and seat in table.awaited:
        restart(table, now)


def move_timeout(table: Table) -> int:
    return 0 if table.computer else table.options.move_timeout


def hold_limit(table: Table) -> float:
    return move_timeout(table) if table.is_slow else HOLD_LIMIT


def warning_lead(table: Table) -> float:
    if table.is_slow:
        return min(_DAY, move_timeout(table) / 3)
    return min(WARNING_LEAD, move_timeout(table) / 2)
