"""Reads moves as people type them. No message here quotes the text: it may be a password."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import IllegalMove, UnreadableMove
from .legality import check_move, check_turn, not_in_hand
from .pieces import (
    CHARACTERS,
    HIDE,
    KIND_NAMES,
    MOTION,
    NUMBERS,
    OPPOSITE,
    REST,
    SIGNS,
    TRAP,
    TRIGGERS,
    ZERO,
    Character,
    Move,
)
from .view import View

_LONGEST_MOVE = 120
_KINDS = {word.lower(): kind for kind, name in KIND_NAMES.items() for word in (kind, name)}
_PIECES = {
    **{piece: piece for piece in (*SIGNS, ZERO, OPPOSITE, HIDE, TRAP, MOTION, REST)},
    "00": ZERO,
    "joker": OPPOSITE,
    "devastating": TRAP,
}
_TRAP_FOR = {trigger: trap for trap, triggers in TRIGGERS.items() for trigger in triggers}
_WORDS = sorted((*_KINDS, *_PIECES, *_TRAP_FOR, "x", "y", "open", "mon"), key=len, reverse=True)
_TOKEN = re.compile("|".join(("[0-9]+", *map(re.escape, _WORDS), r"[^\s,]")))
_SIGN_FORMS = str.maketrans("×÷−–", "*/--")
_SECRET = re.compile(rf"hid|trap|zero|devastat|open|{'|'.join(_TRAP_FOR)}|(?<![0-9])00(?![0-9])")
_START = re.compile(rf"(?:{'|'.join(_KINDS)})\s*(?:[0-9]{{1,2}}\s*[xy]|[xy]\s*[0-9]{{1,2}})\b")


class _Typed(NamedTuple):
    """A move whose character may be named only in part."""

    kind: str
    number: int | None
    side: str | None
    piece: str | None = None
    trigger: str | None = None
    open: bool = False
    mon: int = 0

    def fits(self, character: Character) -> bool:
        return (
            self.kind == character.kind
            and self.number in (None, character.number)
            and self.side in (None, character.side)
        )

    def with_character(self, character: Character) -> Move:
        return Move(character, self.piece, self.trigger, self.open, self.mon)


def read_move(text: str, view: View) -> Move:
    """Return the legal move that `text` names for the view's seat. A refusal may name its hand."""
    check_turn(view)
    typed = _read(text, view.hand)
    fitting = list(dict.fromkeys(filter(typed.fits, view.hand)))
    if not fitting:
        raise not_in_hand(view.hand)
    if len(fitting) > 1:
        raise IllegalMove(
            "That fits more than one of your characters. Name one of: {fitting}.",
            fitting=" ".join(map(str, fitting)),
        )
    move = typed.with_character(fitting[0])
    check_move(view.means, move)
    return move


@lru_cache(maxsize=1024)
def parse_move(text: str) -> Move:
    """Read a move that names its whole character, as in a record. It may not be legal."""
    typed = _read(text)
    if typed.number is None or typed.side is None:
        raise UnreadableMove("Name the whole character: kind, number and side, such as R6Y.")
    return typed.with_character(CHARACTERS[typed.kind, typed.number, typed.side])


def mentions_secret(text: str) -> bool:
    """Whether the text, readable or not, speaks of a hide, a trap or a zero."""
    return bool(_SECRET.search(_folded(text)))


def looks_like_move(text: str) -> bool:
    """Whether the text was meant as a move, even a wrong one, and not as talk.

    Kinds and sides are single letters, so `yay`, `money` and `hides` are all made of a move's
    words. Without a number, the kind must begin a word, and the text be readable or a secret.
    """
    if _START.match(_folded(text[:_LONGEST_MOVE]).lstrip()):
        return True
    tokens = _tokens(text)
    at = _kind_at(tokens)
    if at is None:
        return False
    has_side = "x" in tokens or "y" in tokens
    if any(map(_is_number, tokens if has_side else tokens[at:])):
        return True
    kind = list(_TOKEN.finditer(folded := _folded(text)))[at]
    if folded[: kind.start()][-1:].isalpha():
        return False
    return mentions_secret(text) or _is_readable(text)


def _is_readable(text: str) -> bool:
    try:
        _read(text)
    except UnreadableMove:
        return False
    return True


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().translate(_SIGN_FORMS)


def _tokens(text: str) -> list[str]:
    if len(text) > _LONGEST_MOVE:
        return []
    return _TOKEN.findall(_folded(text).strip().rstrip(".!"))


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit()


def _kind_at(tokens: list[str]) -> int | None:
    """Return where the kind is, if there is just one and every token can be part of a move."""
    places = [at for at, token in enumerate(tokens) if token in _KINDS]
    known = all(token in _WORDS or _is_number(token) for token in tokens)
    return places[0] if known and len(places) == 1 else None


def _read(text: str, hand: Sequence[Character] = ()) -> _Typed:
    example: object = hand[0] if hand else "R6Y"
    tokens = _tokens(text)
    start = _kind_at(tokens)
    if start is None:
        raise _unreadable(example)
    at = start + 1
    number = side = None
    for token in tokens[at : at + 2]:
        if side is None and token in ("x", "y"):
            side = token.upper()
        elif number is None and token != "00" and _is_number(token):
            number = int(token)
        else:
            break
        at += 1
    if number is not None and number not in NUMBERS:
        raise UnreadableMove(
            "A character's number is from 1 to 20, as in {example}.", example=example
        )
    if number and side and tokens[at : at + 1] == ["x"]:
        tokens[at] = "*"
    kind = _KINDS[tokens[start]]
    example = next(filter(_Typed(kind, number, side).fits, hand), example)
    rest = tokens[:start] + tokens[at:]
    mon = _take_mon(rest, example)
    return _Typed(kind, number, side, *_read_piece(rest, example), mon)


def _take_mon(tokens: list[str], example: object) -> int:
    if "mon" not in tokens:
        return 0
    at = tokens.index("mon")
    amount = "".join(tokens[at + 1 : at + 2])
    if not _is_number(amount):
        raise UnreadableMove(
            "Say how much mon, as a whole number: {example} mon 40.", example=example
        )
    del tokens[at : at + 2]
    return int(amount)


def _read_piece(tokens: list[str], example: object) -> tuple[str | None, str | None, bool]:
    if not all(token in _PIECES or token in _TRAP_FOR or token == "open" for token in tokens):
        raise _unreadable(example)
    pieces = {_PIECES[token] for token in tokens if token in _PIECES}
    triggers = [token for token in tokens if token in _TRAP_FOR]
    if len(pieces) > 1:
        raise UnreadableMove("A move takes one sign or one extra at most. Choose one.")
    if pieces == {TRAP} and len(triggers) == 1:
        return _TRAP_FOR[triggers[0]], triggers[0], "open" in tokens
    if "devastating" in tokens:
        raise UnreadableMove(
            "Name the points to steal. Type {example} trap run (or pattern, alike or streak).",
            example=example,
        )
    if TRAP in pieces or triggers or "open" in tokens:
        raise UnreadableMove(
            "A trap names one thing that springs it, as in {example} trap kind: kind, number or "
            "side, or for the devastating trap run, pattern, alike or streak. Add open to lay it "
            "face up.",
            example=example,
        )
    return next(iter(pieces), None), None, False


def _unreadable(example: object) -> UnreadableMove:
    return UnreadableMove(
        "That is not a move. Name one character, such as {example}. After it you may add one sign "
        "(+ - * /) or one extra (zero, opposite, hide, trap, motion, rest).",
        example=example,
    )
