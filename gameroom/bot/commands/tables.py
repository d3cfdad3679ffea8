"""Describing a table, sitting down at one, and what has to hold before anybody sits down."""

from __future__ import annotations

from ...rules.errors import GameError
from ...sessions import events
from ...sessions.options import MOST_SLOW_GAMES_EACH
from ...sessions.players.people import Person
from ...sessions.table import clocks, phrases
from ...sessions.table.table import Table
from ...text import roughly, sentences
from ..limnoria.i18n import _
from .call import Call
from .may_start import require_allowed
from .own_seat import enrolling, new_seat


def describe(call: Call, table: Table) -> str:
    if table.daily and call.channel:
        return _("The daily deal is secret. Ask me in private.")
    scene, left = call.room.scene_in(call.channel, table.names), None
    if table.is_slow and table.is_playing:
        left = _("{time} left to move.").format(time=time_left(call, table))
    return sentences(phrases.status(scene, table, call.wording), left)


def time_left(call: Call, table: Table) -> str:
    return roughly(clocks.seconds_left(table, call.room.alarms.now()))


def can_join(call: Call, table: Table) -> bool:
    is_waiting = table.is_open and not (table.is_paused or table.seats[0].is_away)
    return is_waiting and call.seat_in(table) == (1 if table.guest else None)


def join(call: Call, table: Table) -> None:
    if table.is_slow:
        require_slow_seat(call)
        if any(place.table == table for place in call.slow_places()):
            raise GameError("That is your own table. It waits for somebody else.")
        require_new_opponent(call, table.seats[0].nick, {table.seats[0].person.key})
    else:
        require_unseated(call)
    if table.guest and call.seat_in(table) != 1:
        raise GameError(
            "Table {number} is kept for {nick}.", number=table.number, nick=table.guest.nick
        )
    require_waiting(table)
    # A slow game is played in private, so its guest need not be in the channel, or hear of it.
    require_allowed(call, table.channel, from_outside=table.is_slow and bool(table.guest))
    if not table.is_slow:
        call.room.make_way(call.who)
    call.room.apply(table, events.Joined(new_seat(call, table.is_slow)), enrolling(call))


def require_waiting(table: Table) -> None:
    if not table.is_open:
        raise GameError("Table {number} is full.", number=table.number)
    if table.is_paused or table.seats[0].is_away:
        raise GameError(
            "That table waits until {nick} and I are both in its channel.", nick=table.names[0]
        )


def require_unseated(call: Call, wants_computer: bool = False) -> None:
    """Refuse a caller who is playing already.

    An idle game against the computer is no obstacle, unless they want another such game.
    """
    place = call.place()
    is_repeat = place and wants_computer and not place.table.daily
    if place and place.table.computer and (is_repeat or call.room.is_busy(call.who)):
        raise GameError(
            "Your game against the computer is waiting. To go on: /msg {bot} {play}."
            " {status} shows the position, and {leave} resigns.",
            bot=call.network.nick,
            play=call.room.scene_in(None).command("play ") + _("<move>"),
            status=call.command("status"),
            leave=call.command("leave"),
        )
    if call.room.is_busy(call.who):
        raise GameError(
            "You are at a table already. {status} shows it, and {leave} leaves it.",
            status=call.command("status"),
            leave=call.command("leave"),
        )
    if call.lobby.has_claim(call.who):
        raise GameError("You have asked for a seat at another table. Wait for my answer.")


def require_slow_seat(call: Call) -> None:
    if not Person(call.identities.keys(call.who)[0]).is_verified:
        raise GameError(
            "A slow game needs an identity that outlasts your connection. Log in to this network's"
            " services (/msg NickServ help), or register with me: /msg {bot} register <name>"
            " <password>",
            bot=call.network.nick,
        )
    if len(call.slow_places()) >= MOST_SLOW_GAMES_EACH:
        raise GameError(
            "You have {most} slow games, which is the most. {status} lists them.",
            most=MOST_SLOW_GAMES_EACH,
            status=call.command("status"),
        )


def require_new_opponent(call: Call, nick: str, keys: set[str | None]) -> None:
    """Refuse a second slow game with one opponent, whose name is what tells the games apart."""
    for place in call.slow_places():
        other = place.opponent if len(place.table.seats) > 1 else None
        if other and (other.person.key in keys or call.network.same(other.nick, nick)):
            raise GameError("You have a slow game with {nick} already.", nick=nick)
