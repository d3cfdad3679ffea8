"""Finds the seats that belong to a connection."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

from .names import is_fallback, loosest
from .people import Seat
from .presence import Who

# Looking up a bot user is slow, so it is done only if a seat needs it.
_HAS_USERS = "users", ""


class Server(Protocol):
    def same(self, first: str, second: str) -> bool:
        """Whether two names are equal under the server's case mapping."""

    def keys(self, who: Who) -> tuple[str, ...]: ...

    def still_here(self, who: Who) -> bool:
        """Whether this nick is in sight with this user@host."""


class HasSeat(Protocol):
    @property
    def seat(self) -> Seat: ...


PlaceT = TypeVar("PlaceT", bound=HasSeat)


class Roster(Generic[PlaceT]):
    """Places, indexed by what can tie one to a person, who may have several."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._index: dict[tuple[str, str], dict[Seat, PlaceT]] = {}

    def __bool__(self) -> bool:
        return bool(self._index)

    def add(self, place: PlaceT) -> None:
        for key in _keys(place.seat):
            self._index.setdefault(key, {})[place.seat] = place

    def remove(self, seat: Seat) -> None:
        for key in _keys(seat):
            del self._index[key][seat]
            if not self._index[key]:
                del self._index[key]

    def named(self, nick: str) -> list[PlaceT]:
        """Return the places that bear this nick, whoever has it now."""
        places = self._index.get(("nick", loosest(nick)), {})
        return [place for seat, place in places.items() if self._server.same(seat.nick, nick)]

    def with_account(self, account: str) -> list[PlaceT]:
        places, same = self._under("account", loosest(account)), self._server.same
        return [place for place in places if same(place.seat.who.account or "", account)]

    def find(self, who: Who) -> list[PlaceT]:
        """Return this person's places, the surest first.

        A tracked nick is proof, and so is an account. The same user@host will do only for
        a seat that has neither, and needs no login. A nick alone never does.
        """
        if not self._index:
            return []
        named = self.named(who.nick)
        found = [place for place in named if place.seat.presence.is_tracked]
        if who.account:
            found += self.with_account(who.account)
        if _HAS_USERS in self._index:
            found += [place for key in self._server.keys(who) for place in self._under("key", key)]
        found += [
            place
            for place in self._under("mask", who.mask)
            if place in named and not place.seat.who.account
        ]
        return list({place.seat: place for place in found}.values()) or self._renamed(who)

    def ghost_of(self, who: Who) -> PlaceT | None:
        """Return the seat that this may be the new connection for, while its old one lingers."""
        places = [place for place in self._under("mask", who.mask) if _is_held(place.seat)]
        if len(places) > 1:
            places = [place for place in places if is_fallback(who.nick, place.seat.nick)]
        return places[0] if len(places) == 1 else None

    def _renamed(self, who: Who) -> list[PlaceT]:
        """Return the places of somebody who has come back under another nick."""
        server, places = self._server, self._under("mask", who.mask)
        lost = [
            place
            for place in places
            if not (
                place.seat.who.account
                or place.seat.presence.is_tracked
                or server.still_here(place.seat.who)
            )
        ]
        if all(server.same(each.seat.nick, places[0].seat.nick) for each in places):
            return lost
        # People behind one gateway share a user@host, so there the nick has to fit as well.
        lost = [place for place in lost if is_fallback(who.nick, place.seat.nick)]
        return lost if all(server.same(each.seat.nick, lost[0].seat.nick) for each in lost) else []

    def _under(self, kind: str, name: str) -> list[PlaceT]:
        return list(self._index.get((kind, name), {}).values())


def _is_held(seat: Seat) -> bool:
    return seat.presence.is_tracked and seat.presence.is_found


def _keys(seat: Seat) -> Iterator[tuple[str, str]]:
    if seat.nick:
        yield "nick", loosest(seat.nick)
    if seat.who.account:
        yield "account", loosest(seat.who.account)
    if seat.needs_login:
        if seat.person.key and seat.person.key.startswith("user:"):
            yield from (("key", seat.person.key), _HAS_USERS)
    elif seat.who.mask:
        yield "mask", seat.who.mask
