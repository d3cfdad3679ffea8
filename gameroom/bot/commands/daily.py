"""The command for the daily deal."""

from __future__ import annotations

from dataclasses import replace

from ...rules.errors import GameError
from ...sessions.events import Opened, TakenUp
from ...sessions.players.people import Seat
from ...sessions.table.table import Daily, Table
from ...store.dailies import DailyResult
from ...text import listed, sentences, unhighlighted
from ...web.layout import game_path
from ..limnoria.i18n import _
from ..runtime.daily import marks, today
from .call import Call
from .may_start import home_channel, options_for, require_allowed
from .own_seat import enrolling, new_seat, record_key
from .tables import require_unseated

_SHOWN = 10


def daily(call: Call) -> list[str] | None:
    """[board]

    Starts your one try at today's deal, which is the same for everybody, against the computer and
    in private. It counts from your first move. After that, or with board, shows today's results
    and yesterday's winner.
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
    for table, _at in call.lobby.parked_players.find(who)[:1]:
        require_unseated(call)
        call.room.make_way(who)
        call.room.apply(table, TakenUp())
        return None
    key = record_key(call)
    if dailies.has_tried(call.network.name, day, key, marks(who, key, to_look_up=True)):
        return [_board(call, day, key)]
    _start(call, day, key)
    return [_("Your try at today's deal begins, in private.")] if call.channel else None


def _start(call: Call, day: int, key: str) -> None:
    home, game, network = home_channel(call), call.game, call.network.name
    require_allowed(call, home)
    require_unseated(call)
    tries = (
        each.people[0] for each in call.lobby.live_in(None) if each.daily and each.daily.day == day
    )
    if any(seat.who.may_be(call.who) or seat.person.key == key for seat in tries):
        raise GameError("Your login or your user@host has a try under way, and gets only one.")
    settings = game.read_settings([], lambda name: call.plugin.options.by_channel[name].default)[0]
    call.room.make_way(call.who)
    table = Table(
        *(network, None, call.lobby.free_number(None)),
        *(replace(options_for(call, home), unrated=True), settings),
        seats=(new_seat(call), Seat.computer(game.levels[len(game.levels) // 2])),
        daily=Daily(day, call.channel, call.storage.dailies.seed(network, day)),
        unlisted=bool(home and call.network.is_secret(home)),
    )
    call.room.apply(table, Opened(), enrolling(call))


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
        _link(call, winners),
        _("Your next try comes at midnight, UTC.") if key else None,
    )


def _link(call: Call, winners: list[DailyResult]) -> str | None:
    """Link to the first of the winners' games that has a page."""
    for winner in winners:
        url = call.plugin.page_url(game_path(winner.game))
        if url and call.storage.history.public.game(winner.game):
            return _("The game of {name}: {url}").format(name=unhighlighted(winner.name), url=url)
    return None


def _entry(result: DailyResult) -> str:
    return f"{unhighlighted(result.name)} {result.margin:+}"
