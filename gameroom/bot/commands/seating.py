"""Opening a table, sitting down and getting up."""

from __future__ import annotations

from dataclasses import fields, replace

from ...rules.errors import GameError
from ...rules.outcome import RESIGNED, STOPPED, Outcome
from ...tables import events, phrases
from ...tables.game import Settings
from ...tables.names import same_channel
from ...tables.people import COMPUTER, Person, Seat, Who
from ...tables.table import Table, Terms
from ...text import quoted, sentences
from ..i18n import _
from ..options import read_number
from .call import Call

# A person gets tips in so many games.
_LEARNING_GAMES = 2


def start(call: Call) -> None:
    """[<nick>|cpu [<level>]]

    Opens a table for anybody, or for <nick> alone; with cpu, starts a game against the computer.
    """
    _require_unseated(call)
    _require_allowed(call, call.channel)
    settings, words = call.service.game.read_settings(call.names, call.option)
    computer, words = _take_computer(call, words, call.channel)
    guests = [_challenged(call, word) for word in words]
    if len(guests) + bool(computer) > 1:
        # Translators: cpu is typed: keep it.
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
    place = call.place()
    computer, words = _take_computer(call, call.names, place.table.channel if place else None)
    if computer:
        _seat_computer(call, computer, words)
        return
    _require_unseated(call)
    invitations = call.runner.lobby.invitations(call.who)
    if call.channel is None and not invitations:
        raise GameError("Type {join} in the table's channel.", join=call.command("join"))
    tables = call.runner.lobby.live_in(call.channel) if call.channel else invitations
    if words:
        tables = [named_table(call, tables, words)]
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
    place = call.place()
    if place is None:
        _decline(call)
        return
    why = _("{nick} gets up.") if place.table.is_open else _("{nick} resigns.")
    outcome = Outcome(1 - place.at, RESIGNED)
    call.runner.apply(place.table, events.Ended(outcome, why.format(nick=place.seat.nick)))


def rematch(call: Call) -> None:
    """takes no arguments

    Offers your last opponent the same game again, or accepts such an offer.
    """
    _require_unseated(call)
    offers = [t for t in call.runner.lobby.invitations(call.who) if t.guest_first is not None]
    if offers:
        _require_open(offers[0], offers)
        _sit_down(call, offers[0])
        return
    place = call.runner.lobby.last_place(call.who)
    if place is None:
        raise GameError(
            "You have no recent game to repeat. Type {start} for a new one.",
            start=call.command("start"),
        )
    last, opponent = place.table, place.opponent
    if call.channel and not same_channel(last.channel, call.channel):
        raise GameError("Your last game was not here. Ask where it was played, or in private.")
    _require_allowed(call, last.channel)
    if not opponent.level:
        if opponent.nick == phrases.ERASED:
            raise GameError(
                "Your opponent has asked to be forgotten. Type {start} for a new game.",
                start=call.command("start"),
            )
        if not opponent.followed:
            raise GameError("{nick} is not in the channel.", nick=opponent.nick)
        _require_free(call, Who(opponent.nick, opponent.person.mask, opponent.person.account))
    goes_first = (place.at == 1) != call.service.game.seats_by_lot
    _set_table(call, last.channel, last.settings, opponent.for_another_table(), goes_first)


def stop(call: Call) -> list[str] | None:
    """[<channel>] [<table>]

    Ends a game with no result, or closes an open table. For channel ops; the number is needed only
    if the channel has several tables.
    """
    channel, words = call.channel_and_words("stop #channel [table]")
    call.require_op(channel)
    tables = call.runner.lobby.live_in(channel)
    if not tables:
        raise GameError("There is no table in {channel}.", channel=channel)
    table = tables[0] if len(tables) == 1 and not words else named_table(call, tables, words)
    why = _("{op} stops table {number}.").format(op=call.who.nick, number=table.number)
    call.runner.apply(table, events.Ended(Outcome(None, STOPPED), why))
    is_told = call.channel and same_channel(table.channel, call.channel)
    return None if is_told else [_("Table {number} is stopped.").format(number=table.number)]


def _set_table(
    call: Call,
    channel: str | None,
    settings: Settings,
    opponent: Seat | None,
    opponent_first: bool | None = None,
) -> None:
    limit = call.option("max_tables" if channel else "max_private_games", channel)
    if len(call.runner.lobby.live_in(channel)) >= limit:
        raise GameError(
            "Every table is in use (the limit is {limit}). Try again when a game has ended.",
            limit=limit,
        )
    host = _new_seat(call, channel)
    table = Table(
        call.network.name,
        channel,
        call.runner.lobby.free_number(channel),
        Terms(**{term.name: call.option(term.name, channel) for term in fields(Terms)}),
        settings,
        seats=(host, opponent) if opponent else (host,),
        guest_first=opponent_first,
    )
    call.runner.apply(table, events.Opened())


def _new_seat(call: Call, channel: str | None) -> Seat:
    who, network = call.who, call.network
    is_member = bool(channel and network.members.get(who.nick, channel))
    if channel and not network.is_in(channel):
        raise GameError("I am not in that game's channel.")
    if channel and not (is_member or call.channel):
        raise GameError("Join that game's channel first.")
    person = network.person(who)
    games = call.runner.storage.history.games_played(network.name, person.key or "")
    seat = Seat(who.nick, person, followed=is_member, heard_at=call.runner.alarms.now())
    return replace(seat, is_learning=games < _LEARNING_GAMES)


def _sit_down(call: Call, table: Table) -> None:
    _require_allowed(call, table.channel)
    call.runner.apply(table, events.Joined(_new_seat(call, table.channel)))


def _seat_computer(call: Call, computer: Seat, words: list[str]) -> None:
    place = call.place()
    if place and not place.table.is_open:
        _require_unseated(call)
    if place is None or words not in ([], [str(place.table.number)]):
        raise GameError(
            "The computer can sit only at your own table. {start} opens one with it.",
            start=call.command("start cpu"),
        )
    _require_open(place.table, [place.table])
    _require_allowed(call, place.table.channel)
    call.runner.apply(place.table, events.Joined(computer))


def _decline(call: Call) -> None:
    tables = call.runner.lobby.invitations(call.who)
    if not tables:
        raise call.not_seated()
    here = [table for table in tables if call.channel and same_channel(table.channel, call.channel)]
    for table in here or tables:
        why = _("{nick} declines to play {host}.").format(nick=call.who.nick, host=table.names[0])
        call.runner.apply(table, events.Ended(Outcome(None, STOPPED), why))


def _take_computer(
    call: Call, words: list[str], channel: str | None
) -> tuple[Seat | None, list[str]]:
    """The computer, if the words ask for it, and the words left.

    The bot's own nick asks for it too, and so does a level that is nobody's nick.
    """
    game, network = call.service.game, call.network
    rest = [word for word in words if word.lower() != COMPUTER and not network.is_me(word)]
    levels = [word.lower() for word in rest if word.lower() in game.levels]
    is_nick = bool(levels and call.channel and network.members.get(levels[0], call.channel))
    if not game.levels or (len(rest) == len(words) and (is_nick or not levels)):
        return None, words
    if len(levels) > 1:
        raise GameError("Name one level: {levels}.", levels=", ".join(game.levels))
    computer = Seat.computer(levels[0] if levels else call.option("cpu_level", channel))
    return computer, [word for word in rest if word.lower() not in game.levels]


def _challenged(call: Call, word: str) -> Seat:
    member = call.network.members.get(word, call.channel) if call.channel else None
    if member is None:
        raise GameError("{why}", why=_unknown_word(call, word))
    who = member.who
    if call.network.same(who.nick, call.who.nick):
        raise GameError(
            "You cannot challenge yourself. {start} plays the computer.",
            start=call.command("start cpu"),
        )
    _require_free(call, who)
    return Seat(who.nick, Person(mask=who.mask), followed=True)


def _unknown_word(call: Call, word: str) -> str:
    levels = ", ".join(call.service.game.levels)
    opponents = _("You can name a nick in the channel.")
    if levels:
        opponents = _("You can name a nick in the channel, or cpu ({levels}).")
    return sentences(
        _("I do not know {word}.").format(word=quoted(word)),
        opponents.format(levels=levels),
        call.service.wording.start_choices(),
    )


def named_table(call: Call, tables: list[Table], words: list[str]) -> Table:
    """By its number, or by the nick of somebody at it."""
    word = " ".join(words)
    for table in tables:
        nicks = (seat.nick for seat in table.people)
        if read_number(word) == table.number or any(call.network.same(word, n) for n in nicks):
            return table
    if not tables:
        raise GameError("There is no table here. {start} opens one.", start=call.command("start"))
    numbers = ", ".join(str(table.number) for table in tables[:20])
    raise GameError("Name one of the tables: {numbers}.", numbers=numbers)


def _is_open_to(table: Table, invitations: list[Table]) -> bool:
    is_waiting = table.is_open and not (table.is_paused or table.seats[0].is_away)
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
    if call.place():
        raise GameError(
            "You are at a table already. {status} shows it, and {leave} leaves it.",
            status=call.command("status"),
            leave=call.command("leave"),
        )


def _require_free(call: Call, who: Who) -> None:
    places = call.runner.lobby.players.find(who)
    if places and _is_open_to(places[0].table, call.runner.lobby.invitations(call.who)):
        raise GameError(
            "{nick} has opened a table already. Type {join} in its channel.",
            nick=who.nick,
            join=call.command(f"join {places[0].table.number}"),
        )
    if places:
        raise GameError("{nick} is at another table. Try again after that game.", nick=who.nick)


def _require_allowed(call: Call, channel: str | None) -> None:
    plugin = call.service.options.plugin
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
            command=call.runner.context.scene_in(channel).command("setoption allow_game true"),
        )
    if channel:
        _require_audible(call, channel)


def _require_audible(call: Call, channel: str) -> None:
    if call.channel and call.replies.target != call.channel:
        raise GameError("A game is for the whole channel. Say that in {channel}.", channel=channel)
    if not call.runner.context.can_speak(channel):
        raise GameError("I cannot speak in that channel, so no game can start there.")
    if call.channel is None:
        # What an op has disabled in the channel cannot be had in private.
        for name in ("start", call.name):
            call.service.permissions.check(
                call.hostmask, channel, call.service.command_prefix + name
            )
