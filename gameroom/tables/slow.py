"""What is different when a move may take days.

The clock runs whether or not a player can be reached: they have agreed to look in that often, and
else staying away would escape any loss. So nobody is ever missed, and no table waits for the bot
to be in its channel.
"""

from __future__ import annotations

from dataclasses import replace

from . import audience, events
from .change import Change

MOST_FOR_A_PERSON = 5


def seen(change: Change, event: events.Seen) -> None:
    """Only a connection that has shown the seat's identity comes here."""
    table, who = change.table, event.who
    seat = table.seats[event.at]
    is_same = seat.followed and change.context.same(seat.nick, who.nick)
    if not (is_same or event.spoke or (event.in_channel and not seat.followed)):
        return
    has_arrived = event.in_channel and not (seat.followed or event.is_roll_call)
    is_new = not is_same
    seat.nick, seat.followed = who.nick, event.in_channel
    seat.heard_at = change.now if event.spoke else None
    seat.person = replace(
        seat.person, mask=who.mask or seat.person.mask, account=seat.person.account or who.account
    )
    if seat in table.awaited and (has_arrived or (is_new and not seat.told)):
        audience.inform(change, seat)
    elif seat.news and not table.is_live:
        audience.tell_ending(change, seat)
