"""Opening a table, and what has to hold before anybody sits down."""

from __future__ import annotations

from dataclasses import replace
from math import ceil

from ...rules.errors import GameError
from ...sessions import events
from ...sessions.options import BRIEF, MOST_SLOW_GAMES_EACH, TableOptions
from ...sessions.players.names import same_channel
from ...sessions.players.people import Person, Seat
from ...sessions.players.presence import Presence, Who
from ...sessions.table import ladder
from ...sessions.table.table import Table
from ...text import duration, sentences
from ..limnoria.i18n import _
from ..runtime import speaker
from .bans import require_unbanned
from .call import Call
from .start_words import Request, read_request

# A person gets tips in so many games.
_LEARNING_GAMES = 2
_COPIED_OPTIONS = ("move_timeout", "join_timeout", "grace", "color", "commentary")
_DAY = 86400


def start(call: Call) -> None:
    """[<nick>] [best of <games>] [slow] [unrated]

    Opens a table for anybody, or for <nick> alone. In a slow game a move may take days.
    """
    channel = call.channel
    if channel is None and not (call.game.levels and call.option("private_games")):
        channel = channel_for_query(call)
    require_allowed(call, channel)
    request = read_request(call, call.names, channel)
    if call.channel is None and not call.game.levels:
        raise _nowhere_to_start(call)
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


def rematch(call: Call) -> None:
    """takes no arguments

    Offers your last opponent the same game again, or accepts such an offer.
    """
    lobby = call.room.lobby
    invitations = lobby.invitations(call.who)
    if offers := [table for table in invitations if table.guest_first is not None]:
        sit_down(call, offers[0], invitations)
        return
    place = lobby.last_place(call.who)
    if not (place and place.table.is_slow):
        require_unseated(call)
    if place is None or place.table.daily:
        raise GameError(
            "You have no recent game to repeat. Type {start} for a new one.",
            start=call.command("start"),
        )
    last, opponent = place.table, place.opponent
    if call.channel and not same_channel(last.channel, call.channel):
        raise GameError("Your last game was not here. Ask where it was played, or in private.")
    require_allowed(call, last.channel)
    if not (
        opponent.level or last.is_slow or (opponent.presence.is_tracked and not opponent.is_away)
    ):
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
    _open(call, last.channel, request, (place.at == 1) != call.game.seats_by_lot)


def _open(
    call: Call, channel: str | None, request: Request, guest_first: bool | None = None
) -> None:
    lobby, guest = call.room.lobby, request.guest
    if request.guest_login and request.guest_login.key in call.identities.keys(call.who):
        raise GameError("You cannot challenge yourself. Name somebody else, or nobody.")
    if guest and (wait := call.room.declined.seconds_left(call.who, guest)):
        raise GameError(
            "{nick} has declined. You can ask again in {time}.",
            nick=guest.nick,
            time=duration(60 * ceil(wait / 60)),
        )
    host = new_seat(call, channel, request.slow)
    if request.slow:
        _require_slow_table(call, request)
    else:
        _require_table(call, channel, guest)
    seats, climbs = [host], False
    if request.wants_computer:
        computer, climbs = computer_for(call, host, request.level, channel)
        seats.append(computer)
    elif guest:
        seats.append(_guest_seat(call, request, channel))
    options = replace(options_for(call, channel), best_of=request.best_of, unrated=request.unrated)
    if request.slow:
        seconds = call.option("slow_timeout", channel) * _DAY
        options = replace(
            options, slow=True, move_timeout=seconds, join_timeout=seconds, commentary=BRIEF
        )
    place = call.network.name, channel, lobby.free_number(channel, request.slow)
    table = Table(*place, options, request.settings, tuple(seats), guest_first, climbs=climbs)
    call.room.apply(table, events.Opened())
    if guest and request.guest_login:
        # They may be in another channel, and the server's answer would show their login.
        names = (
            each
            for each in call.network.members.of(None)
            if guest.nick in (each.nick, each.account)
        )
        speaker.ask_server(call.room, [member.nick for member in names], lambda: None)


def sit_down(call: Call, table: Table, invitations: list[Table]) -> None:
    if table.is_slow:
        _require_slow_seat(call)
        if any(place.table == table for place in call.room.lobby.slow_players.find(call.who)):
            raise GameError("That is your own table. It waits for somebody else.")
        host = table.seats[0]
        _require_new_opponent(call, host.nick, {host.person.key})
    else:
        require_unseated(call)
    require_open(table, invitations)
    require_allowed(call, table.channel)
    call.room.apply(table, events.Joined(new_seat(call, table.channel, table.is_slow)))


def options_for(call: Call, channel: str | None) -> TableOptions:
    return TableOptions(**{name: call.option(name, channel) for name in _COPIED_OPTIONS})


def new_seat(call: Call, channel: str | None, needs_login: bool = False) -> Seat:
    """Make the caller's seat."""
    who, network, history = call.who, call.network, call.storage.history
    if channel and not (call.channel or network.members.get(who.nick, channel)):
        raise GameError("Join {channel} first.", channel=channel)
    person = call.identities.enrol(who)
    _inherit_record(call, person)
    games = history.games_played(network.name, person.key or "")
    is_tracked, now = bool(network.members.get(who.nick)), call.room.alarms.now()
    presence = Presence(who, is_tracked, is_found=True, confirmed_at=now)
    return Seat(presence, person, None, needs_login, max(0, _LEARNING_GAMES - games))


def _inherit_record(call: Call, person: Person) -> None:
    """Give a verified person who has no record the unverified one of their nick."""
    old_key, history = call.identities.key("nick", call.who.nick), call.storage.history
    if not (person.key and person.is_verified and history.find(call.network.name, [old_key])):
        return
    seats = (s for each in call.lobby.sessions.values() if each.is_live for s in each.seats)
    is_in_use = any(seat.person.key == old_key for seat in seats)
    if not is_in_use and history.inherit(call.network.name, old_key, person.key):
        text = _(
            "The record of the nick {nick} is now that of your login, with its rating and level."
            " Its hidden games stay hidden, also from you."
        ).format(nick=call.who.nick)
        speaker.whisper(call.room, call.who.nick, lambda _: text, key=None)


def _guest_seat(call: Call, request: Request, channel: str | None) -> Seat:
    guest = request.guest
    assert guest
    is_there = call.room.is_in(channel or "", guest)
    person = request.guest_login or (call.identities.enrol(guest) if request.slow else Person())
    presence = Presence(guest, is_tracked=is_there, is_found=is_there)
    if person.is_verified:
        return Seat(presence, person, needs_login=True)
    return Seat(presence, Person(name=guest.nick))


def computer_for(
    call: Call, host: Seat, level: str | None, channel: str | None
) -> tuple[Seat, bool]:
    """Return the computer's seat, and whether its level is the host's place on the ladder."""
    level = level or call.option("cpu_level", channel)
    if level != ladder.AUTO:
        return Seat.computer(level), False
    return Seat.computer(call.storage.ladder_level(call.network.name, host)), True


def is_open_to(table: Table, invitations: list[Table]) -> bool:
    is_waiting = table.is_open and not (table.is_paused or table.seats[0].is_away)
    return is_waiting and (table.guest is None or table in invitations)


def require_open(table: Table, invitations: list[Table]) -> None:
    if is_open_to(table, invitations):
        return
    if not table.is_open:
        raise GameError("Table {number} is full.", number=table.number)
    if table.guest and table not in invitations:
        raise GameError(
            "Table {number} is kept for {nick}.", number=table.number, nick=table.guest.nick
        )
    raise GameError(
        "That table waits until {nick} and I are both in its channel.", nick=table.names[0]
    )


def require_unseated(call: Call) -> None:
    if call.place():
        raise GameError(
            "You are at a table already. {status} shows it, and {leave} leaves it.",
            status=call.command("status"),
            leave=call.command("leave"),
        )
    if call.lobby.has_claim(call.who):
        raise GameError("You have asked for a seat at another table. Wait for my answer.")


def _require_table(call: Call, channel: str | None, guest: Who | None) -> None:
    require_unseated(call)
    lobby = call.room.lobby
    for place in lobby.players.find(guest)[:1] if guest else ():
        if is_open_to(place.table, lobby.invitations(call.who)):
            raise _opened_already(call, place.table)
        raise GameError(
            "{nick} is at another table. Try again after that game.", nick=place.seat.nick
        )
    limit = call.option("max_tables" if channel else "max_private_games", channel)
    if sum(not table.tournament for table in lobby.live_in(channel)) >= limit:
        raise GameError(
            "Every table is in use (the limit is {limit}). Try again when a game has ended.",
            limit=limit,
        )


def _opened_already(call: Call, table: Table) -> GameError:
    return GameError(
        "{nick} has opened a table already. Type {join} in its channel.",
        nick=table.seats[0].nick,
        join=call.command(f"join {table.number}"),
    )


def _require_slow_table(call: Call, request: Request) -> None:
    _require_slow_seat(call)
    if guest := request.guest:
        login = request.guest_login
        _require_new_opponent(
            call, guest.nick, {login.key} if login else set(call.identities.keys(guest))
        )
        for table in call.room.lobby.invitations(call.who):
            if table.is_slow and call.network.same(table.seats[0].nick, guest.nick):
                raise _opened_already(call, table)
    limit = call.option("max_slow_games")
    if call.room.lobby.slow_count >= limit:
        raise GameError(
            "This network has all the slow games that I can hold (the limit is {limit}). Try again"
            " when one has ended.",
            limit=limit,
        )


def _require_slow_seat(call: Call) -> None:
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


def _require_new_opponent(call: Call, nick: str, keys: set[str | None]) -> None:
    """Refuse a second slow game with one opponent, whose name is what tells the games apart."""
    for place in call.slow_places():
        other = place.opponent if len(place.table.seats) > 1 else None
        if other and (other.person.key in keys or call.network.same(other.nick, nick)):
            raise GameError("You have a slow game with {nick} already.", nick=nick)


def channel_for_query(call: Call) -> str:
    """Choose one of the caller's channels for a game that they ask for in private."""
    network, refusal = call.network, _nowhere_to_start(call)
    for channel in map(str, network.irc.state.channels):
        try:
            if network.members.get(call.who.nick, channel) and call.option("allow_game", channel):
                require_allowed(call, channel)
                return channel
        except GameError as error:
            refusal = error
    raise refusal


def _nowhere_to_start(call: Call) -> GameError:
    why = _("Join a channel of mine that allows games, and ask there.")
    if call.is_owner and call.game.levels:
        allow = _("To allow games against the computer in private: {command}")
        why = sentences(why, allow.format(command=call.command("setoption private_games on")))
    return GameError("{why}", why=why)


def require_allowed(call: Call, channel: str | None) -> None:
    plugin = call.plugin.title
    if channel is None:
        if not (call.game.levels and call.option("private_games")):
            raise _nowhere_to_start(call)
        return
    if not call.option("allow_game", channel):
        raise GameError(
            "{plugin} is off in {channel}. An op can turn it on with: {command}",
            plugin=plugin,
            channel=channel,
            command=call.room.scene_in(channel).command("setoption allow_game true"),
        )
    require_unbanned(call, channel)
    if call.channel and call.replies.target != call.channel:
        raise GameError("A game is for the whole channel. Say that in {channel}.", channel=channel)
    if not call.network.is_in(channel):
        raise GameError("I am not in that game's channel.")
    if not call.room.can_speak(channel):
        raise GameError("I cannot speak in that channel, so no game can start there.")
    # What an op has disabled in the channel cannot be had in private.
    for name in () if call.channel else ("start", call.name):
        call.plugin.permissions.check(call.hostmask, channel, call.game.command_prefix + name)
