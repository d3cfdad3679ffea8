"""The commands that open a table: start and rematch."""

from __future__ import annotations

from dataclasses import replace
from math import ceil

from ...rules.errors import GameError
from ...sessions import events
from ...sessions.options import BRIEF
from ...sessions.players.names import same_channel
from ...sessions.players.people import Person, Seat
from ...sessions.players.presence import Presence
from ...sessions.table import ladder
from ...sessions.table.table import Table
from ...text import duration
from ..limnoria.i18n import _
from ..runtime import speaker
from ..runtime.bans import is_banned
from . import tables
from .call import Call
from .may_start import home_channel, nowhere_to_start, options_for, require_allowed
from .own_seat import enrolling, new_seat, record_key
from .start_words import Request, read_request

_DAY = 86400


def start(call: Call) -> None:
    """[<nick>] [best of <games>] [slow] [unrated]

    Opens a table for anybody, or for <nick> alone. In a slow game a move may take days.
    """
    channel = home_channel(call)
    require_allowed(call, channel)
    request = read_request(call, call.names, channel)
    if call.channel is None and not call.game.levels:
        raise nowhere_to_start(call)
    if call.channel is None and not request.wants_computer:
        raise GameError(
            "In private you can play only the computer: {start}", start=call.command("start cpu")
        )
    _open(call, channel, request)


def start_with_computer(call: Call) -> None:
    """[<nick>|cpu [<level>]] [best of <games>] [slow] [unrated]

    Opens a table for anybody, or for <nick> alone; with cpu, starts a game against the computer.
    In a slow game a move may take days.
    """
    start(call)


def rematch(call: Call) -> list[str] | None:
    """takes no arguments

    Offers your last opponent the same game again, or accepts such an offer.
    """
    lobby = call.room.lobby
    invitations = lobby.invitations(call.who)
    if offers := [table for table in invitations if table.guest_first is not None]:
        tables.join(call, offers[0])
        return None
    place = lobby.last_place(call.who)
    if not (place and place.table.is_slow):
        tables.require_unseated(call, wants_computer=not place or bool(place.opponent.level))
    if place is None or place.table.daily:
        raise GameError(
            "You have no recent game to repeat. Type {start} for a new one.",
            start=call.command("start"),
        )
    last, opponent = place.table, place.opponent
    channel = home_channel(call) if opponent.level else last.channel
    if call.channel and not same_channel(channel, call.channel):
        raise GameError("Your last game was not here. Ask where it was played, or in private.")
    require_allowed(call, channel)
    if last.needs_presence and (opponent.is_away or not opponent.presence.is_tracked):
        raise GameError("{nick} is not in the channel.", nick=opponent.nick)
    options = last.options
    request = Request(
        last.settings,
        None if opponent.level else opponent.who,
        wants_computer=bool(opponent.level),
        level=ladder.AUTO if last.climbs else opponent.level,
        best_of=options.best_of,
        slow=options.slow,
        unrated=options.unrated,
        guest_login=opponent.person if opponent.needs_login else None,
    )
    _open(call, channel, request, (place.at == 1) != call.game.seats_by_lot)
    # The offer itself goes to the channel.
    is_unseen = not (call.channel or opponent.level)
    return [_("I have asked {nick}.").format(nick=opponent.nick)] if is_unseen else None


def _open(
    call: Call, channel: str | None, request: Request, guest_first: bool | None = None
) -> None:
    """Open a table by the options of a channel. One for the computer stays where it is typed."""
    lobby, guest = call.room.lobby, request.guest
    where = call.channel if request.wants_computer else channel
    if request.guest_login and request.guest_login.key in call.identities.keys(call.who):
        raise GameError("You cannot challenge yourself. Name somebody else, or nobody.")
    if guest and (wait := call.room.declined.seconds_left(call.who, guest)):
        raise GameError(
            "{nick} has declined. You can ask again in {time}.",
            nick=guest.nick,
            time=duration(60 * ceil(wait / 60)),
        )
    if guest and channel and is_banned(call.room, channel, guest):
        raise GameError("{nick} is banned here, so cannot be challenged.", nick=guest.nick)
    if request.slow:
        _require_slow_table(call, request)
    else:
        _clear_place(call, where, request)
    seats, climbs = [new_seat(call, request.slow)], False
    if request.wants_computer:
        computer, climbs = computer_for(call, request.level, channel)
        seats.append(computer)
    elif guest:
        seats.append(_guest_seat(call, request, channel))
    options = replace(options_for(call, channel), best_of=request.best_of, unrated=request.unrated)
    if request.slow:
        seconds = call.option("slow_timeout", channel) * _DAY
        options = replace(
            options, slow=True, move_timeout=seconds, join_timeout=seconds, commentary=BRIEF
        )
    place = call.network.name, where, lobby.free_number(where, request.slow)
    table = Table(*place, options, request.settings, tuple(seats), guest_first, climbs=climbs)
    call.room.apply(table, events.Opened(), enrolling(call, seats[-1].person))
    if guest and request.guest_login:
        # They may be in another channel, and the server's answer would show their login.
        names = (
            each
            for each in call.network.members.of(None)
            if guest.nick in (each.nick, each.account)
        )
        speaker.ask_server(call.room, [member.nick for member in names], lambda: None)


def _guest_seat(call: Call, request: Request, channel: str | None) -> Seat:
    guest = request.guest
    assert guest
    is_there = call.room.is_in(channel or "", guest)
    person = request.guest_login or (call.identities.person(guest) if request.slow else Person())
    presence = Presence(guest, is_tracked=is_there, is_found=is_there)
    if person.is_verified:
        return Seat(presence, person, needs_login=True)
    return Seat(presence, Person(name=guest.nick))


def computer_for(
    call: Call, level: str | None, channel: str | None, key: str | None = None
) -> tuple[Seat, bool]:
    """Return the computer's seat, and whether its level follows the host's results."""
    level = level or call.option("cpu_level", channel)
    if level != ladder.AUTO:
        return Seat.computer(level), False
    level = call.storage.ladder_level(call.network.name, key or record_key(call))
    return Seat.computer(level), True


def _clear_place(call: Call, channel: str | None, request: Request) -> None:
    """Check that a live table can open, and only then have idle games give way to it."""
    tables.require_unseated(call, request.wants_computer)
    room, guest, own = call.room, request.guest, call.place()
    for place in room.lobby.players.find(guest)[:1] if guest and room.is_busy(guest) else ():
        if tables.can_join(call, place.table):
            raise _opened_already(call, place.table)
        raise GameError(
            "{nick} is at another table. Try again after that game.", nick=place.seat.nick
        )
    limit = call.option("max_tables" if channel else "max_private_games", channel)
    counted = [each for each in room.lobby.live_in(channel) if not (each.tournament or each.daily)]
    others = [each for each in counted if not own or each != own.table]
    idle = [each for each in others if each.is_idle(room.alarms.now())]
    needed = max(0, len(others) + 1 - limit)
    if len(idle) < needed:
        raise GameError(
            "Every table is in use (the limit is {limit}). Try again when a game has ended.",
            limit=limit,
        )
    room.make_way(call.who)
    for table in sorted(idle, key=lambda each: each.active_at)[:needed]:
        room.apply(table, events.GaveWay())


def _opened_already(call: Call, table: Table) -> GameError:
    return GameError(
        "{nick} has opened a table already. Type {join} in its channel.",
        nick=table.seats[0].nick,
        join=call.command(f"join {table.number}"),
    )


def _require_slow_table(call: Call, request: Request) -> None:
    tables.require_slow_seat(call)
    if guest := request.guest:
        login = request.guest_login
        tables.require_new_opponent(
            call, guest.nick, {login.key} if login else set(call.identities.keys(guest))
        )
        for table in call.room.lobby.invitations(call.who):
            if table.is_slow and call.network.same(table.seats[0].nick, guest.nick):
                raise _opened_already(call, table)
    limit = call.option("max_slow_games")
    if sum(table.is_slow and table.is_live for table in call.room.lobby) >= limit:
        raise GameError(
            "This network has all the slow games that I can hold (the limit is {limit}). Try again"
            " when one has ended.",
            limit=limit,
        )
