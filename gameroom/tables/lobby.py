"""One game's tables on one network."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from .names import fold
from .roster import Roster
from .table import Seat, Table


class Lobby:
    """Live tables, and for a short while the finished ones, which a rematch needs."""

    def __init__(self) -> None:
        self.players = Roster()
        self.guests = Roster()
        self.past_players = Roster()
        self.rosters = (self.players, self.guests, self.past_players)
        self._tables: dict[str | None, dict[str, Table]] = {}
        self._listed: dict[str, dict[Seat, Roster]] = {}

    def __iter__(self) -> Iterator[Table]:
        return iter([table for tables in self._tables.values() for table in tables.values()])

    def __bool__(self) -> bool:
        return bool(self._tables)

    def __contains__(self, table: Table) -> bool:
        return table.id in self._listed

    def all_in(self, channel: str | None) -> list[Table]:
        """A channel's tables, finished ones too; None stands for the private games."""
        return list(self._tables.get(_key(channel), {}).values())

    def live_in(self, channel: str | None) -> list[Table]:
        live = [table for table in self.all_in(channel) if table.outcome is None]
        return sorted(live, key=lambda table: table.number)

    def is_in(self, table: Table, channel: str) -> bool:
        return _key(table.channel) == _key(channel)

    def free_number(self, channel: str | None) -> int:
        taken = {table.number for table in self.live_in(channel)}
        return next(number for number in count(1) if number not in taken)

    def roster_of(self, seat: Seat) -> Roster:
        return self._listed[seat.table.id][seat]

    def put(self, table: Table) -> None:
        """List a table, or list it anew after it has begun or ended."""
        self._unlist(table)
        self._tables.setdefault(_key(table.channel), {})[table.id] = table
        listed = dict.fromkeys(table.people, self.past_players if table.outcome else self.players)
        if table.guest:
            listed[table.guest] = self.guests
        for seat in (*table.seats, *listed):
            seat.table = table
        for seat, roster in listed.items():
            roster.add(seat)
        self._listed[table.id] = listed

    def remove(self, table: Table) -> None:
        self._unlist(table)
        key = _key(table.channel)
        del self._tables[key][table.id]
        if not self._tables[key]:
            del self._tables[key]

    def _unlist(self, table: Table) -> None:
        for seat, roster in self._listed.pop(table.id, {}).items():
            roster.remove(seat)


def _key(channel: str | None) -> str | None:
    # Limnoria compares channels as rfc1459 on every server, so it cannot be in two that differ so.
    return channel and fold(channel)
