"""Reading a length of time as people write it: 90m, 1h30, 2 hours and 15 minutes, half a day."""

from __future__ import annotations

import re

_UNITS = {
    "s|secs?|seconds": 1,
    "m|mins?|minutes?": 60,
    "h|hrs?|hours?": 3600,
    "d|days?": 86400,
    "w|wks?|weeks?": 7 * 86400,
    "mo|months?": 30 * 86400,
    "y|yrs?|years?": 365 * 86400,
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = {"half an": 0.5, "half a": 0.5, "an": 1, "a": 1, **dict(zip(_NUMBERS, range(1, 11)))}
_COUNT = rf"[0-9]{{1,6}}(?:[.,][0-9]{{1,2}})?|(?:{'|'.join(_WORDS)})(?= )"
_PART = rf"({_COUNT}) ?({'|'.join(_UNITS)})(?![a-z])"
_LENGTH = rf"(?<!\S)(?:for )?{_PART}(?:(?:,? and |, | )?{_PART})*(?![^\s,.:;])"


def take_length(words: list[str]) -> tuple[int | None, list[str]]:
    """Return the seconds of the first length among the words, or None, and the other words."""
    text = re.sub(r"(?i)(?<=[0-9]h)([0-9]+)(?!\S)", r"\1m", " ".join(words))
    found = re.search(_LENGTH, text, re.IGNORECASE)
    if found is None:
        return None, words
    seconds = sum(
        (_WORDS.get(count) or float(count.replace(",", "."))) * size
        for count, unit in re.findall(_PART, found[0].lower())
        for names, size in _UNITS.items()
        if re.fullmatch(names, unit)
    )
    return round(seconds), (text[: found.start()] + text[found.end() :]).split()


def may_be_length(words: list[str]) -> bool:
    """Whether the words begin like a length, with a number or with a unit among the first."""
    start = " ".join(words[:3]).lower()
    return bool(re.search(rf"^(?:for )?\S*[0-9]|\b(?:{'|'.join(_UNITS)})\b", start))
