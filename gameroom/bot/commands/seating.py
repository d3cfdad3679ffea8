"""Sitting down at a table, and getting up."""

from __future__ import annotations

from ...rules.errors import GameError
from ...rules.outcome import RESIGNED, STOPPED, Outcome
from ...sessions import events
from ...sessions.players.names import same_channel
from ...sessions.table.table import Table
from ...text import bare_name
from ..limnoria.i18n import _
from . import choosing, opening
from .call import Call
from .start_words import take_computer, without_fillers


def join(call: Call) -> None:
    """[<table>]

    Takes the free seat at an open table; the number is needed only if several are open to you.
    """
    lobby, words = call.room.lobby, without_fillers(call, call.channel)
    invitations = lobby.invitations(call.who)
    if call.channel is None and not invitations:
        opening.require_unseated(call)
        raise GameError("Type {join} in the table's channel.", join=call.command("join"))
    tables = lobby.on_show_in(call.channel) if call.channel else invitations
    if words:
        opening.sit_down(call, choosing.named_table(call, tables, words), invitations)
        return
    own = [place.table for place in call.slow_places()]
    tables = [each for each in tables if opening.is_open_to(each, invitations) and each not in own]
    if call.place():
        tables = [table for table in tables if table.is_slow]
    # A slow table may stand open for days, and must not get in the way of a live one.
    tables = [each for each in tables if each in invitations or not each.is_slow] or tables
    if not tables:
        opening.require_unseated(call)
        raise GameError(
            "No table is open to you. Type {start} to open one.", start=call.command("start")
        )
    if len(tables) > 1:
        raise GameError(
            "Several tables are open to you: {tables}. Name one, as in {example}",
            tables=", ".join(f"{table.number} ({table.seats[0].nick})" for table in tables[:10]),
            example=call.command(f"join {tables[0].number}"),
        )
    opening.sit_down(call, tables[0], invitations)


def join_with_computer(call: Call) -> None:
    """[<table>] [cpu [<level>]]

    Takes the free seat at an open table; the number is needed only if several are open to you.
    With cpu, seats the computer at your own table.
    """
    words = without_fillers(call, call.channel)
    wants_computer, level, words = take_computer(call, words, call.channel)
    if not wants_computer:
        join(call)
        return
    place = call.place()
    if place and not place.table.is_open:
        opening.require_unseated(call)
    if place is None or words not in ([], [str(place.table.number)]):
        raise GameError(
            "The computer can sit only at your own table. {start} opens one with it.",
            start=call.command("start cpu"),
        )
    table = place.table
    opening.require_open(table, [table])
    opening.require_allowed(call, table.channel)
    computer, climbs = opening.computer_for(call, place.seat, level, table.channel)
    call.room.apply(table, events.Joined(computer, climbs))


def leave(call: Call) -> None:
    """[<opponent>]

    Resigns your game, closes your open table, or declines a challenge. Name the opponent to choose
    among slow games.
    """
    place, rest = choosing.named_game(call, call.words)
    invitations = call.lobby.invitations(call.who)
    if call.words:
        is_slow = len(call.words) > 1 and call.words[0].lower() == choosing.SLOW
        host = bare_name(call.words[is_slow])
        invitations = [
            table
            for table in invitations
            if call.network.same(table.names[0], host) and (table.is_slow or not is_slow)
        ]
        if invitations and (place is None or place.table.is_slow):
            place, rest = None, call.words[1 + is_slow :]
    if rest:
        raise GameError(
            "To leave, type {leave} with nothing after it, or only your opponent's nick.",
            leave=call.command("leave"),
        )
    if not call.words:
        place = call.place() if invitations else choosing.usual_game(call)
        if place and place.table.is_slow and not place.table.is_open:
            # It may have been meant for a table or a challenge that has just gone.
            raise choosing.which_game(call, [place])
    if place is None:
        _decline(call, invitations)
        return
    if place.table.tournament and not place.table.is_playing:
        raise GameError(
            "Your next game has not begun, so there is nothing to resign. {leave} takes you out of"
            " the tournament.",
            leave=call.command("tournament leave"),
        )
    why = _("{nick} gets up.") if place.table.is_open else _("{nick} resigns.")
    outcome = Outcome(1 - place.at, RESIGNED)
    call.room.apply(place.table, events.Ended(outcome, why.format(nick=place.seat.nick)))


def _decline(call: Call, tables: list[Table]) -> None:
    if not tables:
        raise call.not_seated()
    here = [table for table in tables if call.channel and same_channel(table.channel, call.channel)]
    tables = here or tables
    # A slow challenge has waited for days, so it is never declined along with another.
    live = [table for table in tables if not table.is_slow]
    if len(tables) > 1 and not live:
        commands = ", ".join(call.command(f"leave {table.names[0]}") for table in tables[:10])
        raise GameError("Name the challenge that you decline: {commands}", commands=commands)
    for table in live or tables:
        why = _("{nick} declines to play {host}.").format(nick=call.who.nick, host=table.names[0])
        call.room.apply(table, events.Ended(Outcome(None, STOPPED), why))
        call.room.declined.note(table.seats[0].who, table.seats[1].who)
