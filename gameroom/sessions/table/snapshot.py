"""A table as the JSON that the journal keeps. A change to it needs a migration in the store.

Only a slow table keeps its clock. The others start anew when play resumes.
"""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from ...rules.errors import BadRecord
from ...rules.outcome import Outcome
from ..game import AnyGame, Dormant, News
from ..options import TableOptions
from ..players.people import Person, Seat
from ..players.presence import Presence, Who
from .table import Daily, Phase, Series, Table, Turn

TEXT = (str,)
OPTIONAL_TEXT = (str, type(None))
_WHO = {"nick": TEXT, "mask": TEXT, "account": OPTIONAL_TEXT}
_PERSON = {"key": OPTIONAL_TEXT, "name": TEXT, "is_bot_user": (bool,), "host_hash": OPTIONAL_TEXT}
_PRESENCE = {"own_nick": OPTIONAL_TEXT}
_SEAT = {
    "level": OPTIONAL_TEXT,
    "games_to_learn": (int,),
    "knows_rules": (bool,),
    "has_moved": (bool,),
}
OPTIONS = {
    "move_timeout": (int,),
    "join_timeout": (int,),
    "grace": (int,),
    "color": (bool,),
    "commentary": TEXT,
    "best_of": (int,),
    "slow": (bool,),
    "unrated": (bool,),
}
_DAILY = {"day": (int,), "channel": OPTIONAL_TEXT, "seed": TEXT}
_OUTCOME = {"winner": (int, type(None)), "reason": TEXT}
_TABLE = {
    "network": TEXT,
    "channel": OPTIONAL_TEXT,
    "number": (int,),
    "settings": (dict,),
    "guest_first": (bool, type(None)),
    "unlisted": (bool,),
    "last_line": OPTIONAL_TEXT,
    "tournament": OPTIONAL_TEXT,
    "climbs": (bool,),
    "is_rated": (bool,),
    "game_id": (int,),
    "moves_made": (int,),
    "active_at": (int, float),
    "is_parked": (bool,),
}
_CLOCK = {"used": (int, float), "running_since": (int, float, type(None)), "warned": (bool,)}
_of_table = attrgetter(*_TABLE, "phase", "options", "series", "outcome", "daily")
_of_seat = attrgetter(*_SEAT, "who", "person", "needs_login")


def dump(table: Table, game: AnyGame) -> dict[str, Any]:
    if isinstance(table.state, Dormant):
        return {**_without_state(table), "state": table.state.saved}
    state = None if table.state is None else game.save(table.state)
    return {**_without_state(table), "state": state}


def differ(before: Table, after: Table) -> bool:
    """Whether the journal needs a write. It follows every event, so it builds no JSON."""
    if before.state is not after.state or _of_table(before) != _of_table(after):
        return True
    if list(map(_of_seat, before.seats)) != list(map(_of_seat, after.seats)):
        return True
    return _write_waiting(before) != _write_waiting(after)


def _without_state(table: Table) -> dict[str, Any]:
    return {
        **write(table, _TABLE),
        "terms": write(table.options, OPTIONS),
        "seats": [write_seat(seat) for seat in table.seats if seat is not table.guest],
        "guest": table.guest and write_seat(table.guest),
        "outcome": table.outcome and write(table.outcome, _OUTCOME),
        "daily": table.daily and write(table.daily, _DAILY),
        "series": [*table.series.wins, table.series.played],
        "waiting": _write_waiting(table),
    }


def _write_waiting(table: Table) -> dict[str, Any] | None:
    """Describe the clock, and what the players have yet to hear, where those are kept."""
    if not (table.is_slow or table.outcome):
        return None
    return {
        **write(table.turn, _CLOCK),
        "awaited": [table.index(seat) for seat in table.awaited],
        "told": [seat.knows_turn and not seat.is_unheard for seat in table.seats],
        "news": [[news.text for news in seat.news] for seat in table.seats],
    }


def _read_waiting(table: Table, data: dict[str, Any]) -> None:
    table.turn = Turn(**read(data, _CLOCK))
    for seat, told, texts in zip(table.seats, data["told"], data["news"]):
        seat.knows_turn, seat.news = bool(told), tuple(News((), str(text)) for text in texts)


def load(table_id: str, data: dict[str, Any], game: AnyGame) -> Table:
    """Read a table. Damaged data raises here, and not in the middle of play, except in a slow
    game's moves: replaying thousands of games would hold up the start."""
    outcome = Outcome(**read(data["outcome"], _OUTCOME)) if data["outcome"] else None
    first_wins, second_wins, played = map(int, data["series"])
    table = Table(
        **read(data, _TABLE),
        id=table_id,
        options=TableOptions(**read(data["terms"], OPTIONS)),
        seats=tuple(map(read_seat, filter(None, (*data["seats"], data["guest"])))),
        series=Series((first_wins, second_wins), played),
        daily=Daily(**read(data["daily"], _DAILY)) if data["daily"] else None,
        outcome=outcome,
    )
    if data["state"] is None:
        table.phase = Phase.OPEN if len(data["seats"]) == 1 else Phase.READY
    elif table.is_slow:
        awaited = tuple(map((0, 1).index, data["waiting"]["awaited"]))
        table.state = Dormant(data["state"], awaited, game.restore)
    else:
        table.state = game.restore(data["state"])
        if table.position.outcome and not outcome:
            raise BadRecord("The game is over, but has no result.")
    if table.state or outcome:
        table.phase = Phase.OVER if outcome else Phase.PLAYING
    if data["waiting"]:
        _read_waiting(table, data["waiting"])
    if (
        len(data["seats"]) != (2 if table.state or table.phase is Phase.READY else 1)
        or not table.people
    ):
        raise BadRecord("The table has the wrong number of players.")
    if table.computer and table.computer.level not in game.levels:
        raise BadRecord("The computer's level is unknown.")
    return table


def write_seat(seat: Seat) -> dict[str, Any]:
    fields = {**write(seat, _SEAT), **write(seat.person, _PERSON), **write(seat.who, _WHO)}
    others = {"own_nick": seat.presence.own_nick, "tips_given": list(seat.tips_given)}
    return {**fields, **others, "is_lasting": seat.needs_login}


def read_seat(data: dict[str, Any]) -> Seat:
    return Seat(
        Presence(Who(**read(data, _WHO)), was_seen=False, **read(data, _PRESENCE)),
        Person(**read(data, _PERSON)),
        needs_login=bool(data["is_lasting"]),
        tips_given=tuple(data["tips_given"]),
        **read(data, _SEAT),
    )


def write(value: object, fields: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in fields}


def read(data: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    for name, types in fields.items():
        if not isinstance(data[name], types):
            raise BadRecord('"{key}" has the wrong type.', key=name)
    return {name: data[name] for name in fields}
