"""Opening a table, sitting down and getting up."""

from __future__ import annotations

from dataclasses import fields

from ...rules.errors import GameError
from ...rules.outcome import RESIGNED, STOPPED, Outcome
from ...tables.game import Settings
from ...tables.table import COMPUTER, Seat, Table, Terms, Who
from ...text import quoted
from ..i18n import _
from ..options import read_number
from .call import Call


def start(call: Call) -> None:
    _require_unseated(call)
    _require_allowed(call, call.channel)
    settings, words = call.room.game.read_settings(call.names, call.option)
    computer, words = _take_computer(call, words)
    guests = [_challenged(call, word) for word in words]
    if len(guests) + bool(computer) > 1:
        raise GameError("Name one opponent: a nick, or cpu.")
    if call.channel is None and not computer:
        raise GameError(
            "In private you can play only the computer: {start}", start=call.command("start cpu")
        )
    _set_table(call, call.channel, settings, computer or next(iter(guests), None))


def join(call: Call) -> None:
    """[<table>] [cpu [<level>]]

    Takes the free seat at an open table; the number is needed only if several are open to you.
    With cpu, seats the computer at your own table.
    """
    computer, words = _take_computer(call, call.names)
    if computer:
        _seat_computer(call, computer, words)
        return
    _require_unseated(call)
    invitations = call.room.presence.invitations_of(call.who)
    if call.channel is None and not invitations:
        raise GameError("Type {join} in the table's channel.", join=call.command("join"))
    tables = call.room.lobby.live_in(call.channel) if call.channel else invitations
    if words:
        tables = [_named_table(call, tables, words)]
        _require_open(tables[0], invitations)
    tables = [table for table in tables if _is_open_to(table, invitations)]
    if not tables:
        raise GameError(
            "No table is open to you. Type {start} to open one.", start=call.command("start")
        )
    if len(tables) > 1:
        raise GameError(
            "Several tables are open to you: {tables}. Name one, as in {example}",
            tables=", ".join(f"{table.number} ({table.seats[0].nick})" for table in tables[:10]),
            example=call.command(f"join {tables[0].number}"),
        )
    _sit_down(call, tables[0])


def leave(call: Call) -> None:
    """takes no arguments

    Resigns your game, closes your open table, or declines a challenge.
    """
    if call.words:
        raise GameError(
            "To leave, type {leave} with nothing after it.", leave=call.command("leave")
        )
    seat = call.room.presence.seat_of(call.who)
    if seat is None:
        _decline(call)
        return
    why = _("{nick} gets up.") if seat.table.is_open else _("{nick} resigns.")
    outcome = Outcome(1 - seat.index, RESIGNED)
    call.room.referee.end_early(seat.table, outcome, why.format(nick=seat.nick))


def rematch(call: Call) -> None:
    """takes no arguments

    Offers your last opponent the same game again, or accepts such an offer.
    """
    room = call.room
    _require_unseated(call)
    offers = [t for t in room.presence.invitations_of(call.who) if t.guest_first is not None]
    if offers:
        _require_open(offers[0], offers)
        _sit_down(call, offers[0])
        return
    seat = room.presence.last_seat_of(call.who)
    if seat is None:
        raise GameError(
            "You have no recent game to repeat. Type {start} for a new one.",
            start=call.command("start"),
        )
    last, opponent = seat.table, seat.opponent
    if call.channel and not room.lobby.is_in(last, call.channel):
        raise GameError("Your last game was not here. Ask where it was played, or in private.")
    _require_allowed(call, last.channel)
    if not opponent.level:
        if not opponent.followed:
            raise GameError("{nick} is not in the channel.", nick=opponent.nick)
        _require_free(call, Who(opponent.nick, opponent.mask, opponent.account))
    goes_first = (opponent.index == 0) != room.game.seats_by_lot
    _set_table(call, last.channel, last.settings, opponent.copy(), goes_first)


def stop(call: Call) -> list[str] | None:
    """[<channel>] [<table>]

    Ends a game with no result, or closes an open table. For channel ops; the number is needed only
    if the channel has several tables.
    """
    channel, words = call.channel_and_words("stop #channel [table]")
    call.require_op(channel)
    tables = call.room.lobby.live_in(channel)
    if not tables:
        raise GameError("There is no table in {channel}.", channel=channel)
    table = tables[0] if len(tables) == 1 and not words else _named_table(call, tables, words)
    why = _("{op} stops table {number}.").format(op=call.who.nick, number=table.number)
    call.room.referee.end_early(table, Outcome(None, STOPPED), why)
    is_told = call.channel and call.room.lobby.is_in(table, call.channel)
    return None if is_told else [_("Table {number} is stopped.").format(number=table.number)]


def _set_table(
    call: Call,
    channel: str | None,
    settings: Settings,
    opponent: Seat | None,
    opponent_first: bool | None = None,
) -> None:
    room = call.room
    limit = call.option("max_tables" if channel else "max_private_games", channel)
    if len(room.lobby.live_in(channel)) >= limit:
        raise GameError(
            "Every table is in use (the limit is {limit}). Try again when a game has ended.",
            limit=limit,
        )
    table = Table(
        room.link.network,
        channel,
        room.lobby.free_number(channel),
        Terms(**{term.name: call.option(term.name, channel) for term in fields(Terms)}),
        settings,
        seats=(_new_seat(call, channel),),
        guest_first=opponent_first,
    )
    if opponent and opponent.level:
        room.referee.begin(table, opponent)
    else:
        table.guest = opponent
        room.referee.open(table)


def _new_seat(call: Call, channel: str | None) -> Seat:
    who, link = call.who, call.room.link
    is_member = bool(channel and link.has_member(channel, who.nick))
    if channel and not link.is_in(channel):
        raise GameError("I am not in that game's channel.")
    if channel and not (is_member or call.channel):
        raise GameError("Join that game's channel first.")
    return Seat(who.nick, who.mask, who.account, link.keys(who)[0], followed=is_member, heard=True)


def _sit_down(call: Call, table: Table) -> None:
    _require_allowed(call, table.channel)
    call.room.referee.begin(table, _new_seat(call, table.channel))


def _seat_computer(call: Call, computer: Seat, words: list[str]) -> None:
    seat = call.room.presence.seat_of(call.who)
    if seat and not seat.table.is_open:
        _require_unseated(call)
    if seat is None or words not in ([], [str(seat.table.number)]):
        raise GameError(
            "The computer can sit only at your own table. {start} opens one with it.",
            start=call.command("start cpu"),
        )
    _require_open(seat.table, [seat.table])
    _require_allowed(call, seat.table.channel)
    call.room.referee.begin(seat.table, computer)


def _decline(call: Call) -> None:
    tables = call.room.presence.invitations_of(call.who)
    if not tables:
        raise call.not_seated()
    here = [
        table for table in tables if call.channel and call.room.lobby.is_in(table, call.channel)
    ]
    for table in here or tables:
        why = _("{nick} declines to play {host}.").format(nick=call.who.nick, host=table.names[0])
        call.room.referee.end_early(table, Outcome(None, STOPPED), why)


def _take_computer(call: Call, words: list[str]) -> tuple[Seat | None, list[str]]:
    """The computer, if the words ask for it, and the words left.

    The bot's own nick asks for it too, and so does a level that is nobody's nick.
    """
    game, link = call.room.game, call.room.link
    rest = [word for word in words if word.lower() != COMPUTER and not link.is_me(word)]
    levels = [word.lower() for word in rest if word.lower() in game.levels]
    is_nick = bool(levels and call.channel and link.member(call.channel, levels[0]))
    if len(rest) == len(words) and (is_nick or not levels):
        return None, words
    if len(levels) > 1:
        raise GameError("Name one level: {levels}.", levels=", ".join(game.levels))
    computer = Seat(COMPUTER, level=levels[0] if levels else call.option("cpu_level"))
    return computer, [word for word in rest if word.lower() not in game.levels]


def _challenged(call: Call, word: str) -> Seat:
    room = call.room
    who = room.link.member(call.channel, word) if call.channel else None
    if who is None:
        raise GameError(
            "I do not know {word}. You can name {choices}, and a nick in the channel or cpu"
            " ({levels}).",
            word=quoted(word),
            choices=room.wording.start_choices(),
            levels=", ".join(room.game.levels),
        )
    if room.link.same(who.nick, call.who.nick):
        raise GameError(
            "You cannot challenge yourself. {start} plays the computer.",
            start=call.command("start cpu"),
        )
    _require_free(call, who)
    return Seat(who.nick, who.mask, followed=True)


def _named_table(call: Call, tables: list[Table], words: list[str]) -> Table:
    """By its number, or by the nick of somebody at it."""
    word = " ".join(words)
    for table in tables:
        nicks = (seat.nick for seat in table.people)
        if read_number(word) == table.number or any(call.room.link.same(word, n) for n in nicks):
            return table
    if not tables:
        raise GameError("There is no table here. {start} opens one.", start=call.command("start"))
    numbers = ", ".join(str(table.number) for table in tables[:20])
    raise GameError("Name one of the tables: {numbers}.", numbers=numbers)


def _is_open_to(table: Table, invitations: list[Table]) -> bool:
    is_waiting = table.is_open and not (table.paused or table.seats[0].is_away)
    return is_waiting and (table.guest is None or table in invitations)


def _require_open(table: Table, invitations: list[Table]) -> None:
    if _is_open_to(table, invitations):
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


def _require_unseated(call: Call) -> None:
    if call.room.presence.seat_of(call.who):
        raise GameError(
            "You are at a table already. {status} shows it, and {leave} leaves it.",
            status=call.command("status"),
            leave=call.command("leave"),
        )


def _require_free(call: Call, who: Who) -> None:
    seats = call.room.lobby.players.find(who, call.room.link)
    if seats and _is_open_to(seats[0].table, call.room.presence.invitations_of(call.who)):
        raise GameError(
            "{nick} has opened a table already. Type {join} in its channel.",
            nick=who.nick,
            join=call.command(f"join {seats[0].table.number}"),
        )
    if seats:
        raise GameError("{nick} is at another table. Try again after that game.", nick=who.nick)


def _require_allowed(call: Call, channel: str | None) -> None:
    plugin = call.room.house.options.plugin
    if channel is None and not call.option("private_games"):
        raise GameError(
            "Start the game in a channel. The bot's owner can allow games against the computer in"
            " private with: config plugins.{plugin}.private_games on",
            plugin=plugin,
        )
    if channel and not call.option("allow_game", channel):
        raise GameError(
            "{plugin} is off in {channel}. An op can turn it on with: {command}",
            plugin=plugin,
            channel=channel,
            command=call.room.voice.scene_in(channel).command("setoption allow_game true"),
        )
