"""A game against the computer has no clock. It waits for its player, and is in nobody's way."""

from __future__ import annotations

from ...i18n import _
from ...rules.outcome import STOPPED, Outcome
from .. import events
from ..players.people import Trouble
from . import audience
from .change import Change
from .play import ask_computer, end_early

WAIT_SECONDS = 86400
# A daily try waits until its day is over, but at least so long.
DAILY_WAIT_SECONDS = 3600


def set_deadline(change: Change) -> None:
    table = change.table
    if table.daily:
        day_end = change.now + change.context.seconds_until(table.daily.day + 1)
        table.waits_until = max(table.active_at + DAILY_WAIT_SECONDS, day_end)
    elif table.computer:
        table.waits_until = table.active_at + WAIT_SECONDS


def waited_out(change: Change) -> None:
    _close(change, _("{nick} has not come back to the game against the computer."))


def gave_way(change: Change, event: events.GaveWay) -> None:
    """End the game with no result, but keep a daily try, which cannot be had again."""
    table, seat = change.table, change.table.people[0]
    if table.daily and seat.has_moved:
        daily = change.context.scene(table, private=True).command("daily")
        text = _("Your try at the daily deal waits. {daily} takes it up again.")
        audience.to_player(change, seat, text.format(daily=daily))
        table.is_parked = True
        change.new_turn()
    else:
        _close(change, _("The idle game of {nick} against the computer makes way for another."))


def taken_up(change: Change, event: events.TakenUp) -> None:
    table, seat = change.table, change.table.people[0]
    table.is_parked, table.active_at = False, change.now
    seat.explained -= {Trouble.BLOCKED}
    audience.send_prompt(change, seat)
    ask_computer(change)


def _close(change: Change, why: str) -> None:
    seat = change.table.people[0]
    # After so long, a nick that the bot cannot see may be somebody else's.
    seat.presence = seat.presence.unconfirmed()
    end_early(change, Outcome(None, STOPPED), why.format(nick=seat.nick))
