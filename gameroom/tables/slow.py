"""What is different when a move may take days.

The clock runs whether or not a player can be reached: they have agreed to look in that often, and
else staying away would escape any loss. So nobody is ever missed, and no table waits for the bot
to be in its channel.
"""

from __future__ import annotations

from dataclasses import replace

from . import audience, events
from .change import Change
from .effects import Urgency
from .people import Who
from .table import Place

MOST_FOR_A_PERSON = 5


def recognise(place: Place, who: Who) -> bool:
    """`seen` for a roll call, if that would have nothing to say and nothing to index anew.

    It changes the seat in place: ten thousand steps of the machine would hold up the start.
    """
    seat = place.seat
    is_owed_a_line = seat.was_dropped or not place.table.is_live
    is_as_before = seat.nick == who.nick and who.account in (None, seat.person.account)
    if is_owed_a_line or not is_as_before or (not seat.told and place.is_awaited):
        return False
    seat.followed, seat.heard_at = True, None
    if who.mask and who.mask != seat.person.mask:
        seat.person = replace(seat.person, mask=who.mask)
    return True


def seen(change: Change, event: events.Seen) -> None:
    """Only a connection that has shown the seat's identity comes here."""
    table, who = change.table, event.who
    seat = table.seats[event.at]
    is_same = seat.followed and change.context.same(seat.nick, who.nick)
    if not (is_same or event.spoke or (event.in_channel and not seat.followed)):
        return
    has_arrived = event.in_channel and not (seat.followed or event.is_roll_call)
    seat.follow(who, event.in_channel)
    seat.heard_at = change.now if event.spoke else None
    if seat in table.awaited and (has_arrived or not (is_same or seat.told)):
        audience.inform(change, seat)
    elif seat.news and not table.is_live:
        audience.tell_ending(change, seat, Urgency.SOON if is_same else Urgency.NOW)
