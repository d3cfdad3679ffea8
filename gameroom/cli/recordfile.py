"""The records in a file, as people and programs write them, read no further than needed."""

from __future__ import annotations

import io
import json
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..rules.errors import BadRecord

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 32

_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
# A whole string, a bracket, or the quote of a string that never ends.
_TOKEN = re.compile(_STRING + r'|[][{}"]')
# An item of a list that is neither an object nor a list.
_PLAIN_ITEM = re.compile(_STRING + r'|[^][{",\n]+')
# Files that were joined with `cat` have a byte order mark before each part.
_SPACE = " \t\n\ufeff"
_SPACES = re.compile(f"[{_SPACE}]*")
_SEPARATOR = re.compile(f"[{_SPACE}]*,?[{_SPACE}]*")
# A comment between records, or the fence of a record that was copied from Markdown.
_REMARK = ("#", "//", "```")
_TRAILING_COMMA = re.compile(r",\s*[]}]")
_LIST_OPENING = re.compile(rf"\[[{_SPACE}]*(?:{{|\Z)")


class Entry(NamedTuple):
    """A record's JSON value, or the BadRecord that says why there is none."""

    line_number: int
    value: object


class _Line(NamedTuple):
    """What is unread of a line is `text[start:]`: cutting it for each record would be quadratic.

    `dropped` counts the characters of a very long line that came before `text`.
    """

    number: int
    text: str
    start: int = 0
    dropped: int = 0

    @property
    def indent(self) -> int:
        return _skip(_SPACES, self.text, self.start)

    def may_follow(self, first: _Line) -> bool:
        """Whether this looks like the start of the record after the one that `first` opens."""
        is_aligned = self.start > 0 or self.indent <= first.indent
        return is_aligned and self.text.startswith("{", self.indent)


class _Broken(BadRecord):
    """The record's end could not be found, so the next must be looked for."""


def read_records(stream: io.BufferedReader) -> Iterator[Entry]:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    # A byte that is not UTF-8 can only be in a player's name or the like, or else it is refused.
    return iter(_Reader(_Lines(io.TextIOWrapper(stream, encoding, errors="replace"))))


class _Lines:
    """The lines that are not blank. Of a long one, enough to hold a record or to tell that not."""

    def __init__(self, text: io.TextIOWrapper) -> None:
        self._text = text
        self._unread: deque[_Line] = deque()
        self._number = 0
        self._is_mid_line = False

    def take(self) -> _Line | None:
        while line := self._topped_up(self._unread.popleft()) if self._unread else self._read():
            if line.indent < len(line.text):
                return line
            if self._goes_on(line):
                self.put_back(line._replace(start=len(line.text)))
        return None

    def put_back(self, *lines: _Line) -> None:
        self._unread.extendleft(reversed(lines))

    def _read(self) -> _Line | None:
        while self._is_mid_line:
            self._piece()
        self._number += 1
        text = self._piece()
        return _Line(self._number, text) if text else None

    def _piece(self) -> str:
        text = self._text.readline(MAX_CHARACTERS + 1)
        self._is_mid_line = len(text) > MAX_CHARACTERS and not text.endswith("\n")
        return text

    def _goes_on(self, line: _Line) -> bool:
        return self._is_mid_line and line.number == self._number

    def _topped_up(self, line: _Line) -> _Line:
        if not self._goes_on(line) or len(line.text) - line.start > MAX_CHARACTERS:
            return line
        text = line.text[line.start :] + self._piece()
        return _Line(line.number, text, 0, line.dropped + line.start)


class _Reader:
    """A list of records is read item by item, so that limits and errors are a record's own."""

    def __init__(self, lines: _Lines) -> None:
        self._lines = lines
        # The line on which the list that we are in began.
        self._list_line: int | None = None
        self._may_have_missed_list_end = False

    def __iter__(self) -> Iterator[Entry]:
        if first := self._lines.take():
            if first.number == 1 and "\0" in first.text:
                yield Entry(1, BadRecord("This is not a text file. Give a file of JSON records."))
                return
            self._lines.put_back(first)
        while first := self._next_record_start():
            lines = [first]
            try:
                yield Entry(first.number, self._record(lines))
            except BadRecord as error:
                yield Entry(first.number, error)
                self._may_have_missed_list_end = True
                if len(lines) > 1:
                    self._pass_over(first, lines[1:] if isinstance(error, _Broken) else [])
        if self._list_line and not self._may_have_missed_list_end:
            cut = BadRecord("The list of records is cut short: its closing ] is missing.")
            yield Entry(self._list_line, cut)

    def _next_record_start(self) -> _Line | None:
        """Pass over spaces, remarks, and the brackets and commas of a list of records."""
        while line := self._lines.take():
            at = line.indent
            if line.text.startswith(_REMARK, at):
                continue
            may_open_list = not self._list_line or self._may_have_missed_list_end
            if self._list_line and line.text[at] in ",]":
                self._list_line = self._list_line if line.text[at] == "," else None
                at += 1
            elif may_open_list and _LIST_OPENING.match(line.text, at):
                self._list_line, self._may_have_missed_list_end = line.number, False
                at += 1
            elif at == line.start:
                return line
            self._lines.put_back(line._replace(start=at))
        return None

    def _pass_over(self, first: _Line, suspects: list[_Line]) -> None:
        """Skip the rest of a bad record. One that was cut short may have swallowed good ones."""
        self._lines.put_back(*suspects)
        while line := self._lines.take():
            if line.may_follow(first):
                self._lines.put_back(line)
                return

    def _record(self, lines: list[_Line]) -> object:
        """Read the record that `lines[0]` opens, adding the lines that it takes."""
        if self._list_line and (item := _PLAIN_ITEM.match(lines[0].text, lines[0].start)):
            self._lines.put_back(lines[0]._replace(start=item.end()))
            return _decode(lines, item.end())
        brackets: list[str] = []
        room = MAX_CHARACTERS
        while True:
            line = lines[-1]
            end = _scan(line, brackets, room)
            room -= end - line.start
            if not brackets:
                return _decode(lines, self._leave_the_rest(line, end))
            if len(lines) == 1:
                # Through a pipe, a line that is already wrong gets its answer without another.
                _decode(lines, end, unfinished=True)
            following = self._lines.take()
            if following:
                lines.append(following)
            if not following or (following.may_follow(lines[0]) and not _awaits(line, brackets)):
                raise _Broken(
                    "The record is cut short: a closing {bracket} is missing after line {number}.",
                    bracket="}" if brackets[-1] == "{" else "]",
                    number=line.number,
                )

    def _leave_the_rest(self, line: _Line, end: int) -> int:
        """Put back what follows a record, unless it is junk. Returns where the record ends."""
        rest = line._replace(start=_skip(_SEPARATOR, line.text, end))
        following = line.text[rest.start : rest.start + 1]
        if not self._list_line and following not in ("", "{", "["):
            return len(line.text)
        self._lines.put_back(rest)
        return end


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _scan(line: _Line, brackets: list[str], room: int) -> int:
    """Follow the open brackets along a line. Returns where the last one closes, or the end."""
    is_too_long = len(line.text) - line.start > room
    for token in _TOKEN.finditer(line.text, line.start, line.start + room):
        if token[0] == '"':
            if is_too_long:
                break
            raise _Broken("Line {number} lacks a closing quote.", number=line.number)
        if token[0] in ("{", "["):
            brackets.append(token[0])
            if len(brackets) > MAX_DEPTH:
                raise _Broken("A record may be nested at most {most} deep.", most=MAX_DEPTH)
        elif token[0] in ("}", "]") and brackets:
            brackets.pop()
            if not brackets:
                return token.end()
    if is_too_long:
        raise _Broken("A record may be at most {most:,} characters.", most=MAX_CHARACTERS)
    return len(line.text)


def _awaits(line: _Line, brackets: list[str]) -> bool:
    """Whether a value may come after this line."""
    last = line.text.rstrip(_SPACE)[-1]
    return last in ":[" or (last == "," and brackets[-1] == "[")


def _decode(lines: list[_Line], end: int, unfinished: bool = False) -> object:
    """The value that these lines hold, up to `end` in the last."""
    *whole, last = lines
    parts = [line.text[line.start :] for line in whole] + [last.text[last.start : end]]
    text = "".join(parts).replace("\ufeff", " ")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if unfinished and not text[error.pos :].strip():
            return None
        line = lines[min(error.lineno, len(lines)) - 1]
        raise BadRecord(
            "This is not JSON at line {number}, column {column}: {why}. A record looks like "
            '{{"game": "undercut", "moves": [[3, 4]]}}.',
            number=line.number,
            column=line.dropped + line.start + error.colno,
            why=_cause(error),
        ) from None
    except ValueError:
        raise BadRecord("A number in the record has too many digits.") from None


def _cause(error: json.JSONDecodeError) -> str:
    """Before Python 3.13, the parser blames the bracket that follows a last comma."""
    if _TRAILING_COMMA.match(error.doc, len(error.doc[: error.pos].rstrip()) - 1):
        return "Illegal trailing comma"
    return error.msg.removesuffix(" at")
