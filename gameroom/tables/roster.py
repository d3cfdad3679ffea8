"""Whose seat it is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from .names import loosest
from .table import Seat, Who


class Server(Protocol):
    def same(self, first: str, second: str) -> bool:
        """Whether two names are equal under the server's case mapping."""

    def still_here(self, seat: Seat) -> bool:
        """Whether the seat's own nick is in sight with the seat's user@host."""


class Roster:
    """Seats, indexed by the three things that can tie one to a person."""

    def __init__(self) -> None:
        self._index: dict[tuple[str, str], dict[Seat, None]] = {}

    def __bool__(self) -> bool:
        return bool(self._index)

    def add(self, seat: Seat) -> None:
        for key in _keys(seat):
            self._index.setdefault(key, {})[seat] = None

    def remove(self, seat: Seat) -> None:
        for key in _keys(seat):
            del self._index[key][seat]
            if not self._index[key]:
                del self._index[key]

    @contextmanager
    def editing(self, seat: Seat) -> Iterator[None]:
        """Wraps any change to a seat's nick, mask, account or `followed`."""
        self.remove(seat)
        try:
            yield
        finally:
            self.add(seat)

    def named(self, nick: str, server: Server) -> list[Seat]:
        """Seats that bear this nick, whoever has it now."""
        seats = self._index.get(("nick", loosest(nick)), ())
        return [seat for seat in seats if server.same(seat.nick, nick)]

    def with_account(self, account: str, server: Server) -> list[Seat]:
        seats = self._index.get(("account", loosest(account)), ())
        return [seat for seat in seats if server.same(seat.account or "", account)]

    def find(self, who: Who, server: Server) -> list[Seat]:
        """This person's seats, the surest first.

        A followed connection is proof, and so is an account. The same user@host will do only for
        a seat that has neither. A nick alone never does.
        """
        named = self.named(who.nick, server)
        found = [seat for seat in named if seat.followed]
        if who.account:
            found += self.with_account(who.account, server)
        found += [seat for seat in named if not seat.account and seat.mask == who.mask]
        return list(dict.fromkeys(found)) or self._under_another_nick(who, server)

    def _under_another_nick(self, who: Who, server: Server) -> list[Seat]:
        seats = self._index.get(("mask", who.mask), ())
        lost = [seat for seat in seats if not server.still_here(seat)]
        # People behind one gateway can share a user@host: between two of them we do not guess.
        return lost if all(server.same(seat.nick, lost[0].nick) for seat in lost) else []


def _keys(seat: Seat) -> Iterator[tuple[str, str]]:
    yield "nick", loosest(seat.nick)
    if seat.account:
        yield "account", loosest(seat.account)
    elif seat.mask and not seat.followed:
        yield "mask", seat.mask
