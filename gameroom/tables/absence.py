"""What a table does when its players, or the bot, come and go."""

from __future__ import annotations

from dataclasses import replace

from ..i18n import _
from ..rules.outcome import STOPPED, Outcome
from ..text import duration, sentences
from . import audience, clocks, events, phrases, play
from .change import Change
from .people import Seat
from .table import Phase


def seen(change: Change, event: events.Seen) -> None:
    table, who = change.table, event.who
    seat = table.seats[event.at]
    has_same_nick = change.context.same(seat.nick, who.nick)
    in_channel = (event.in_channel and not table.is_paused) or (seat.followed and has_same_nick)
    if not _may_have_seat(change, event, in_channel):
        return
    is_back = in_channel and not seat.followed
    is_back |= seat.is_away and table.is_private
    seat.heard = event.spoke or (seat.heard and has_same_nick)
    seat.nick, seat.followed = who.nick, in_channel
    seat.person = replace(
        seat.person, mask=who.mask or seat.person.mask, account=seat.person.account or who.account
    )
    if is_back:
        _welcome_back(change, seat)


def _may_have_seat(change: Change, event: events.Seen, in_channel: bool) -> bool:
    seat = change.table.seats[event.at]
    has_same_nick = change.context.same(seat.nick, event.who.nick)
    if seat.followed:
        # A second connection on one account has to speak, and from the channel.
        return has_same_nick or (event.spoke and in_channel)
    if change.table.is_private:
        # Its player may be out of sight and well, with a neighbour on the same user@host.
        return event.spoke or bool(seat.person.account) or has_same_nick
    return event.spoke or in_channel


def _welcome_back(change: Change, seat: Seat) -> None:
    table = change.table
    was_away, seat.away_since = seat.is_away, None
    if table.is_playing and was_away and table.channel:
        back = _("{nick} is back.").format(nick=seat.nick)
        audience.announce(change, sentences(back, _status(change)), f"presence {table.index(seat)}")
    if seat in table.awaited and (was_away or _prompts_each_turn(change)):
        if was_away and table.turn.returns < clocks.MAX_RETURNS:
            table.turn.returns += 1
            clocks.restart(table)
        audience.send_prompt(change, seat)


def renamed(change: Change, event: events.Renamed) -> None:
    seat = change.table.seats[event.at]
    seat.nick, seat.person = event.who.nick, replace(seat.person, mask=event.who.mask)


def gone(change: Change, event: events.Gone) -> None:
    table = change.table
    seat = table.seats[event.at]
    seat.followed = seat.heard = False
    if seat.is_away or table.is_paused:
        return
    seat.away_since = change.now
    if table.is_playing and table.channel and table.terms.grace:
        text = _("{nick} has left. I will hold the seat for {time}.")
        notice = text.format(nick=seat.nick, time=duration(table.terms.grace))
        audience.announce(change, notice, f"presence {event.at}")


def blocked(change: Change, event: events.Blocked) -> None:
    table, scene = change.table, change.scene
    seat = table.seats[event.at]
    if table.channel and not seat.knows_unreachable:
        seat.knows_unreachable = True
        notice = _(
            "{nick}: the server refuses my private messages to you. To get them, type"
            " /accept {bot} or /mode {nick} -gR (on some servers -b)."
        ).format(nick=seat.nick, bot=scene.bot)
        audience.announce(change, sentences(notice, change.context.wording.blind_prompt(scene)))


def paused(change: Change, event: events.Paused) -> None:
    table = change.table
    audience.announce_deferred(change)
    table.paused_until = change.now + max(event.seconds, table.terms.grace)
    change.new_turn()
    for seat in table.seats:
        seat.followed, seat.heard, seat.away_since = False, False, None


def restored(change: Change, event: events.Restored) -> None:
    paused(change, event)
    change.table.ended_at = change.now
    if change.table.last_line:
        audience.announce(change, change.table.last_line, then=events.LastLineSent())


def resumed(change: Change, event: events.Resumed) -> None:
    table = change.table
    table.paused_until = None
    change.new_turn()
    if not table.is_live:
        return
    back = _("I am back.") if table.is_open else _("I am back, and play goes on.")
    waiting = table.people if table.is_open else table.awaited
    if table.is_open or not _prompts_each_turn(change):
        audience.ask_aloud(change, sentences(back, _status(change)), waiting)
    else:
        audience.announce(change, sentences(back, _status(change)))
        # In a channel the prompt follows when its player has been found.
        table.turn.retry_at = change.now + (clocks.RETRY_SECONDS if table.channel else 0)
    play.ask_computer(change)


def abandoned(change: Change, event: events.Abandoned) -> None:
    if change.table.is_playing:
        play.end_early(change, Outcome(None, STOPPED), "")
    change.table.phase = Phase.CLOSED


def _prompts_each_turn(change: Change) -> bool:
    return change.context.wording.wants_prompt((), awaited=True)


def _status(change: Change) -> str:
    return phrases.status(change.scene, change.table, change.context.wording)
