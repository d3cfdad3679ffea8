"""A table as the JSON that the journal keeps. Add keys to it; never change one.

Only a slow table keeps its clock. The others start anew when play resumes.
"""

from __future__ import annotations

from typing import Any

from ..rules.errors import BadRecord
from ..rules.outcome import Outcome
from .game import AnyGame, Dormant, News
from .people import Person, Seat
from .table import FULL, Phase, Series, Table, Terms, Turn

TEXT = (str,)
OPTIONAL_TEXT = (str, type(None))
_PERSON = {"mask": TEXT, "account": OPTIONAL_TEXT, "key": OPTIONAL_TEXT, "is_bot_user": (bool,)}
_SEAT = {"nick": TEXT, "level": OPTIONAL_TEXT, "games_to_learn": (int,), "is_lasting": (bool,)}
TERMS = {
    "move_timeout": (int,),
    "join_timeout": (int,),
    "grace": (int,),
    "color": (bool,),
    "commentary": TEXT,
    "best_of": (int,),
    "slow": (bool,),
    "unrated": (bool,),
}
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
}
_CLOCK = {"used": (int, float), "running_since": (int, float, type(None)), "warned": (bool,)}
# The keys that 1.0.0 did not write.
_DEFAULTS = {
    **dict.fromkeys(("is_bot_user", "is_lasting", "slow", "unrated", "climbs"), False),
    "games_to_learn": 0,
    "commentary": FULL,
    "best_of": 1,
    "tournament": None,
    "is_rated": True,
}


def dump(table: Table, game: AnyGame) -> dict[str, Any]:
    if isinstance(table.state, Dormant):
        return {**_without_state(table), "state": table.state.saved}
    state = None if table.state is None else game.save(table.state)
    return {**_without_state(table), "state": state}


def differ(before: Table, after: Table) -> bool:
    return before.state is not after.state or _without_state(before) != _without_state(after)


def _without_state(table: Table) -> dict[str, Any]:
    return {
        **write(table, _TABLE),
        "terms": write(table.terms, TERMS),
        "seats": [write_seat(seat) for seat in table.seats if seat is not table.guest],
        "guest": table.guest and write_seat(table.guest),
        "outcome": table.outcome and write(table.outcome, _OUTCOME),
        "series": [*table.series.wins, table.series.played],
        "waiting": _write_waiting(table) if table.is_slow else None,
    }


def _write_waiting(table: Table) -> dict[str, Any]:
    return {
        **write(table.turn, _CLOCK),
        "awaited": [table.index(seat) for seat in table.awaited],
        "told": [seat.told for seat in table.seats],
        "news": [[news.text for news in seat.news] for seat in table.seats],
    }


def _read_waiting(table: Table, data: dict[str, Any]) -> None:
    table.turn = Turn(**read(data, _CLOCK))
    for seat, told, texts in zip(table.seats, data["told"], data["news"]):
        seat.told, seat.news = bool(told), tuple(News((), str(text)) for text in texts)


def load(table_id: str, data: dict[str, Any], game: AnyGame) -> Table:
    """Damaged data raises here, and not in the middle of play. A slow game's moves are the
    exception: replaying thousands of games would hold up the start."""
    outcome = Outcome(**read(data["outcome"], _OUTCOME)) if data["outcome"] else None
    first_wins, second_wins, played = map(int, data.get("series", (0, 0, 0)))
    table = Table(
        **read(data, _TABLE),
        id=table_id,
        terms=Terms(**read(data["terms"], TERMS)),
        seats=tuple(map(read_seat, filter(None, (*data["seats"], data["guest"])))),
        series=Series((first_wins, second_wins), played),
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
    if table.state:
        table.phase = Phase.OVER if outcome else Phase.PLAYING
    if table.is_slow:
        _read_waiting(table, data["waiting"])
    if len(data["seats"]) != (1 if table.is_open else 2) or not table.people:
        raise BadRecord("The table has the wrong number of players.")
    if table.computer and table.computer.level not in game.levels:
        raise BadRecord("The computer's level is unknown.")
    return table


def write_seat(seat: Seat) -> dict[str, Any]:
    return {**write(seat, _SEAT), **write(seat.person, _PERSON)}


def read_seat(data: dict[str, Any]) -> Seat:
    return Seat(**read(data, _SEAT), person=Person(**read(data, _PERSON)))


def write(value: object, fields: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in fields}


def read(data: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    data = {**_DEFAULTS, **data}
    for name, types in fields.items():
        if not isinstance(data[name], types):
            raise BadRecord('"{key}" has the wrong type.', key=name)
    return {name: data[name] for name in fields}
