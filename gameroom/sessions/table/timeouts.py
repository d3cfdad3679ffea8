"""What a table is waiting for, and what it does when it has waited long enough.

The next alarm is worked out from the table each time, so none can be left over from an earlier
move or game.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Callable, NamedTuple

from ...i18n import _, ngettext
from ...rules.outcome import LEFT, STOPPED, TIMEOUT, Outcome
from ...text import duration, listed, roughly
from .. import events
from ..effects import CallSubscribers, CatchUp, Priority
from . import audience, clocks, delivery, phrases, play, reconnecting, solo
from .change import Change
from .table import Phase, Table

# Whoever has waited so long for a move is told how much longer it can take.
LONG_WAIT_SECONDS = 60
KEEP_FINISHED = 600


class Alarm(NamedTuple):
    at: float
    act: Callable[[Change], None]


def next_alarm(table: Table) -> Alarm | None:
    return min(_alarms(table), key=lambda alarm: alarm.at, default=None)


def _alarms(table: Table) -> Iterator[Alarm]:
    turn = table.turn
    if table.phase is Phase.OVER:
        has_news = any(seat.news for seat in table.seats)
        keep = max(KEEP_FINISHED, table.options.move_timeout * has_news)
        yield Alarm(table.ended_at + keep, _forget)
    if not table.is_live:
        return
    if table.paused_until is not None:
        yield Alarm(table.paused_until, _channel_lost)
        return
    if turn.begin_at is not None:
        yield Alarm(turn.begin_at, play.begin)
        return
    if table.waits_until is not None:
        yield Alarm(table.waits_until, solo.waited_out)
    if turn.retry_at is not None:
        yield Alarm(turn.retry_at, _retry)
    if turn.nudge_at is not None:
        yield Alarm(turn.nudge_at, _nudge)
    for seat in table.people:
        if seat.claim:
            yield Alarm(seat.claim.until, reconnecting.time_up)
    limit = table.options.join_timeout if table.is_open else clocks.move_timeout(table)
    if limit and turn.held_since is not None:
        yield Alarm(turn.held_since + clocks.hold_limit(table) - turn.held, _held_too_long)
    if turn.checking_since is None:
        yield from (Alarm(at, _catch_up) for at, _reason in _deadlines(table))
    else:
        yield Alarm(turn.checking_since + clocks.STALL_SECONDS, start_again)
    if turn.running_since is None:
        return
    started = turn.running_since - turn.used
    if table.is_open and limit:
        yield Alarm(started + limit, _nobody_joined)
    if table.is_playing and _is_waiting_untold(table):
        yield Alarm(started + LONG_WAIT_SECONDS, _explain_wait)
    if table.is_playing and limit and not turn.warned:
        yield Alarm(started + limit - clocks.warning_lead(table), _warn)


def _deadlines(table: Table) -> Iterator[tuple[float, str]]:
    """Yield each moment at which somebody loses the game, with the reason."""
    turn = table.turn
    departures = [at for seat in table.people if (at := seat.presence.away_since) is not None]
    if departures:
        yield max(departures) + table.options.grace, LEFT
    if turn.warned and turn.running_since is not None:
        yield turn.running_since - turn.used + clocks.move_timeout(table), TIMEOUT


def alarm_fired(change: Change, event: events.AlarmFired) -> None:
    alarm = next_alarm(change.table)
    if alarm is None or alarm.at > change.now:
        return
    is_late = change.table.is_playing and change.now - event.due_at > clocks.STALL_SECONDS
    if is_late and alarm.act is not solo.waited_out:
        start_again(change)
    else:
        alarm.act(change)


def _catch_up(change: Change) -> None:
    """Read all that a player may have sent in time, before their silence costs them the game."""
    change.table.turn.checking_since = change.now
    change.effects.append(CatchUp())


def caught_up(change: Change, event: events.CaughtUp) -> None:
    """End the game for a deadline that has passed, now that no move can be on its way."""
    table = change.table
    deadline, reason = min(_deadlines(table), default=(float("inf"), ""))
    since, table.turn.checking_since = table.turn.checking_since, None
    if since is None or deadline > since:
        return
    if change.now - since > clocks.STALL_SECONDS:
        start_again(change)
        return
    if reason == TIMEOUT:
        if unheard := [seat for seat in table.awaited if seat.is_unheard]:
            delivery.ask_again(change, unheard)
            return
        losers = table.awaited
        # Translators: The plural is for both players.
        why = ngettext("{names} ran out of time.", "{names} ran out of time.", len(losers))
    else:
        losers = [seat for seat in table.people if seat.is_away]
        why = ngettext("{names} did not come back.", "{names} did not come back.", len(losers))
    winner = 1 - table.index(losers[0]) if len(losers) == 1 else None
    names = listed([seat.nick for seat in losers])
    if table.is_playing and any(delivery.is_shut_out(change, seat) for seat in losers):
        winner, reason = None, STOPPED
        why = _("The bot's settings keep me from taking moves from {names}.")
    elif any(seat.presence.kicked_by is not None for seat in losers):
        winner, why = None, _("{names} did not come back after a kick.")
    elif table.needs_presence and not all(seat.presence.was_seen for seat in losers):
        # The game may have been restored from a backup, long after it ended.
        winner, why = None, _("I have not seen {names} since I was restarted.")
    play.end_early(change, Outcome(winner, reason), why.format(names=names))


def start_again(change: Change) -> None:
    """Restart the clock and the grace, because the bot was stalled."""
    table = change.table
    table.turn.checking_since = None
    if table.is_playing:
        clocks.restart(table, change.now)
    reconnecting.time_up(change, is_late=True)
    for seat in table.people:
        seat.presence = seat.presence.with_new_grace(change.now)


def _retry(change: Change) -> None:
    change.table.turn.retry_at = None
    play.ask_computer(change)
    delivery.retry(change)


def _held_too_long(change: Change) -> None:
    why = _("For {time} I could not be sure of reaching the players, or of hearing them.")
    why = why.format(time=duration(clocks.hold_limit(change.table)))
    play.end_early(change, Outcome(None, STOPPED), why)


def _nobody_joined(change: Change) -> None:
    why = _("Nobody has joined {host}.").format(host=change.table.seats[0].nick)
    play.end_early(change, Outcome(None, TIMEOUT), why)


def _channel_lost(change: Change) -> None:
    play.end_early(change, Outcome(None, STOPPED), _("I could not get back to the channel."))


def _forget(change: Change) -> None:
    change.table.phase = Phase.CLOSED


def _nudge(change: Change) -> None:
    table, context = change.table, change.context
    table.turn.nudge_at, table.turn.nudged = None, True
    if table.is_open:
        if not table.seats[0].is_away:
            call = phrases.call(change.scene, table, context.wording)
            change.effects.append(CallSubscribers(call, table.seats[0].nick))
        return
    at = 1 - table.index(table.awaited[0])
    mover = table.seats[at]
    receipt = context.wording.received(context.scene(table, private=True), at)
    audience.to_player(change, mover, receipt, "receipt", Priority.LATER)
    text = _("{mover} has moved. {waiting}")
    nudge = text.format(mover=mover.nick, waiting=phrases.waiting_for(table))
    audience.commentate(change, nudge, "nudge")


def _is_waiting_untold(table: Table) -> bool:
    """Whether one person sits waiting for the other, and has not been told for how long."""
    is_waiting = len(table.awaited) < len(table.people) and table.needs_presence
    return is_waiting and not table.turn.wait_explained


def _explain_wait(change: Change) -> None:
    table = change.table
    table.turn.wait_explained, idler = True, table.awaited[0]
    if clocks.move_timeout(table):
        text = _("Still waiting for {nick}, who has {time} to move.")
    else:
        text = _("Still waiting for {nick}. This game has no time limit.")
    left = roughly(clocks.seconds_left(table, change.now))
    waiter = table.seats[1 - table.index(idler)]
    audience.to_player(
        change, waiter, text.format(nick=idler.nick, time=left), "wait", Priority.LATER
    )


def _warn(change: Change) -> None:
    """Warn the awaited players. The clock waits for the line, so it is true however late."""
    table, lead = change.table, clocks.warning_lead(change.table)
    delivery.ask_to_identify(change)
    table.turn.warned = True
    clocks.set_to_warning(table)
    if _is_waiting_untold(table):
        _explain_wait(change)
    names = listed([seat.nick for seat in table.awaited])
    warning = _("{names}: {time} left to move.").format(names=names, time=duration(lead))
    by_channel = audience.awaited_by_channel(change)
    audience.commentate(change, warning, "warning", audience.await_delivery(change, by_channel))
    for seat in table.awaited:
        if table.is_slow:
            # A reminder has to say as much as the line that it recalls.
            audience.send_prompt(change, seat)
        elif seat not in by_channel:
            then = audience.await_delivery(change, [seat])
            audience.to_player(change, seat, warning, "warning", then=then)
