"""The records in a file, as people and programs write them, read no further than needed.

`json` finds where each record ends. This module only knows what may stand between two.
"""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..rules.errors import BadRecord

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 32

_CHUNK = 65_536
_MOST_AHEAD = MAX_CHARACTERS + _CHUNK
_DECODER = json.JSONDecoder()
# A comment between records, or the fence of a record that was copied from Markdown.
_REMARK = "#|//|```"
_LIST_OPENING = r"\[[ \t]*(?:{|\n|\Z)"
_SEPARATOR = re.compile(r"[ \t]*,?[ \t]*")
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[][{}]')
_TRAILING_COMMA = re.compile(r",\s*[]}]")


class FoundRecord(NamedTuple):
    """A record's JSON value, or the BadRecord that says why there is none."""

    line_number: int
    value: object


class _Reading(NamedTuple):
    """An entry's value, and where reading stopped: after the record, or at its fault."""

    value: object
    stop: int
    is_broken: bool = True


class _Cursor:
    """A position `at` in `text`, which holds little more of the stream than one record may take."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = stream
        # A byte that is not UTF-8 can only be in a player's name or the like, or it is refused.
        decoder = codecs.getincrementaldecoder(json.detect_encoding(stream.peek(4)[:4]))("replace")
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self._has_ended = False
        self._last_break = -1
        self.text, self.at = "", 0
        self.line = self.column = 1

    def read_line_at(self, position: int) -> bool:
        """Read until that line is whole or too long. True if more came, which shifts `text`."""
        before = len(self.text) - self.at
        is_whole = position <= self._last_break
        while not (is_whole or self._has_ended or len(self.text) - self.at > _MOST_AHEAD):
            chunk = self._stream.read1(_CHUNK)
            self._has_ended = not chunk
            # Files that were joined with `cat` have a byte order mark before each part.
            more = self._decoder.decode(chunk, self._has_ended).replace("\ufeff", " ")
            if more:
                self.text, self.at = self.text[self.at :] + more, 0
                self._last_break, is_whole = self.text.rfind("\n"), "\n" in more
        return len(self.text) - self.at > before

    def place_of(self, position: int) -> tuple[int, int]:
        """The line and the column."""
        if breaks := self.text.count("\n", self.at, position):
            return self.line + breaks, position - self.text.rfind("\n", self.at, position)
        return self.line, self.column + position - self.at

    def move_to(self, position: int) -> None:
        self.line, self.column = self.place_of(position)
        self.at = position

    def sees(self, pattern: str) -> re.Match[str] | None:
        self.read_line_at(self.at)
        return re.compile(pattern).match(self.text, self.at)

    def skip(self, pattern: str) -> None:
        while found := self.sees(pattern):
            self.move_to(found.end())


def read_records(stream: io.BufferedReader) -> Iterator[FoundRecord]:
    """A list of records is read item by item, so that limits and errors are a record's own."""
    cursor = _Cursor(stream)
    if cursor.sees(".*\0"):
        yield FoundRecord(1, BadRecord("This is not a text file. Give a file of JSON records."))
        return
    list_line: int | None = None
    may_have_missed_list_end = False
    while cursor.sees("(?s)."):
        if cursor.sees("[ \t\n]"):
            cursor.skip("[ \t\n]+")
        elif cursor.sees(_REMARK):
            cursor.skip(".+")
        elif list_line and (mark := cursor.sees("[],]")):
            list_line = list_line if mark[0] == "," else None
            cursor.move_to(mark.end())
        elif (not list_line or may_have_missed_list_end) and cursor.sees(_LIST_OPENING):
            list_line, may_have_missed_list_end = cursor.line, False
            cursor.move_to(cursor.at + 1)
        else:
            reading = _decode(cursor, is_in_list=bool(list_line))
            yield FoundRecord(cursor.line, reading.value)
            if reading.is_broken:
                may_have_missed_list_end = True
                _skip_broken(cursor, reading.stop)
            else:
                cursor.move_to(reading.stop)
    if list_line and not may_have_missed_list_end:
        cut = BadRecord("The list of records is cut short: its closing ] is missing.")
        yield FoundRecord(list_line, cut)


def _decode(cursor: _Cursor, is_in_list: bool) -> _Reading:
    """Decode the record at the cursor, reading on only while the next line might complete it."""
    while True:
        value = complaint = None
        try:
            value, stop = _DECODER.raw_decode(cursor.text, cursor.at)
        except json.JSONDecodeError as error:
            complaint, stop = error.msg, error.pos
        except RecursionError:
            stop = len(cursor.text)
        except ValueError:
            huge = BadRecord("A number in the record has too many digits.")
            return _Reading(huge, len(cursor.text))
        if too_deep := _first_too_deep(cursor, stop):
            deep = BadRecord("A record may be nested at most {most} deep.", most=MAX_DEPTH)
            return _Reading(deep, too_deep)
        if not cursor.read_line_at(stop):
            break
    if complaint or stop - cursor.at > MAX_CHARACTERS:
        return _Reading(_explain(cursor, complaint or "", stop), stop)
    if separator := _SEPARATOR.match(cursor.text, stop):
        stop = separator.end()
    if is_in_list or cursor.text[stop : stop + 1] in ("", "\n", "{", "["):
        return _Reading(value, stop, is_broken=False)
    return _Reading(_explain(cursor, "Extra data", stop), stop)


def _first_too_deep(cursor: _Cursor, stop: int) -> int | None:
    """Where the record passes the limit on nesting, which `json` cannot be given."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(cursor.text, cursor.at, stop):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > MAX_DEPTH:
            return token.end()
    return None


def _skip_broken(cursor: _Cursor, fault: int) -> None:
    """Go to the next line, or past all that belong to the record. It may have swallowed others."""
    spans_lines = cursor.place_of(fault)[0] > cursor.line
    next_record = _next_record(cursor)
    cursor.skip(".+")
    while spans_lines and cursor.sees("\n"):
        cursor.read_line_at(cursor.at + 1)
        if next_record.match(cursor.text, cursor.at):
            break
        cursor.move_to(cursor.at + 1)
        cursor.skip(".+")


def _next_record(cursor: _Cursor) -> re.Pattern[str]:
    """Matches a line that opens an object, indented no more than the record at the cursor."""
    return re.compile(rf"\n[ \t]{{0,{cursor.column - 1}}}\[?{{")


def _explain(cursor: _Cursor, complaint: str, stop: int) -> BadRecord:
    text = cursor.text
    if complaint.startswith("Unterminated"):
        stop = len(text)
    if stop - cursor.at > MAX_CHARACTERS:
        return BadRecord("A record may be at most {most:,} characters.", most=MAX_CHARACTERS)
    if stop == len(text) or _next_record(cursor).search(text, cursor.at, stop + 1):
        return BadRecord("The record on line {number} is cut short.", number=cursor.line)
    line, column = cursor.place_of(stop)
    if text[stop] == "\n":
        return BadRecord("Line {number} lacks a closing quote.", number=line)
    why = complaint.removesuffix(" at")
    # Before Python 3.13, the parser blames the bracket that follows a last comma.
    if _TRAILING_COMMA.match(text, cursor.at + len(text[cursor.at : stop].rstrip()) - 1):
        why = "Illegal trailing comma"
    return BadRecord(
        "This is not JSON at line {number}, column {column}: {why}. A record looks like "
        '{{"game": "undercut", "moves": [[3, 4]]}}.',
        number=line,
        column=column,
        why=why,
    )
