"""One game's tables on one network, and the ways to look them up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Union

from .names import channel_key, same_channel
from .people import Who
from .roster import Roster, Server
from .table import Phase, Place, Table
from .tournament.tournament import Entry, Tournament

# Whatever keeps track of a person.
AnyPlace = Union[Place, Entry]

# Leaves the short numbers to the tables that come and go.
_FIRST_SLOW_NUMBER = 101


class Lobby:
    """Live tables, and for a short while the finished ones, which a rematch needs.

    Slow ones, of which there may be thousands, are listed apart.
    """

    def __init__(self, server: Server) -> None:
        self.players: Roster[Place] = Roster(server)
        self.slow_players: Roster[Place] = Roster(server)
        self.guests: Roster[Place] = Roster(server)
        self.past_players: Roster[Place] = Roster(server)
        self.entrants: Roster[Entry] = Roster(server)
        # Somebody who comes back hears how a slow game ended before the next asks for a move.
        self.rosters: tuple[Roster[Place] | Roster[Entry], ...] = (
            *(self.players, self.past_players, self.slow_players, self.guests, self.entrants),
        )
        # By id. One that is over stays until its last line has been sent.
        self.tournaments: dict[str, Tournament] = {}
        self.slow_count = 0
        self._tables: dict[str, Table] = {}
        self._by_channel: dict[tuple[str | None, bool], dict[str, Table]] = {}

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._tables.values()))

    def __bool__(self) -> bool:
        return bool(self._tables)

    def get(self, table_id: str) -> Table | None:
        return self._tables.get(table_id)

    def in_same_turn(self, table: Table) -> Table | None:
        """The table as it is now, unless its turn has passed."""
        present = self._tables.get(table.id)
        return present if present and present.turn.number == table.turn.number else None

    def refresh(self, place: Place) -> Place:
        return Place(self._tables[place.table.id], place.at)

    def named(self, nick: str) -> list[AnyPlace]:
        return [place for roster in self.rosters for place in roster.named(nick)]

    def last_place(self, who: Who) -> Place | None:
        places = self.past_players.find(who)
        return max(places, key=lambda place: place.table.ended_at, default=None)

    def invitations(self, who: Who) -> list[Table]:
        return [place.table for place in self.guests.find(who)]

    def all_in(self, channel: str | None, slow: bool = False) -> list[Table]:
        """A channel's tables, finished ones too; None stands for the private games."""
        return list(self._by_channel.get((channel_key(channel), slow), {}).values())

    def live_in(self, channel: str | None, slow: bool = False) -> list[Table]:
        live = [table for table in self.all_in(channel, slow) if table.is_live]
        return sorted(live, key=lambda table: table.number)

    def slow_in(self, channel: str) -> list[Table]:
        return self.live_in(channel, slow=True)

    def on_show_in(self, channel: str) -> list[Table]:
        """Of the slow tables, only those that wait for an opponent."""
        return self.live_in(channel) + [table for table in self.slow_in(channel) if table.is_open]

    def tournaments_in(self, channel: str | None) -> list[Tournament]:
        return [each for each in self.tournaments.values() if same_channel(each.channel, channel)]

    def tournament_in(self, channel: str) -> Tournament | None:
        return next((each for each in self.tournaments_in(channel) if each.is_live), None)

    def gatherings_in(self, channel: str | None) -> list[Table | Tournament]:
        """All that depends on the bot's being in the channel."""
        return [*self.all_in(channel), *self.tournaments_in(channel)]

    def free_number(self, channel: str | None, slow: bool = False) -> int:
        tables = self.live_in(channel) + self.live_in(channel, slow=True)
        taken = {table.number for table in tables}
        return next(n for n in count(_FIRST_SLOW_NUMBER if slow else 1) if n not in taken)

    def put(self, table: Table) -> None:
        """List a table in place of its earlier self. A closed one is only taken off."""
        key = channel_key(table.channel), table.is_slow
        if before := self._tables.get(table.id):
            self.slow_count -= before.is_slow and before.is_live
            for roster, place in self._places(before):
                roster.remove(place.seat)
        self._tables[table.id] = self._by_channel.setdefault(key, {})[table.id] = table
        if table.phase is Phase.CLOSED:
            del self._tables[table.id], self._by_channel[key][table.id]
            if not self._by_channel[key]:
                del self._by_channel[key]
            return
        self.slow_count += table.is_slow and table.is_live
        for roster, place in self._places(table):
            roster.add(place)

    def put_tournament(self, tournament: Tournament) -> None:
        if before := self.tournaments.pop(tournament.id, None):
            for seat in before.seats:
                self.entrants.remove(seat)
        if not tournament.is_closed:
            self.tournaments[tournament.id] = tournament
            for at in range(len(tournament.entrants)):
                self.entrants.add(Entry(tournament, at))

    def _places(self, table: Table) -> Iterator[tuple[Roster[Place], Place]]:
        players = self.slow_players if table.is_slow else self.players
        for at, seat in enumerate(table.seats):
            if seat is table.guest:
                yield self.guests, Place(table, at)
            elif seat.level is None:
                yield players if table.is_live else self.past_players, Place(table, at)
