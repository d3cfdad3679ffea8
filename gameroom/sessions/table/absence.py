"""What a table does when its players, or the bot, come and go."""

from __future__ import annotations

from ...i18n import _
from ...rules.outcome import STOPPED, Outcome
from ...text import duration, sentences
from .. import events
from ..players.people import Seat, Trouble
from ..players.presence import Renamed, Seen
from . import audience, clocks, delivery, phrases, play, reconnecting
from .change import Change
from .table import Phase, Table


def is_no_news(table: Table, event: events.Noticed) -> bool:
    """Whether a roll call has found a slow player who is owed no line. They are not told their
    turn again at each restart, and ten thousand such events need not hold up the start."""
    seat, is_roll_call = table.seats[event.at], getattr(event.news, "is_roll_call", False)
    is_owed_a_line = clocks.is_owed_a_line(table, seat) or not table.is_playing
    return is_roll_call and table.is_slow and not is_owed_a_line


def noticed(change: Change, event: events.Noticed) -> None:
    """React to a change in a player's presence, which the seat holds already."""
    seat, before, news = change.table.seats[event.at], event.before, event.news
    spoke = isinstance(news, Seen) and news.spoke
    if spoke or (isinstance(news, Renamed) and before.who.nick != seat.nick):
        reconnecting.refuse(change, seat)
    if seat.is_away and not before.is_away:
        _miss(change, seat)
    elif change.table.is_paused or not isinstance(news, Seen):
        return
    elif seat.presence.is_in_touch(change.now) and not before.is_in_touch(change.now):
        _welcome(change, seat, before.is_away, spoke)
    elif spoke:
        delivery.try_again(change, seat)


def _miss(change: Change, seat: Seat) -> None:
    table = change.table
    if reconnecting.grant(change, seat) or not (table.is_playing and table.options.grace):
        return
    text = _("{nick} has left. I will hold the seat for {time}.")
    _announce(change, seat, text.format(nick=seat.nick, time=duration(table.options.grace)))


def _welcome(change: Change, seat: Seat, was_away: bool, spoke: bool) -> None:
    """Bring somebody up to date whom the bot can reach again."""
    table = change.table
    if not table.is_live or seat is table.guest:
        audience.send_news(change, seat)
    elif table.is_playing and was_away:
        back = sentences(_("{nick} is back.").format(nick=seat.nick), _status(change))
        _announce(change, seat, back)
        clocks.count_return(table, seat, change.now)
    if seat in table.awaited and (was_away or not (spoke and seat.knows_turn)):
        is_copy = audience.asks_in_channel(change) and not was_away
        audience.send_prompt(change, seat, is_copy=is_copy)
    elif spoke:
        delivery.try_again(change, seat)


def _announce(change: Change, seat: Seat, text: str) -> None:
    """Tell the others that a player has left or is back, unless they keep doing it."""
    if seat.returns < clocks.MAX_RETURNS:
        audience.to_everybody(change, text, f"presence {change.table.index(seat)}", about=seat)


def paused(change: Change, event: events.ChannelLost) -> None:
    table = change.table
    if table.needs_presence:
        table.paused_until = change.now + max(event.seconds, table.options.grace)
        change.new_turn()
    for seat in table.seats:
        seat.claim = None
        seat.explained -= {Trouble.REPLAYED}


def restored(change: Change, event: events.Restored) -> None:
    paused(change, event)
    change.table.ended_at = change.now
    if change.table.computer:
        play.ask_computer(change)
    if change.table.last_line:
        audience.send_last_line(change)


def resumed(change: Change, event: events.Resumed) -> None:
    """Go on with play. Players get their private lines when they have been found."""
    table = change.table
    table.paused_until = None
    change.new_turn()
    reachable = [seat for seat in table.people if seat.presence.is_found]
    if table.is_open:
        back = sentences(_("I am back."), _status(change))
        audience.to_channel(change, back, audience.await_delivery(change, table.people))
    elif table.is_playing:
        back = sentences(_("I am back, and play goes on."), _status(change))
        then = audience.await_delivery(change, table.awaited)
        if audience.has_commentary(change):
            audience.to_channel(change, back, then if audience.asks_in_channel(change) else None)
        for seat in reachable:
            if seat in table.awaited:
                audience.send_prompt(change, seat)
    elif not table.is_live:
        for seat in reachable:
            audience.send_news(change, seat)


def abandoned(change: Change, event: events.Abandoned) -> None:
    if change.table.is_live and not change.table.is_open:
        play.end_early(change, Outcome(None, STOPPED), "")
    change.table.phase = Phase.CLOSED


def _status(change: Change) -> str:
    return phrases.status(change.scene, change.table, change.context.wording)
