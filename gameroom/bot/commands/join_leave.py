"""The commands that join and leave whatever is on in a channel."""

from __future__ import annotations

from ...rules.errors import GameError
from ...sessions import events
from ...sessions.players.names import same_channel
from ...sessions.players.people import COMPUTER
from ...sessions.session import Session
from ...sessions.table.table import Table
from ...text import bare_name
from ..limnoria.i18n import _
from . import start_rematch, tables, which_game
from .call import Call
from .may_start import require_allowed
from .session_kinds import kind_of, own_groups
from .start_words import take_computer, without_fillers


def join(call: Call) -> list[str] | None:
    """[<table>|tournament|party]

    Joins whatever is open to you: a table, the tournament or the party. Name one if there are
    several.
    """
    lobby, words = call.lobby, without_fillers(call, call.channel)
    invitations = lobby.invitations(call.who)
    if call.channel is None and not invitations:
        tables.require_unseated(call)
        raise GameError(
            "Type {join} in the channel where you want to play.", join=call.command("join")
        )
    sessions: list[Session] = [*invitations]
    if call.channel:
        sessions = [*lobby.on_show_in(call.channel), *lobby.group_play_in(call.channel)]
    chosen = which_game.named_session(call, sessions, words) if words else _open_one(call, sessions)
    return kind_of(chosen).join(call, chosen)


def _open_one(call: Call, sessions: list[Session]) -> Session:
    """Return the one session that a plain join can mean."""
    choices = [each for each in sessions if kind_of(each).can_join(call, each)]
    if call.room.is_busy(call.who):
        choices = [each for each in choices if each.options.slow or not isinstance(each, Table)]
    # A slow table may stand open for days, and must not get in the way of a live one.
    choices = [each for each in choices if len(each.seats) > 1 or not each.options.slow] or choices
    if not choices:
        tables.require_unseated(call)
    # Whoever is in the tournament or the party already is told so.
    choices = choices or [each for each in sessions if not isinstance(each, Table)][:1]
    if not choices:
        raise GameError(
            "No table is open to you. Type {start} to open one.", start=call.command("start")
        )
    if len(choices) > 1:
        commands = (
            call.command(f"join {each.name}")
            + (f" ({each.seats[0].nick})" * isinstance(each, Table))
            for each in choices[:10]
        )
        raise GameError(
            "Several are open to you. Name one: {commands}", commands=", ".join(commands)
        )
    return choices[0]


def join_with_computer(call: Call) -> list[str] | None:
    """[<table>|tournament|party] [cpu [<level>]]

    Joins whatever is open to you: a table, the tournament or the party. Name one if there are
    several. With cpu, seats the computer at your own table.
    """
    words = without_fillers(call, call.channel)
    wants_computer, level, words = take_computer(call, words, call.channel)
    if not wants_computer:
        return join(call)
    place = call.place()
    if place and not place.table.is_open:
        tables.require_unseated(call, wants_computer=True)
    if not (place and place.table.is_open) or words not in ([], [str(place.table.number)]):
        raise GameError(
            "The computer can sit only at your own table. {start} opens one with it.",
            start=call.command("start cpu"),
        )
    table = place.table
    tables.require_waiting(table)
    require_allowed(call, table.channel)
    computer, climbs = start_rematch.computer_for(call, level, table.channel, place.seat.person.key)
    call.room.apply(table, events.Joined(computer, climbs))
    return None


def leave(call: Call) -> list[str] | None:
    """[<opponent>|tournament|party]

    Resigns your game, closes your open table, or declines a challenge. Without a game, takes you
    out of the tournament or the party. Name the opponent to choose among slow games.
    """
    if group := _group_to_leave(call):
        call.room.apply(group, events.Left(call.seat_in(group) or 0))
        return None if same_channel(group.channel, call.channel) else [_("Done.")]
    if call.channel and call.lobby.party_in(call.channel) and not call.lobby.find(call.who):
        raise GameError("You have not picked in the party, so there is nothing to leave.")
    _leave_table(call)
    return None


def _group_to_leave(call: Call) -> Session | None:
    """Return the tournament or the party that the caller means to leave, if it is no table."""
    groups, place = own_groups(call), call.place()
    groups = [each for each in groups if same_channel(each.channel, call.channel)] or groups
    is_challenged = any(not table.is_slow for table in call.lobby.invitations(call.who))
    if call.words:
        groups = [each for each in groups if [each.name] == [word.lower() for word in call.names]]
    elif is_challenged or call.room.is_busy(call.who):
        return None
    names = [each.name for each in groups] + ([COMPUTER] if place and not call.words else [])
    if len(names) > 1:
        commands = ", ".join(call.command(f"leave {name}") for name in dict.fromkeys(names))
        raise GameError("Name what you leave, in its channel: {commands}", commands=commands)
    return next(iter(groups), None)


def _leave_table(call: Call) -> None:
    place, rest = which_game.named_game(call, call.words)
    invitations = call.lobby.invitations(call.who)
    if call.words:
        is_slow = len(call.words) > 1 and call.words[0].lower() == which_game.SLOW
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
            "You are in no such game. Type {leave} alone, or with only your opponent's nick.",
            leave=call.command("leave"),
        )
    if not call.words:
        # A challenge tells its guest to decline with leave, so that must not resign an idle game.
        live = call.place() if call.room.is_busy(call.who) else None
        place = live if invitations else which_game.usual_game(call)
        if place and place.table.is_slow and not place.table.is_open:
            # It may have been meant for a table or a challenge that has just gone.
            raise which_game.ask_which(call, [place])
    if place is None:
        _decline(call, invitations)
        return
    if place.table.tournament and not place.table.is_playing:
        # It may have been meant for the game that has just ended.
        raise GameError(
            "Your next game has not begun, so there is nothing to resign. {leave} takes you out of"
            " the tournament.",
            leave=call.command("leave tournament"),
        )
    call.room.apply(place.table, events.Left(place.at))


def _decline(call: Call, offers: list[Table]) -> None:
    if not offers:
        raise call.not_seated()
    offers = [table for table in offers if same_channel(table.channel, call.channel)] or offers
    # A slow challenge has waited for days, so it is never declined along with another.
    live = [table for table in offers if not table.is_slow]
    if len(offers) > 1 and not live:
        commands = ", ".join(call.command(f"leave {table.names[0]}") for table in offers[:10])
        raise GameError("Name the challenge that you decline: {commands}", commands=commands)
    for table in live or offers:
        call.room.apply(table, events.Left(1))
        call.room.declined.note(table.seats[0].who, table.seats[1].who)
