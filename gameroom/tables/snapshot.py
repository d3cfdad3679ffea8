"""A table as the JSON that the journal keeps. Add keys to it; never change one.

Clocks are left out on purpose: they start anew when play resumes, so that the time the bot was
away counts against nobody.
"""

from __future__ import annotations

from typing import Any

from ..rules.errors import BadRecord
from ..rules.outcome import Outcome
from .game import AnyGame
from .table import Seat, Table, Terms

_TEXT = (str,)
_OPTIONAL_TEXT = (str, type(None))
_SEAT = {
    "nick": _TEXT,
    "mask": _TEXT,
    "account": _OPTIONAL_TEXT,
    "key": _OPTIONAL_TEXT,
    "level": _OPTIONAL_TEXT,
}
_TERMS = {"move_timeout": (int,), "join_timeout": (int,), "grace": (int,), "color": (bool,)}
_OUTCOME = {"winner": (int, type(None)), "reason": _TEXT}
_TABLE = {
    "network": _TEXT,
    "channel": _OPTIONAL_TEXT,
    "number": (int,),
    "settings": (dict,),
    "guest_first": (bool, type(None)),
    "unlisted": (bool,),
    "ended_at": (int, float),
    "last_line": _OPTIONAL_TEXT,
}


def dump(table: Table, game: AnyGame) -> dict[str, Any]:
    return {
        **_write(table, _TABLE),
        "terms": _write(table.terms, _TERMS),
        "seats": [_write(seat, _SEAT) for seat in table.seats],
        "guest": table.guest and _write(table.guest, _SEAT),
        "outcome": table.outcome and _write(table.outcome, _OUTCOME),
        "state": None if table.state is None else game.save(table.state),
    }


def load(table_id: str, data: dict[str, Any], game: AnyGame) -> Table:
    """The table, paused. Damaged data raises, here and not in the middle of play."""
    table = Table(
        **_read(data, _TABLE),
        id=table_id,
        terms=Terms(**_read(data["terms"], _TERMS)),
        seats=tuple(Seat(**_read(seat, _SEAT)) for seat in data["seats"]),
        guest=Seat(**_read(data["guest"], _SEAT)) if data["guest"] else None,
        outcome=Outcome(**_read(data["outcome"], _OUTCOME)) if data["outcome"] else None,
        state=None if data["state"] is None else game.restore(data["state"]),
        paused=True,
    )
    if len(table.seats) != (1 if table.state is None else 2) or not table.people:
        raise BadRecord("The table has the wrong number of players.")
    if table.computer and table.computer.level not in game.levels:
        raise BadRecord("The computer's level is unknown.")
    if table.is_playing and table.position.outcome:
        raise BadRecord("The game is over, but has no result.")
    return table


def _write(value: object, fields: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in fields}


def _read(data: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    for name, types in fields.items():
        if not isinstance(data[name], types):
            raise BadRecord('"{key}" has the wrong type.', key=name)
    return {name: data[name] for name in fields}
