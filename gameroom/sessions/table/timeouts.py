"""What a table does when it has waited long enough."""

from __future__ import annotations

from ...i18n import _, ngettext
from ...rules.outcome import LEFT, STOPPED, TIMEOUT, Outcome
from ...text import duration, listed, roughly
from .. import events
from ..effects import CallSubscribers, CatchUp, Priority
from . import audience, clocks, delivery, phrases, play, reconnecting, solo
from .change import Change
from .clocks import Due
from .table import Phase


def alarm_fired(change: Change, event: events.AlarmFired) -> None:
    table, alarm = change.table, clocks.next_alarm(change.table)
    if alarm is None or alarm.at > change.now:
        return
    if alarm.due is Due.WAITED_OUT:
        solo.waited_out(change)
    elif table.is_playing and change.now - event.due_at > clocks.STALL_SECONDS:
        _start_again(change)
    elif alarm.due is Due.BEGIN:
        play.begin(change)
    elif alarm.due is Due.SPEAK:
        audience.release_deferred(change)
    elif alarm.due is Due.RETRY:
        table.turn.retry_at = None
        play.ask_computer(change)
        delivery.retry(change)
    elif alarm.due is Due.CLAIM:
        reconnecting.time_up(change, change.now - event.due_at > reconnecting.LATE_SECONDS)
    elif alarm.due is Due.HELD_TOO_LONG:
        why = _("For {time} I could not be sure of reaching the players.")
        why = why.format(time=duration(clocks.hold_limit(table)))
        play.end_early(change, Outcome(None, STOPPED), why)
    elif alarm.due is Due.NUDGE:
        _nudge(change)
    elif alarm.due is Due.LONG_WAIT:
        _explain_wait(change)
    elif alarm.due is Due.WARNING:
        _warn(change)
    elif alarm.due is Due.NO_ANSWER:
        _start_again(change)
    elif alarm.due is Due.NOBODY_JOINED:
        why = _("Nobody has joined {host}.").format(host=table.seats[0].nick)
        play.end_early(change, Outcome(None, TIMEOUT), why)
    elif alarm.due is Due.CHANNEL_LOST:
        play.end_early(change, Outcome(None, STOPPED), _("I could not get back to the channel."))
    elif alarm.due is Due.FORGET:
        table.phase = Phase.CLOSED
    else:
        # Silence costs a player the game only once all that they sent in time has been read.
        table.turn.checking_since = event.due_at
        change.effects.append(CatchUp())


def caught_up(change: Change, event: events.CaughtUp) -> None:
    """End the game for a deadline that has passed, now that no move can be on its way."""
    table, deadline = change.table, clocks.first_deadline(change.table)
    since, table.turn.checking_since = table.turn.checking_since, None
    if since is None or deadline is None or deadline.at > since:
        return
    if change.now - since > clocks.STALL_SECONDS:
        _start_again(change)
        return
    if deadline.due is Due.TIME_UP:
        losers, reason = table.awaited, TIMEOUT
        # Translators: The plural is for both players.
        why = ngettext("{names} ran out of time.", "{names} ran out of time.", len(losers))
    else:
        losers, reason = [seat for seat in table.people if seat.is_away], LEFT
        why = ngettext("{names} did not come back.", "{names} did not come back.", len(losers))
    winner = 1 - table.index(losers[0]) if len(losers) == 1 else None
    names = listed([seat.nick for seat in losers])
    if table.is_playing and any(delivery.is_shut_out(change, seat) for seat in losers):
        winner, reason = None, STOPPED
        why = _("The bot's settings keep me from taking moves from {names}.")
    elif any(seat.presence.was_kicked for seat in losers):
        winner, why = None, _("{names} did not come back after a kick.")
    elif table.needs_presence and not all(seat.presence.was_seen for seat in losers):
        # The game may have been restored from a backup, long after it ended.
        winner, why = None, _("I have not seen {names} since I was restarted.")
    play.end_early(change, Outcome(winner, reason), why.format(names=names))


def stalled(change: Change, event: events.Stalled) -> None:
    _start_again(change)


def _start_again(change: Change) -> None:
    table = change.table
    table.turn.checking_since = None
    if table.is_playing:
        clocks.restart(table, change.now)
    reconnecting.time_up(change, is_late=True)
    for seat in table.people:
        seat.presence = seat.presence.with_new_grace(change.now)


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
    audience.to_player(change, mover, receipt, "receipt", Priority.ANSWER)
    text = _("{mover} has moved. {waiting}")
    nudge = text.format(mover=mover.nick, waiting=phrases.waiting_for(table))
    audience.commentate(change, nudge, "nudge")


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
        change, waiter, text.format(nick=idler.nick, time=left), "wait", Priority.SOON
    )


def _warn(change: Change) -> None:
    """Warn the awaited players. The clock waits for the line, so it is true however late."""
    table, lead = change.table, clocks.warning_lead(change.table)
    delivery.ask_to_identify(change)
    table.turn.warned, table.turn.times_asked_again = True, 0
    clocks.set_to_warning(table)
    if clocks.is_waiting_untold(table):
        _explain_wait(change)
    names = listed([seat.nick for seat in table.awaited])
    warning = _("{names}: {time} left to move.").format(names=names, time=duration(lead))
    audience.commentate(change, warning, "warning")
    for seat in table.awaited:
        if table.options.has_long_clock:
            # A reminder has to say as much as the line that it recalls.
            audience.send_prompt(change, seat)
            continue
        then = audience.await_delivery(change, [seat])
        audience.to_player(change, seat, warning, "warning", then=then, must_arrive=True)
