"""Reads JSON records from a file or a pipe, without waiting for more input than each needs.

`json` finds where each record ends. This module only knows what may stand between two.
"""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterator

from ..rules.errors import BadRecord
from .errors import CommandError

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 32
MAX_BROKEN_IN_A_ROW = 100

# With room to spare, so that a word which is cut off here already lies past the limit.
_MOST_AHEAD = MAX_CHARACTERS + 1000
_DECODER = json.JSONDecoder()
# Between records: spaces, the byte order marks of files that were joined with `cat`, a comment,
# or the fence of a record that was copied from Markdown.
_SPACE = "[ \t\n\ufeff]+"
_REMARK = "#|//|```"
_LIST_OPENING = r"\[[ \t]*(?:{|\n|\Z)"
_SEPARATOR = re.compile("[ \t]*,?[ \t\ufeff]*")
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[][{}]')
_TRAILING_COMMA = re.compile(r",\s*[]}]")


class _Cursor:
    """A position `at` in `text`, which holds the part of the stream that is being read."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = stream
        # A byte that is not UTF-8 can only be in a player's name or the like, or it is refused.
        decoder = codecs.getincrementaldecoder(json.detect_encoding(stream.peek(4)[:4]))("replace")
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self._has_ended = False
        self.last_break = -1
        self.text, self.at = "", 0
        self.line = self.column = 1

    def read_line_at(self, position: int) -> bool:
        """Read until that line is whole or too long. True if more came, which shifts `text`."""
        before = len(self.text) - self.at
        while position > self.last_break and not self._has_ended:
            if len(self.text) - self.at > _MOST_AHEAD:
                break
            chunk = self._stream.read1(_MOST_AHEAD)
            self._has_ended = not chunk
            if more := self._decoder.decode(chunk, self._has_ended):
                position -= self.at
                self.text, self.at = self.text[self.at :] + more, 0
                self.last_break = self.text.rfind("\n")
        return len(self.text) - self.at > before

    def place_of(self, position: int) -> tuple[int, int]:
        """Return the line and the column."""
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


def read_records(stream: io.BufferedReader) -> Iterator[tuple[int, object]]:
    """Yield each record's line number, with its JSON value or a BadRecord that says what is wrong.

    A list of records is read item by item, so that limits and errors are a record's own.
    """
    cursor = _Cursor(stream)
    if cursor.sees(".*\0"):
        yield 1, BadRecord("This is not a text file. Give a file of JSON records.")
        return
    list_line: int | None = None
    may_have_missed_list_end = False
    broken_in_a_row = 0
    while cursor.sees("(?s)."):
        if space := cursor.sees(_SPACE):
            cursor.move_to(space.end())
        elif cursor.sees(_REMARK):
            cursor.skip(".+")
        elif list_line and (mark := cursor.sees("[],]")):
            list_line = list_line if mark[0] == "," else None
            cursor.move_to(mark.end())
        elif (not list_line or may_have_missed_list_end) and cursor.sees(_LIST_OPENING):
            list_line, may_have_missed_list_end = cursor.line, False
            cursor.move_to(cursor.at + 1)
        else:
            value, stop = _decode(cursor, is_in_list=bool(list_line))
            yield cursor.line, value
            if not isinstance(value, BadRecord):
                broken_in_a_row = 0
                cursor.move_to(stop)
                continue
            broken_in_a_row += 1
            if broken_in_a_row == MAX_BROKEN_IN_A_ROW:
                raise CommandError(
                    f"Stopped at line {cursor.line}, after {broken_in_a_row} pieces of broken JSON"
                    " in a row. Is this a file of game records?"
                )
            may_have_missed_list_end = True
            _skip_broken(cursor, stop)
    if list_line and not may_have_missed_list_end:
        yield list_line, BadRecord("The list of records is cut short: its closing ] is missing.")


def _decode(cursor: _Cursor, is_in_list: bool) -> tuple[object, int]:
    """Return the record at the cursor and where it ends, or a BadRecord and where the fault is."""
    while True:
        value = complaint = None
        try:
            value, stop = _DECODER.raw_decode(cursor.text, cursor.at)
        except json.JSONDecodeError as error:
            complaint, stop = error.msg, error.pos
        except RecursionError:
            stop = len(cursor.text)
        except ValueError:
            return BadRecord("A number in the record has too many digits."), len(cursor.text)
        if too_deep := _first_too_deep(cursor, stop):
            return BadRecord(
                "A record may be nested at most {most} deep.", most=MAX_DEPTH
            ), too_deep
        if not cursor.read_line_at(stop):
            break
    if complaint or stop - cursor.at > MAX_CHARACTERS:
        return _explain(cursor, complaint or "", stop), stop
    if separator := _SEPARATOR.match(cursor.text, stop):
        stop = separator.end()
    if is_in_list or cursor.text[stop : stop + 1] in ("", "\n", "{", "["):
        return value, stop
    return _explain(cursor, "Extra data", stop), stop


def _first_too_deep(cursor: _Cursor, stop: int) -> int | None:
    """Find where the record passes the limit on nesting, which `json` cannot be given."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(cursor.text, cursor.at, stop):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > MAX_DEPTH:
            return token.end()
    return None


def _skip_broken(cursor: _Cursor, fault: int) -> None:
    """Skip a broken record's lines, from its start: an open bracket may have swallowed others."""
    spans_lines = cursor.place_of(fault)[0] > cursor.line
    next_record = _next_record(cursor)
    cursor.skip(".+")
    while spans_lines and cursor.sees("\n"):
        cursor.read_line_at(cursor.at + 1)
        if found := next_record.search(cursor.text, cursor.at):
            cursor.move_to(found.start())
            break
        cursor.move_to(max(cursor.last_break, cursor.at + 1))
        cursor.skip(".+")


def _next_record(cursor: _Cursor) -> re.Pattern[str]:
    """Return a pattern for a line that opens an object, indented no more than the cursor."""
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
