"""A table as the JSON that the journal keeps. Add keys to it; never change one.

Clocks are left out on purpose: they start anew when play resumes, so that the time the bot was
away counts against nobody.
"""

from __future__ import annotations

from typing import Any

from ..rules.errors import BadRecord
from ..rules.outcome import Outcome
from .game import AnyGame
from .people import Person, Seat
from .table import FULL, Phase, Table, Terms

_TEXT = (str,)
_OPTIONAL_TEXT = (str, type(None))
_PERSON = {"mask": _TEXT, "account": _OPTIONAL_TEXT, "key": _OPTIONAL_TEXT}
_SEAT = {"nick": _TEXT, "level": _OPTIONAL_TEXT, "is_learning": (bool,)}
_TERMS = {
    "move_timeout": (int,),
    "join_timeout": (int,),
    "grace": (int,),
    "color": (bool,),
    "commentary": _TEXT,
}
_OUTCOME = {"winner": (int, type(None)), "reason": _TEXT}
_TABLE = {
    "network": _TEXT,
    "channel": _OPTIONAL_TEXT,
    "number": (int,),
    "settings": (dict,),
    "guest_first": (bool, type(None)),
    "unlisted": (bool,),
    "last_line": _OPTIONAL_TEXT,
}
# The keys that 1.0.0 did not write.
_DEFAULTS = {"is_learning": False, "commentary": FULL}


def dump(table: Table, game: AnyGame) -> dict[str, Any]:
    state = None if table.state is None else game.save(table.state)
    return {**_without_state(table), "state": state}


def differ(before: Table, after: Table) -> bool:
    return before.state is not after.state or _without_state(before) != _without_state(after)


def _without_state(table: Table) -> dict[str, Any]:
    return {
        **_write(table, _TABLE),
        "terms": _write(table.terms, _TERMS),
        "seats": [_write_seat(seat) for seat in table.seats if seat is not table.guest],
        "guest": table.guest and _write_seat(table.guest),
        "outcome": table.outcome and _write(table.outcome, _OUTCOME),
    }


def load(table_id: str, data: dict[str, Any], game: AnyGame) -> Table:
    """Damaged data raises, here and not in the middle of play."""
    state = None if data["state"] is None else game.restore(data["state"])
    outcome = Outcome(**_read(data["outcome"], _OUTCOME)) if data["outcome"] else None
    table = Table(
        **_read(data, _TABLE),
        id=table_id,
        terms=Terms(**_read(data["terms"], _TERMS)),
        seats=tuple(map(_read_seat, filter(None, (*data["seats"], data["guest"])))),
        phase=Phase.OVER if outcome else Phase.OPEN if state is None else Phase.PLAYING,
        outcome=outcome,
        state=state,
    )
    if len(data["seats"]) != (1 if table.is_open else 2) or not table.people:
        raise BadRecord("The table has the wrong number of players.")
    if table.computer and table.computer.level not in game.levels:
        raise BadRecord("The computer's level is unknown.")
    if table.is_playing and table.position.outcome:
        raise BadRecord("The game is over, but has no result.")
    return table


def _write_seat(seat: Seat) -> dict[str, Any]:
    return {**_write(seat, _SEAT), **_write(seat.person, _PERSON)}


def _read_seat(data: dict[str, Any]) -> Seat:
    return Seat(**_read(data, _SEAT), person=Person(**_read(data, _PERSON)))


def _write(value: object, fields: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in fields}


def _read(data: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    data = {**_DEFAULTS, **data}
    for name, types in fields.items():
        if not isinstance(data[name], types):
            raise BadRecord('"{key}" has the wrong type.', key=name)
    return {name: data[name] for name in fields}
