"""What a table does when its players, or the bot, come and go."""

from __future__ import annotations

from dataclasses import replace

from ..i18n import _
from ..rules.outcome import STOPPED, Outcome
from ..text import duration, sentences
from . import audience, claims, clocks, events, phrases, play, slow
from .change import Change
from .people import Seat, Trouble
from .table import Phase


def seen(change: Change, event: events.Seen) -> None:
    if change.table.seats[event.at].is_lasting:
        slow.seen(change, event)
        return
    table, who = change.table, event.who
    seat = table.seats[event.at]
    has_same_nick = change.context.same(seat.nick, who.nick)
    in_channel = (event.in_channel and not table.is_paused) or (seat.followed and has_same_nick)
    if not _may_have_seat(change, event, in_channel):
        return
    # Whoever speaks to us is there, though a channel may hide that they are in it.
    is_there = table.is_private or event.may_be_hidden or (event.spoke and not table.is_open)
    is_back = (in_channel and not seat.followed) or (seat.is_away and is_there)
    if event.spoke or event.may_be_hidden:
        is_back |= not (seat.is_found or table.is_paused)
        seat.heard_at = change.now
    elif not has_same_nick:
        seat.heard_at = None
    if event.spoke:
        claims.refuse(change, seat)
    seat.follow(who, in_channel)
    if is_back:
        _welcome_back(change, seat)
    elif event.spoke and seat.was_dropped and table.is_playing:
        audience.inform(change, seat)


def _may_have_seat(change: Change, event: events.Seen, in_channel: bool) -> bool:
    seat = change.table.seats[event.at]
    has_same_nick = change.context.same(seat.nick, event.who.nick)
    if seat.followed:
        # A second connection on one account has to speak, and from the channel.
        return has_same_nick or (event.spoke and in_channel)
    if change.table.is_private:
        # Its player may be out of sight and well, with a neighbour on the same user@host.
        return event.spoke or bool(seat.person.account) or has_same_nick
    return event.spoke or in_channel or (event.may_be_hidden and has_same_nick)


def _welcome_back(change: Change, seat: Seat) -> None:
    table = change.table
    was_away, seat.away_since = seat.is_away, None
    if table.is_playing and was_away and table.channel:
        back = sentences(_("{nick} is back.").format(nick=seat.nick), _status(change))
        audience.notice(change, back, f"presence {table.index(seat)}", about=seat)
    if seat in table.awaited:
        if was_away:
            clocks.restart_for_return(table, seat, change.now)
        audience.inform(change, seat, is_copy=audience.asks_aloud(change) and not was_away)


def renamed(change: Change, event: events.Renamed) -> None:
    seat = change.table.seats[event.at]
    if seat.nick != event.who.nick:
        claims.refuse(change, seat)
    seat.nick, seat.person = event.who.nick, replace(seat.person, mask=event.who.mask)


def gone(change: Change, event: events.Gone) -> None:
    table = change.table
    seat = table.seats[event.at]
    seat.followed, seat.heard_at = False, None
    if seat.is_away or table.is_paused or table.is_slow or claims.grant(change, seat):
        return
    seat.away_since = change.now
    if table.is_playing and table.channel and table.terms.grace:
        text = _("{nick} has left. I will hold the seat for {time}.")
        notice = text.format(nick=seat.nick, time=duration(table.terms.grace))
        audience.notice(change, notice, f"presence {event.at}", about=seat)


def paused(change: Change, event: events.Paused) -> None:
    table = change.table
    if not table.is_slow:
        audience.release_deferred(change)
        table.paused_until = change.now + max(event.seconds, table.terms.grace)
        change.new_turn()
    for seat in table.seats:
        seat.followed, seat.heard_at, seat.away_since, seat.claim = False, None, None, None
        seat.troubles -= {Trouble.REPLAYED}


def restored(change: Change, event: events.Restored) -> None:
    paused(change, event)
    change.table.ended_at = change.now
    if change.table.last_line:
        audience.last_line(change, change.table.last_line)


def resumed(change: Change, event: events.Resumed) -> None:
    """Players in a channel get their private lines when they have been found."""
    table = change.table
    table.paused_until = None
    change.new_turn()
    if table.is_open:
        back = sentences(_("I am back."), _status(change))
        audience.headline(change, back, audience.told(change, table.people))
    elif table.is_playing:
        back = sentences(_("I am back, and play goes on."), _status(change))
        then = audience.told(change, table.awaited)
        audience.comment(change, back, then=then if audience.asks_aloud(change) else None)
        if table.is_private:
            audience.headline(change, back)
            for seat in table.awaited:
                audience.inform(change, seat)
        play.ask_computer(change)


def abandoned(change: Change, event: events.Abandoned) -> None:
    if change.table.is_live and not change.table.is_open:
        play.end_early(change, Outcome(None, STOPPED), "")
    change.table.phase = Phase.CLOSED


def _status(change: Change) -> str:
    return phrases.status(change.scene, change.table, change.context.wording)
