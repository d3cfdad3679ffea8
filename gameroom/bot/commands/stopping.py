"""Stopping a table, a tournament or a party, and removing a person from them."""

from __future__ import annotations

from collections.abc import Iterable

from ...rules.errors import GameError
from ...sessions import events
from ...sessions.players.names import same_channel
from ...sessions.players.people import Person
from ...sessions.session import SeatRef, Session
from ...sessions.table.table import Table
from ..limnoria.i18n import _
from . import which_game
from .call import Call
from .may_start import require_unbanned


def stop(call: Call) -> list[str] | None:
    """[<channel>] [<table>|tournament|party]

    Ends a game with no result, closes an open table, or stops a tournament or a party. For channel
    ops; stopping your own game resigns it. Name what to stop if there is more than one thing, and
    always for a slow game. In private, the bot's owner can name the player of a private game.
    """
    session = _session_to_stop(call)
    stop_session(call, session)
    return None if call.channel and same_channel(session.channel, call.channel) else [_("Done.")]


def _session_to_stop(call: Call) -> Session:
    lobby = call.room.lobby
    names_channel = call.words and call.network.irc.isChannel(call.words[0])
    if not (call.channel or names_channel) and call.is_owner and lobby.live_in(None):
        return which_game.named_session(call, lobby.live_in(None), call.names)
    channel, words = call.channel_and_words("stop #channel [table]")
    groups = lobby.group_play_in(channel)
    if not any(_is_in_charge(call, each) for each in groups):
        call.require_op(channel)
    tables, slow = lobby.live_in(channel), lobby.slow_in(channel)
    if not (tables or groups or slow):
        raise GameError("There is no table in {channel}.", channel=channel)
    # While a tournament has a game under way, it is stopped only by name.
    plain = [*tables, *(it for it in groups if all(it.id != each.tournament for each in tables))]
    if len(plain) == 1 and not words:
        return plain[0]
    return which_game.named_session(call, [*tables, *groups, *slow], words)


def stop_session(call: Call, session: Session) -> None:
    require_charge(call, session)
    person = call.identities.person(call.who)
    call.room.apply(session, events.Stopped(person, call.seat_in(session)))
    with call.storage.if_possible():
        call.identities.keep(person)


def require_charge(call: Call, session: Session) -> None:
    """Raise GameError unless the caller is an op, or is in charge of the session."""
    if call.is_op(session.channel):
        return
    if _is_in_charge(call, session):
        require_unbanned(call, session.channel)
    elif session.in_charge is not None and (nick := session.seats[session.in_charge].nick):
        raise GameError("That is for {nick}, who opened it, or for an op.", nick=nick)
    else:
        call.require_op(session.channel or "")


def _is_in_charge(call: Call, session: Session) -> bool:
    return session.in_charge is not None and session.in_charge == call.seat_in(session)


def remove(call: Call, refs: Iterable[SeatRef], banned_by: Person | None = None) -> None:
    """Take a person out of these seats, because of a ban or else to be forgotten."""
    # Tables come last, or a tournament would pair the person again.
    for ref in sorted(refs, key=lambda ref: isinstance(ref.session, Table)):
        if ref.session.id in call.room.lobby.sessions:
            call.room.apply(ref.session, events.Removed(ref.at, banned_by))
