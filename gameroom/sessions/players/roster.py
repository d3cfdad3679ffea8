"""Finds the seats that belong to a connection."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Generic, Protocol, TypeVar

from .names import loosest
from .people import Seat
from .presence import Who

# Looking up a bot user is slow, so it is done only if a seat needs it.
_HAS_USERS = "users", ""


class IdentityLookup(Protocol):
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
    """An index of seats by nick, account, bot user and user@host. A person may have several."""

    def __init__(self, server: IdentityLookup) -> None:
        self._server = server
        self._index: dict[tuple[str, str], dict[Seat, PlaceT]] = {}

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
        places = self._under("nick", loosest(nick))
        return [place for place in places if self._server.same(place.seat.nick, nick)]

    def with_account(self, account: str) -> list[PlaceT]:
        places, same = self._under("account", loosest(account)), self._server.same
        return [place for place in places if same(place.seat.who.account or "", account)]

    def find(self, who: Who) -> list[PlaceT]:
        """Return this person's places, the surest first.

        A nick that the bot has been following is proof, and so is a login. Without either it takes
        the seat's user@host together with its own nick, or else with a fallback such as alice_.
        """
        if not self._index:
            return []
        found = [place for place in self.named(who.nick) if place.seat.presence.is_tracked]
        if who.account:
            found += self.with_account(who.account)
        if _HAS_USERS in self._index:
            found += [place for key in self._server.keys(who) for place in self._under("key", key)]
        on_host = [place for place in self._under("mask", who.mask) if not place.seat.who.account]
        found += [place for place in on_host if self._is_own_nick(who.nick, place.seat)]
        lost = (place for place in on_host if self._is_lost(place.seat))
        return list({place.seat: place for place in found}.values()) or self._fitting(who, lost)

    def ghost_of(self, who: Who) -> PlaceT | None:
        """Return the seat that this may be the new connection for, while its old one lingers."""
        held = (place for place in self._under("mask", who.mask) if _is_held(place.seat))
        return next(iter(self._fitting(who, held)), None)

    def _is_own_nick(self, nick: str, seat: Seat) -> bool:
        """The own nick wins, also against a fallback that has been given the seat."""
        return any(
            self._server.same(nick, own or "") for own in (seat.nick, seat.presence.own_nick)
        )

    def _is_lost(self, seat: Seat) -> bool:
        return not (seat.presence.is_tracked or self._server.still_here(seat.who))

    def _fitting(self, who: Who, places: Iterable[PlaceT]) -> list[PlaceT]:
        """Return the places whose nick this one is a fallback for, if they are one person's."""
        fitting = [place for place in places if place.seat.answers_to(who.nick)]
        is_one = all(self._server.same(each.seat.nick, fitting[0].seat.nick) for each in fitting)
        return fitting if is_one else []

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
