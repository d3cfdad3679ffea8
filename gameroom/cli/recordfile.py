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

# A whole string, a bracket, or the quote of a string that never ends.
_TOKEN = re.compile(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[][{}"]')
# Files that were joined with `cat` have a byte order mark before each part.
_SPACE = " \t\n\ufeff"


class Entry(NamedTuple):
    """A record's JSON value, or the BadRecord that says why there is none."""

    line_number: int
    value: object


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(_SPACE))

    def may_follow(self, first: _Line) -> bool:
        """Whether this looks like the start of the record after the one that `first` opens."""
        return self.text.startswith("{", self.indent) and self.indent <= first.indent


class _Broken(BadRecord):
    """The record's end could not be found, so the next must be looked for."""


def read_records(stream: io.BufferedReader) -> Iterator[Entry]:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    # A byte that is not UTF-8 can only be in a player's name or the like, or else it is refused.
    return iter(_Reader(io.TextIOWrapper(stream, encoding, errors="replace")))


class _Reader:
    def __init__(self, text: io.TextIOWrapper) -> None:
        self._source = _lines(text)
        self._unread: deque[_Line] = deque()

    def __iter__(self) -> Iterator[Entry]:
        while first := self._next_line():
            if first.number == 1 and "\0" in first.text:
                yield Entry(1, BadRecord("This is not a text file. Give a file of JSON records."))
                return
            lines = [first]
            try:
                yield Entry(first.number, self._record(lines))
            except BadRecord as error:
                yield Entry(first.number, error)
                if len(lines) > 1:
                    self._pass_over(first, lines[1:] if isinstance(error, _Broken) else [])

    def _next_line(self) -> _Line | None:
        return self._unread.popleft() if self._unread else next(self._source, None)

    def _pass_over(self, first: _Line, suspects: list[_Line]) -> None:
        """Skip the rest of a bad record. One that was cut short may have swallowed good ones."""
        self._unread.extendleft(reversed(suspects))
        while line := self._next_line():
            if line.may_follow(first):
                self._unread.appendleft(line)
                return

    def _record(self, lines: list[_Line]) -> object:
        """Read the record that `lines[0]` opens, adding the lines that it takes."""
        brackets: list[str] = []
        size = 0
        while True:
            line = lines[-1]
            size += len(line.text)
            if size > MAX_CHARACTERS:
                raise _Broken("A record may be at most {most:,} characters.", most=MAX_CHARACTERS)
            end = _scan(line, brackets)
            if not brackets:
                if line.text[end:].lstrip(_SPACE).startswith("{"):
                    self._unread.appendleft(line._replace(text=line.text[end:]))
                    lines[-1] = line._replace(text=line.text[:end])
                return _decode(lines)
            if len(lines) == 1:
                # Through a pipe, a line that is already wrong gets its answer without another.
                _decode(lines, unfinished=True)
            following = self._next_line()
            if following:
                lines.append(following)
            if not following or (following.may_follow(lines[0]) and not _awaits(line, brackets)):
                raise _Broken(
                    "The record is cut short: a closing {bracket} is missing after line {number}.",
                    bracket="}" if brackets[-1] == "{" else "]",
                    number=line.number,
                )


def _lines(text: io.TextIOWrapper) -> Iterator[_Line]:
    """The lines that are not blank. Of one that is too long, only enough to tell so."""
    number = 0
    while line := text.readline(MAX_CHARACTERS + 1):
        number += 1
        if line.strip(_SPACE) or len(line) > MAX_CHARACTERS:
            yield _Line(number, line)
        while len(line) > MAX_CHARACTERS and not line.endswith("\n"):
            line = text.readline(MAX_CHARACTERS + 1)


def _scan(line: _Line, brackets: list[str]) -> int:
    """Follow the open brackets along a line. Returns where the last one closes, or the end."""
    for token in _TOKEN.finditer(line.text):
        if token[0] == '"':
            raise _Broken("Line {number} lacks a closing quote.", number=line.number)
        if token[0] in ("{", "["):
            brackets.append(token[0])
            if len(brackets) > MAX_DEPTH:
                raise _Broken("A record may be nested at most {most} deep.", most=MAX_DEPTH)
        elif token[0] in ("}", "]") and brackets:
            brackets.pop()
            if not brackets:
                return token.end()
    return len(line.text)


def _awaits(line: _Line, brackets: list[str]) -> bool:
    """Whether a value may come after this line."""
    last = line.text.rstrip(_SPACE)[-1]
    return last in ":[" or (last == "," and brackets[-1] == "[")


def _decode(lines: list[_Line], unfinished: bool = False) -> object:
    text = "".join(line.text for line in lines).replace("\ufeff", " ")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if unfinished and not text[error.pos :].strip():
            return None
        raise BadRecord(
            "This is not JSON at line {number}, column {column}: {why}. A record looks like "
            '{{"game": "undercut", "moves": [[3, 4]]}}.',
            number=lines[min(error.lineno, len(lines)) - 1].number,
            column=error.colno,
            why=error.msg.removesuffix(" at"),
        ) from None
    except ValueError:
        raise BadRecord("A number in the record has too many digits.") from None
