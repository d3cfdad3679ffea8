"""Removing a person's name and rating."""

from __future__ import annotations

from collections.abc import Collection

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...sessions.session import SeatRef
from ...sessions.table.table import Table
from ...store.backups import KEPT_DAYS
from ...text import duration, listed, sentences
from ..runtime.room import seated_keys
from . import stopping
from .call import Call
from .lookup import look_up


def forget(call: Call) -> list[str]:
    """[<nick>]

    Removes your name and rating for good; your opponents keep their results. The bot's owner can
    name somebody else, by nick or as account:<name>, user:<name> or nick:<name>.
    """
    if len(call.words) > 1 or len(call.names) < len(call.words):
        raise GameError("Name one player, or nobody for yourself.")
    typed = call.names[0] if call.words else call.who.nick
    is_self = call.network.same(typed, call.who.nick)
    if not (is_self or call.is_owner):
        raise GameError(
            "Only the bot's owner can have somebody else forgotten. {forget} alone forgets you.",
            forget=call.command("forget"),
        )
    person, network, history = look_up(call, typed), call.network.name, call.storage.history
    unproven = [key for key, is_own in call.records().items() if not (is_own or call.is_owner)]
    keys = [key for key in person.keys if key not in unproven]
    if is_self:
        _require_idle(call, keys)
    names = [record.name for record in history.find_all(network, keys)]
    notes = sentences(
        _ask_the_owner([record.name for record in history.find_all(network, unproven)]),
        _other_games(call, "forget" if is_self else f"forget {typed}"),
    )
    had_seat = bool(_seats(call, keys, is_self)) and not unproven
    # A game that this ends becomes a finished table, which still holds the name.
    while (names or had_seat) and (refs := _seats(call, keys, is_self)):
        stopping.remove(call, [min(refs, key=lambda ref: isinstance(ref.session, Table))])
    with call.storage.transaction():
        is_found = history.forget(network, keys, seated_keys(call.plugin)) or had_seat
        is_found |= call.is_owner and history.forget_former_name(network, person.name)
    if not is_found:
        nothing = _(
            "Nothing is stored for {name} in {title}. Games played under an account or as a"
            " registered user are found only while logged in."
        ).format(name=person.name, title=call.plugin.title)
        raise GameError("{why}", why=sentences(None if unproven else nothing, notes))
    done = _(
        "The name and rating of {name} are forgotten in {title}. The games stay, without the name."
        " The bot's backups keep it for about {time} more."
    )
    name, time = listed(list(dict.fromkeys(names))) or person.name, duration(KEPT_DAYS * 86400)
    return [sentences(done.format(name=name, title=call.plugin.title, time=time), notes)]


def _ask_the_owner(names: list[str]) -> str | None:
    text = _(
        "I cannot tell that the record of {name} was begun from your user@host, so it stays. If it"
        " is yours, ask the bot's owner."
    )
    return text.format(name=listed(names)) if names else None


def _other_games(call: Call, command: str) -> str | None:
    commands = call.in_other_games(command)
    text = ngettext(
        "The other game has its own records: use {commands} for those.",
        "The other games have their own records: use {commands} for those.",
        len(commands),
    )
    return text.format(commands=listed(commands)) if commands else None


def _seats(call: Call, keys: Collection[str], is_self: bool) -> list[SeatRef]:
    """List the seats that stand under these keys, and any others of the caller's own."""
    own = [ref.seat for ref in call.room.lobby.find(call.who)] if is_self else []
    return [
        SeatRef(session, at)
        for session in call.room.lobby.sessions.values()
        for at, seat in enumerate(session.seats)
        if seat.person.key in keys or seat in own
    ]


def _require_idle(call: Call, keys: Collection[str]) -> None:
    """Refuse while forgetting would undo a loss. A challenge that was never accepted is none."""
    for session, at in _seats(call, keys, is_self=True):
        if not session.is_live:
            continue
        if not isinstance(session, Table):
            raise GameError(
                "You are in a tournament or a party, so nothing is forgotten yet. Ask again when"
                " it is over."
            )
        if session.seats[at] is not session.guest:
            raise GameError(
                "That record has an unfinished game, so nothing is forgotten yet. {status} shows"
                " your games, and {leave} ends one.",
                status=call.command("status"),
                leave=call.command("leave"),
            )
