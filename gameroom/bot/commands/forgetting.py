"""Removing a person's name and rating."""

from __future__ import annotations

from collections.abc import Collection

from ...rules.errors import GameError
from ...rules.outcome import STOPPED, Outcome
from ...sessions import events
from ...sessions.party.machine import Removed
from ...sessions.players.presence import Who
from ...sessions.table.table import Table
from ...sessions.tournament.events import Left
from ...sessions.tournament.tournament import Entry
from ..limnoria.i18n import _
from ..runtime.room import seated_keys
from .call import Call
from .ratings_text import Lookup
from .records import in_other_games, look_up, standings_for


def forget(call: Call) -> list[str]:
    """[<nick>]

    Removes your name and rating for good; your opponents keep their results. The bot's owner can
    name somebody else, by nick or as account:<name>, user:<name> or nick:<name>.
    """
    if len(call.words) > 1 or len(call.names) < len(call.words):
        raise GameError("Name one player, or nobody for yourself.")
    name = call.names[0] if call.words else call.who.nick
    is_self = call.network.same(name, call.who.nick)
    if not (is_self or call.is_owner):
        raise GameError(
            "Only the bot's owner can have somebody else forgotten. {forget} alone forgets you.",
            forget=call.command("forget"),
        )
    person = look_up(call, name)
    if is_self:
        _require_idle(call, person.keys)
    _end_everything(call, person.keys, is_self)
    _leave_parties(call, person, is_self)
    others = in_other_games(call, "forget" if is_self else f"forget {name}")
    title, seated = call.plugin.title, seated_keys(call.plugin)
    return standings_for(call).forget(call.network.name, person, title, others, seated)


def _tables(call: Call, keys: Collection[str], is_self: bool) -> list[Table]:
    """List the tables that hold the name, also under a key that the caller had before."""
    own = [place.table for place in call.room.lobby.past_players.find(call.who) if is_self]
    own += call.room.lobby.invitations(call.who) if is_self else []
    return [
        table
        for table in call.room.lobby
        if table in own or any(seat.person.key in keys for seat in table.seats)
    ]


def _entries(call: Call, keys: Collection[str]) -> list[Entry]:
    return [
        Entry(tournament, at)
        for tournament in call.room.lobby.tournaments.values()
        for at, seat in enumerate(tournament.seats)
        if seat.person.key in keys
    ]


def _require_idle(call: Call, keys: Collection[str]) -> None:
    seats = (seat for table in call.room.lobby if table.is_live for seat in table.people)
    if call.place() or any(seat.person.key in keys for seat in seats):
        raise GameError(
            "That record has an unfinished game, so nothing is forgotten yet. {status} shows your"
            " games, and {leave} ends one.",
            status=call.command("status"),
            leave=call.command("leave"),
        )
    if any(entry.tournament.is_live for entry in _entries(call, keys)):
        raise GameError(
            "That record is in a tournament, so nothing is forgotten yet. Type {leave}; if you"
            " opened it or have played in it, ask again when it is over.",
            leave=call.command("tournament leave"),
        )


def _end_everything(call: Call, keys: Collection[str], is_self: bool) -> None:
    """End what the person plays in, and drop the finished tables that still hold their name."""
    room = call.room
    for entry in _entries(call, keys):
        event = Left(entry.at, is_forgotten=True) if entry.tournament.is_live else None
        room.apply(entry.tournament, event or events.Abandoned())
    why = _("A player is being forgotten.")
    for table in _tables(call, keys, is_self):
        if table.is_live:
            room.apply(table, events.Ended(Outcome(None, STOPPED), why))
    own = {place.seat.person.key for place in room.lobby.past_players.find(call.who) if is_self}
    for table in _tables(call, keys, is_self):
        others = (at for at, seat in enumerate(table.seats) if seat.person.key not in {*keys, *own})
        room.apply(table, events.Forgotten(next(others, None)))


def _leave_parties(call: Call, person: Lookup, is_self: bool) -> None:
    def is_meant(who: Who) -> bool:
        is_named = any(
            call.network.same(person.name, name or "") for name in (who.nick, who.account)
        )
        return who.may_be(call.who) if is_self else is_named

    for party in list(call.room.lobby.parties.values()):
        for who in filter(None, (party.opener, *(player.who for player in party.people))):
            if is_meant(who):
                call.room.apply(party, Removed(who))
