"""The command for the daily deal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...rules.errors import GameError
from ...sessions.events import Opened
from ...sessions.players.people import Seat
from ...sessions.table.table import Daily, Table
from ...store.dailies import DailyResult
from ...text import listed, sentences, unhighlighted
from ..limnoria.i18n import _
from ..runtime.daily import today
from .call import Call
from .opening import channel_for_query, new_seat, options_for, require_allowed, require_unseated

_SHOWN = 10


def daily(call: Call) -> list[str] | None:
    """[board]

    Starts your one try at today's deal, which is the same for everybody, against the computer and
    in private. After that, or with board, shows today's results and yesterday's winner.
    """
    if [word.lower() for word in call.names] not in ([], ["board"]):
        raise GameError("Put nothing after {daily}, or board.", daily=call.command("daily"))
    day, dailies, who = today(), call.storage.dailies, call.who
    if call.names or call.is_relayed:
        return [_board(call, day, None)]
    if (place := call.place()) and place.table.daily:
        raise GameError(
            "Your try is under way, in private. {hand} shows your hand.", hand=call.command("hand")
        )
    key, nick_key = call.identities.keys(who)[0], call.identities.key("nick", who.nick)
    if not call.storage.history.find(call.network.name, [key]):
        # Sitting down would inherit that record.
        key = nick_key if dailies.has_tried(call.network.name, day, nick_key, ()) else key
    # Like `Who.may_be`: a user@host is one person, unless it has two accounts.
    host, bare_host = f"host {who.mask}", f"bare host {who.mask}"
    if dailies.has_tried(call.network.name, day, key, (key, bare_host if who.account else host)):
        return [_board(call, day, key)]
    _start(call, day, (key, host) if who.account else (key, host, bare_host))
    return None


def _start(call: Call, day: int, marks: Sequence[str]) -> None:
    channel = call.channel or channel_for_query(call)
    require_allowed(call, channel)
    require_unseated(call)
    game, network, dailies = call.game, call.network.name, call.storage.dailies
    settings = game.read_settings([], lambda name: call.plugin.options.by_channel[name].default)[0]
    table = Table(
        *(network, None, call.lobby.free_number(None)),
        *(replace(options_for(call, channel), unrated=True), settings),
        seats=(new_seat(call, channel), Seat.computer(game.levels[len(game.levels) // 2])),
        daily=Daily(day, channel, dailies.seed(network, day)),
        unlisted=call.network.is_secret(channel),
    )
    call.room.apply(table, Opened())
    # If this fails, the game's own row still uses the try up.
    with call.storage.if_possible():
        dailies.note_try(network, day, marks)


def _board(call: Call, day: int, key: str | None) -> str:
    """Word the day's best results and the record's own, which tell nothing of the deal."""
    dailies, network = call.storage.dailies, call.network.name
    board = dailies.board(network, day)
    shown = [each for at, each in enumerate(board) if at < _SHOWN or each.key == key]
    winners = [each for each in dailies.board(network, day - 1) if each.place == 1][:_SHOWN]
    text = _("Today's deal: {board}.") if board else _("Nobody has played today's deal out yet.")
    return sentences(
        text.format(board=", ".join(f"{each.place}. {_entry(each)}" for each in shown)),
        _("Best yesterday: {names}.").format(names=listed(list(map(_entry, winners))))
        if winners
        else None,
        _("Your next try comes at midnight, UTC.") if key else None,
    )


def _entry(result: DailyResult) -> str:
    return f"{unhighlighted(result.name)} {result.margin:+}"
