"""One game's sessions on one network, and the ways to look them up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any, Union

from .party.party import Party
from .players.names import channel_key
from .players.presence import Presence, Who
from .players.roster import IdentityLookup, Roster
from .session import SeatRef, Session
from .table.table import Place, Table
from .tournament.tournament import Tournament

AnyPlace = Union[Place, SeatRef]

# Leaves the short numbers to the tables that come and go.
_FIRST_SLOW_NUMBER = 101


class Lobby:
    """Holds every session, and for a short while the finished tables, which a rematch needs.

    Slow tables, of which there may be thousands, are listed apart.
    """

    def __init__(self, server: IdentityLookup) -> None:
        self._server = server
        self.players: Roster[Place] = Roster(server)
        self.slow_players: Roster[Place] = Roster(server)
        self.guests: Roster[Place] = Roster(server)
        self.past_players: Roster[Place] = Roster(server)
        # Players whose try at the daily deal waits while they play something else.
        self.parked_players: Roster[Place] = Roster(server)
        # In tournaments and at parties.
        self.entrants: Roster[SeatRef] = Roster(server)
        self.rosters: tuple[Roster[Place] | Roster[SeatRef], ...] = (
            *(self.past_players, self.players, self.slow_players, self.parked_players),
            *(self.guests, self.entrants),
        )
        # By id. A tournament that is over stays until its last line has been sent.
        self.tournaments: dict[str, Tournament] = {}
        self.parties: dict[str, Party] = {}
        self.sessions: dict[str, Session] = {}
        self._by_channel: dict[tuple[str | None, bool], dict[str, Session]] = {}

    def __iter__(self) -> Iterator[Table]:
        return iter([each for each in self.sessions.values() if isinstance(each, Table)])

    def __bool__(self) -> bool:
        return bool(self.sessions)

    def get(self, table_id: str) -> Table | None:
        table = self.sessions.get(table_id)
        return table if isinstance(table, Table) else None

    def in_same_turn(self, table: Table) -> Table | None:
        """Return the table as it is now, unless its turn has passed."""
        present = self.get(table.id)
        return present if present and present.turn.number == table.turn.number else None

    def named(self, nick: str) -> list[SeatRef]:
        return [SeatRef(*place) for roster in self.rosters for place in roster.named(nick)]

    def find(self, who: Who) -> list[SeatRef]:
        """Return a connection's seats. It has one live table, and one seat in any other session."""
        # Somebody who comes back hears how a game ended before the next asks for a move.
        entries = {entry.session.id: entry for entry in reversed(self.entrants.find(who))}
        places: list[AnyPlace] = [
            *self.past_players.find(who),
            *self.players.find(who)[:1],
            *self.slow_players.find(who),
            *self.parked_players.find(who),
            *self.guests.find(who),
            *entries.values(),
        ]
        return [SeatRef(*place) for place in places]

    def seat_in(self, session: Session, who: Who) -> int | None:
        """Return the index of a person's seat in a session, if they have one."""
        return next((ref.at for ref in self.find(who) if ref.session.id == session.id), None)

    def last_place(self, who: Who) -> Place | None:
        """Return the person's seat in the game that they finished last."""
        places = reversed(self.past_players.find(who))
        games = (place for place in places if place.table.state)
        return max(games, key=lambda place: place.table.game_id, default=None)

    def outdated(self, who: Who) -> list[Table]:
        """List a person's finished tables that are no player's latest, and owe no line."""
        return [
            table
            for table, _at in self.past_players.find(who)
            if not (table.last_line or (table.is_slow and any(seat.news for seat in table.seats)))
            if not any(self._is_last(table, seat.who) for seat in table.people)
        ]

    def _is_last(self, table: Table, who: Who) -> bool:
        place = self.last_place(who)
        return place is not None and place.table == table

    def has_claim(self, who: Who) -> bool:
        """Whether this user has reconnected, and waits for their old connection's seat."""
        place = self.players.ghost_of(who)
        claim = place and place.seat.claim
        return bool(claim and self._server.same(claim.who.nick, who.nick))

    def invitations(self, who: Who) -> list[Table]:
        return [place.table for place in self.guests.find(who)]

    def sessions_in(self, channel: str | None, slow: bool = False) -> list[Session]:
        """Return a channel's sessions but for its slow tables, or with `slow` only those.

        None stands for the private games.
        """
        return list(self._by_channel.get((channel_key(channel), slow), {}).values())

    def live_in(self, channel: str | None, slow: bool = False) -> list[Table]:
        tables = (each for each in self.sessions_in(channel, slow) if isinstance(each, Table))
        return sorted((table for table in tables if table.is_live), key=lambda table: table.number)

    def slow_in(self, channel: str) -> list[Table]:
        return self.live_in(channel, slow=True)

    def on_show_in(self, channel: str) -> list[Table]:
        """Return the live tables, and the slow ones that wait for an opponent."""
        return self.live_in(channel) + [table for table in self.slow_in(channel) if table.is_open]

    def group_play_in(self, channel: str) -> list[Session]:
        """Return the channel's live tournament and party, if it has them."""
        sessions = self.sessions_in(channel)
        return [each for each in sessions if each.is_live and not isinstance(each, Table)]

    def tournament_in(self, channel: str) -> Tournament | None:
        return next((it for it in self.group_play_in(channel) if isinstance(it, Tournament)), None)

    def party_in(self, channel: str) -> Party | None:
        return next((it for it in self.group_play_in(channel) if isinstance(it, Party)), None)

    def free_number(self, channel: str | None, slow: bool = False) -> int:
        tables = self.live_in(channel) + self.live_in(channel, slow=True)
        taken = {table.number for table in tables}
        return next(n for n in count(_FIRST_SLOW_NUMBER if slow else 1) if n not in taken)

    def put(self, session: Session) -> None:
        """List a session in place of its earlier self. A closed one is only taken off."""
        key, where = session.id, (channel_key(session.channel), session.options.slow)
        if before := self.sessions.get(key):
            for roster, place in self._places(before):
                roster.remove(place.seat)
        self.sessions[key] = self._by_channel.setdefault(where, {})[key] = session
        if isinstance(session, Tournament):
            self.tournaments[key] = session
        elif isinstance(session, Party):
            self.parties[key] = session
        if session.is_closed:
            del self.sessions[key], self._by_channel[where][key]
            self.tournaments.pop(key, None)
            self.parties.pop(key, None)
            if not self._by_channel[where]:
                del self._by_channel[where]
            return
        for roster, place in self._places(session):
            roster.add(place)

    def set_presence(self, ref: SeatRef, presence: Presence) -> None:
        """Change a seat's presence in place, which cannot fail and needs no machine."""
        session, seat = ref.session, ref.seat
        is_indexed_anew = presence.who != seat.who
        places = self._places(session) if is_indexed_anew else ()
        listed = [(roster, place) for roster, place in places if place.at == ref.at]
        for roster, place in listed:
            roster.remove(place.seat)
        seat.presence = presence
        for roster, place in listed:
            roster.add(place)

    def _places(self, session: Session) -> Iterator[tuple[Roster[Any], AnyPlace]]:
        for at, seat in enumerate(session.seats):
            if seat.level:
                continue
            if isinstance(session, Table):
                roster = self.slow_players if session.is_slow else self.players
                if not session.is_live:
                    roster = self.past_players
                elif session.is_parked:
                    roster = self.parked_players
                yield self.guests if seat is session.guest else roster, Place(session, at)
            else:
                yield self.entrants, SeatRef(session, at)
