"""Checked access to the fields of a record, whose keys and words may be in any letter case."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import Any

from ..i18n import N_
from .errors import BadRecord
from .outcome import EARLY_ENDINGS, Outcome

Record = dict[str, Any]

_WHOLE = re.compile(r"\s*([0-9]{1,9})(?:\.0*)?\s*")


def whole_number(value: object) -> int | None:
    """Return 40 for `40`, `40.0` and `"40"`, as spreadsheets write it; None if not whole."""
    if isinstance(value, str):
        found = _WHOLE.fullmatch(value)
        return int(found[1]) if found else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if type(value) is int else None


class Fields:
    """One JSON object. A key that is absent or null has its default."""

    def __init__(self, value: object, refusal: str = N_("A record must be a JSON object.")) -> None:
        if not isinstance(value, Mapping):
            raise BadRecord(refusal)
        self._values = {str(key).lower(): item for key, item in value.items()}

    def get(self, key: str, default: object = None) -> object:
        value = self._values.get(key)
        return default if value is None else value

    def word(self, key: str, valid: Collection[str], default: str | None = None) -> str:
        value = self.get(key, default)
        if isinstance(value, str) and value.strip().lower() in valid:
            return value.strip().lower()
        raise BadRecord('"{key}" must be one of: {valid}.', key=key, valid=", ".join(valid))

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = whole_number(self.get(key, default))
        if value is not None and low <= value <= high:
            return value
        raise BadRecord(
            '"{key}" must be a whole number from {low} to {high}.', key=key, low=low, high=high
        )

    def items(self, key: str) -> list[Any]:
        value = self.get(key, [])
        if not isinstance(value, (list, tuple)):
            raise BadRecord('"{key}" must be a list.', key=key)
        return list(value)

    def early_ending(self) -> Outcome | None:
        if self.get("ended") is None:
            return None
        ended = Fields(self.get("ended"), N_('"ended" must be a JSON object.'))
        winner = None if ended.get("winner") is None else ended.number("winner", 0, 1)
        return Outcome(winner, ended.word("reason", EARLY_ENDINGS))


def with_ending(record: Record, outcome: Outcome) -> Record:
    """Add `"ended"` to a copy of the record, if the game ended outside its rules."""
    if outcome.reason not in EARLY_ENDINGS:
        return record
    return {**record, "ended": {"reason": outcome.reason, "winner": outcome.winner}}
