"""What a table does when a line does not reach a player, or their move would not reach it."""

from __future__ import annotations

from ...i18n import _
from ...text import sentences
from .. import events
from ..effects import Priority, Say
from ..game import News
from ..players.people import Seat, Trouble
from . import audience, clocks, reconnecting
from .change import Change

# Before a turn's warning, and again after it. Each holds the clock, and a player can flood the bot.
MOST_TIMES_ASKED_AGAIN = 3
# A slow game whose deadline is further off has time enough for a move to be sent again.
_SLOW_MARGIN_SECONDS = 120


def delivered(change: Change, event: events.Delivered) -> None:
    table = change.table
    for at in event.seats if event.attempt == table.turn.attempt else ():
        seat = table.seats[at]
        seat.knows_turn = True
        if event.with_news:
            seat.news, seat.was_dropped, seat.was_blocked = (), False, False


def retry(change: Change) -> None:
    """Try again to reach whoever the clock is held for."""
    table = change.table
    for seat in table.people if table.is_playing else ():
        if clocks.is_owed_a_line(table, seat):
            audience.send_prompt(change, seat)


def try_again(change: Change, seat: Seat) -> None:
    """Repeat what did not reach a player who has just spoken, and may be within reach now."""
    if seat.was_dropped and change.table.is_playing:
        audience.send_prompt(change, seat)
    elif seat.was_blocked:
        _remind(change, seat)


def returned(change: Change, event: events.Returned) -> None:
    _remind(change, change.table.seats[event.at])


def _remind(change: Change, seat: Seat) -> None:
    """Repeat a player's prompt without holding the clock, since they can bring it about at will."""
    if seat in change.table.awaited and seat.knows_turn and not change.table.is_paused:
        audience.send_prompt(change, seat, is_copy=True)


def deafened(change: Change, event: events.Deafened) -> None:
    """Hold the clock, and ask the silent players again. The line waits until they can be heard."""
    table, turn = change.table, change.table.turn
    seats = [table.seats[at] for at in event.seats]
    for seat in seats:
        reconnecting.not_asked(seat)
    silent = [seat for seat in seats if seat in table.awaited and not seat.is_away]
    if not silent or table.is_paused or turn.times_asked_again >= MOST_TIMES_ASKED_AGAIN:
        return
    if table.options.has_long_clock:
        if clocks.seconds_left(table, change.now) > _SLOW_MARGIN_SECONDS:
            return
        clocks.restart(table, change.now)
    elif turn.warned:
        clocks.set_to_warning(table)
    turn.times_asked_again += 1
    turn.new_attempt()
    text = _("The server may have dropped messages to me. If you had moved, send it again.")
    for seat in silent:
        if seat.knows_turn and News((), text) not in seat.news:
            seat.news += (News((), text),)
        audience.send_prompt(change, seat)


def channel_refused(change: Change, event: events.ChannelRefused) -> None:
    table = change.table
    if table.is_playing and not table.is_paused:
        table.turn.new_attempt()
        audience.explain_silence(change)
        if not change.context.wording.wants_prompt((), awaited=True):
            for seat in table.awaited:
                if (seat.news or not seat.knows_turn) and not table.turn.warned:
                    audience.send_prompt(change, seat, with_prompt=not seat.news)


def dropped(change: Change, event: events.Dropped) -> None:
    table, scene = change.table, change.scene
    if not table.is_playing:
        return
    seat = table.seats[event.at]
    table.turn.new_attempt()
    reconnecting.not_asked(seat)
    seat.was_dropped = seat in table.awaited or not table.is_slow
    audience.await_delivery(change, [seat])
    text = _(
        "{nick}: the server is holding back my private messages to you, so your clock is stopped."
        " I will keep trying; it helps if you write to me first."
    )
    how = change.context.wording.blind_prompt(scene)
    _explain(change, seat, Trouble.DROPPED, sentences(text.format(nick=seat.nick), how))


def misaddressed(change: Change, event: events.Misaddressed) -> None:
    seat = change.table.seats[event.at]
    if seat in change.table.awaited:
        change.table.turn.new_attempt()
        audience.send_prompt(change, seat)


def blocked(change: Change, event: events.Blocked) -> None:
    """Tell a player how to accept our messages. Whoever has moved, or been told, gains no time."""
    table, scene = change.table, change.scene
    if not table.is_playing:
        return
    seat = table.seats[event.at]
    table.turn.new_attempt()
    reconnecting.not_asked(seat)
    seat.was_blocked = True
    if not _can_explain(change, seat, Trouble.BLOCKED):
        has_chosen = seat.moved_at is not None or Trouble.BLOCKED in seat.explained
        seat.knows_turn = has_chosen or not table.needs_presence
        seat.was_dropped = not seat.knows_turn and seat in table.awaited
        return
    text = _(
        "{nick}: the server refuses my private messages to you. To get them, type"
        " /accept {bot} or /mode {nick} -gR (on some servers -b), and then say anything."
    ).format(nick=seat.nick, bot=scene.bot)
    how, seat.was_dropped = change.context.wording.blind_prompt(scene), False
    _explain(
        change, seat, Trouble.BLOCKED, sentences(text, how), audience.await_delivery(change, [seat])
    )


def _can_explain(change: Change, seat: Seat, trouble: Trouble) -> bool:
    table = change.table
    is_heard = table.outlet and not table.is_paused and change.context.can_speak(table.outlet)
    return bool(is_heard) and not table.is_slow and trouble not in seat.explained


def _explain(
    change: Change, seat: Seat, trouble: Trouble, text: str, then: events.Event | None = None
) -> None:
    if _can_explain(change, seat, trouble):
        seat.explained |= {trouble}
        audience.release_deferred(change)
        change.effects.append(Say(None, text, then=then))


def move_not_taken(change: Change, event: events.MoveNotTaken) -> None:
    ask_to_identify(change)


def ask_to_identify(change: Change) -> None:
    for seat in change.table.awaited:
        if _has_unidentified(change, seat) and not change.context.would_take_move(seat):
            text = _("Identify to me again, so that I can take your moves. Your clock runs on.")
            audience.to_player(change, seat, text, "identify", Priority.ANSWER)


def is_shut_out(change: Change, seat: Seat) -> bool:
    """Whether the bot's settings refuse this player's moves, through no act of the player's."""
    return not (change.context.would_take_move(seat) or _has_unidentified(change, seat))


def _has_unidentified(change: Change, seat: Seat) -> bool:
    return seat.person.is_bot_user and not change.context.is_bot_user(seat.who)


def replayed(change: Change, event: events.Replayed) -> None:
    if change.table.is_playing:
        text = _(
            "A message of yours came while I was away, and I cannot tell which turn it was for."
            " If it was a move, send it again."
        )
        # With no topic: the turn changes when play resumes.
        seat = change.table.seats[event.at]
        if Trouble.REPLAYED not in seat.explained:
            seat.explained |= {Trouble.REPLAYED}
            change.effects.append(Say(event.nick, text))
