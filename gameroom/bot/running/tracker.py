"""Turns the server's news of a person, or of the bot, into events for every seat it concerns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from ...tables import events
from ...tables.gathering import Gathering, SeatRef
from ...tables.names import channel_key, is_fallback, same_channel
from ...tables.people import Seat
from ...tables.presence import Gone, Paused, Renamed, Seen, Who
from ..network import JOIN_SECONDS
from .context import BotContext
from .loop import Loop
from .speaker import Speaker


class Tracker:
    """The only source of the events that change a `Presence`, for one game on one network."""

    def __init__(self, loop: Loop, context: BotContext, speaker: Speaker) -> None:
        self._loop, self._lobby, self._speaker = loop, loop.lobby, speaker
        self._network, self._context = context.network, context

    def saw(self, who: Who, spoke: bool = False, is_roll_call: bool = False) -> None:
        """Tell a person's seats that they have spoken, or that the server has shown them."""
        lobby = self._lobby
        # One connection has one live table, and one place in a tournament: the surest.
        spare = {place.ref for place in lobby.players.find(who)[1:]}
        entries = lobby.entrants.find(who)
        surest = {entry.tournament.id: entry for entry in reversed(entries)}
        spare.update(entry.ref for entry in entries if entry not in surest.values())
        has_seat = bool(who.account and lobby.players.with_account(who.account))
        # An account that has a live seat gets no second one by logging in.
        shown = who._replace(account=None) if has_seat else who
        for ref in [place.ref for place in lobby.find(who) if place.ref not in spare]:
            if found := self._seat(ref):
                news = self._sighting(*found, shown, spoke)
                self._loop.follow(ref, news._replace(is_roll_call=is_roll_call))

    def logged_in(self, who: Who) -> None:
        """Follow a change of account. A seat that needs a login lets go of one that has ended."""
        for place in self._lobby.named(who.nick):
            seat = place.seat
            if seat.needs_login and seat.person.key not in self._context.identities.keys(who):
                self._lose(place.ref)
        self.saw(who)

    def listed(self, who: Who, knows_account: bool) -> None:
        """Take one line of a WHO. Somebody known only by user@host waits for `call_roll`, unless
        a seat has their nick."""
        lobby, account = self._lobby, who.account or ""
        if lobby.named(who.nick) or any(roster.with_account(account) for roster in lobby.rosters):
            self.saw(who, is_roll_call=True)
        for place in lobby.named(who.nick) if knows_account else ():
            owner, is_tracked = place.seat.who.account, place.seat.presence.is_tracked
            if owner and not (is_tracked or self._network.same(owner, account)):
                self._lose(place.ref)

    def joined(self, who: Who, channel: str, old_mask: str | None) -> None:
        """Follow a JOIN. With `old_mask`, it and a QUIT before were only a change of host."""
        member = self._network.members.get(who.nick)
        is_new_in_sight = not member or list(member.ranks) == [channel_key(channel)]
        for place in self._lobby.named(who.nick):
            if place.seat.who.mask == old_mask:
                self._loop.follow(place.ref, Renamed(who))
            elif place.seat.presence.is_tracked and is_new_in_sight:
                # Whoever we thought had this nick has slipped away unseen.
                self._lose(place.ref)
        self.saw(who)

    def renamed(self, who: Who, new: Who) -> None:
        """Follow a change of nick or of user@host."""
        for ref in self._held_by(who):
            self._loop.follow(ref, Renamed(new))
        self.saw(new)

    def took_over(self, old: Who, new: Who) -> None:
        """Give a dead connection's other seats to the one that a table has accepted for it."""
        for place in self._lobby.named(old.nick):
            if place.seat.who == old and not place.seat.needs_login:
                self._loop.follow(place.ref, Seen(new, has_same_nick=False, spoke=True))

    def parted(self, who: Who, channel: str) -> None:
        """Follow a PART or a KICK, which may be the bot's own."""
        is_tracked = self._is_tracked(who.nick)
        if self._network.is_me(who.nick):
            self._pause(self._lobby.gatherings_in(channel), 0)
            for ref, _, seat in self._seats(self._lobby.gatherings.values()):
                if seat.presence.is_tracked and not self._is_tracked(seat.nick):
                    self._lose(ref, is_online=True)
        for ref in self._held_by(who):
            if found := self._seat(ref):
                is_out = same_channel(_home(found[0]), channel) or not is_tracked
                if found[1].presence.is_tracked and is_out:
                    self._leave(ref, who, is_online=True)

    def quit(self, who: Who) -> None:
        held = [(ref, *found) for ref in self._held_by(who) if (found := self._seat(ref))]
        for ref, _, _ in held:
            self._leave(ref, who, is_online=False)
        for _, gathering, seat in held:
            for other in self._other_connections(gathering, seat, who):
                self.saw(other)

    def no_such_nick(self, nick: str) -> None:
        if member := self._network.members.formerly(nick):
            for roster in (self._lobby.players, self._lobby.slow_players):
                for table, at in roster.named(member.nick):
                    self._loop.report(table.id, events.Misaddressed(at))
        for place in () if self._is_tracked(nick) else self._lobby.named(nick):
            self._lose(place.ref)

    def disconnected(self) -> None:
        """Forget where everybody was: the bot has a new connection."""
        self._pause(list(self._lobby.gatherings.values()), JOIN_SECONDS)

    def resume(self, channel: str | None) -> None:
        """Go on with what waited for the bot to be in a channel, or with None on the network."""
        for gathering in self._lobby.gatherings_in(channel):
            if gathering.is_paused:
                self._loop.report(gathering.id, events.Resumed())

    def catch_up(self) -> None:
        """Find everybody after loading, on a bot that may be in its channels already."""
        network = self._network
        if not network.is_up:
            return
        self.resume(None)
        seats = self._seats(self._lobby.gatherings.values())
        has_accounts = any(seat.who.account for _, _, seat in seats)
        for channel in filter(network.is_in, list(network.irc.state.channels)):
            self.resume(channel)
            if not network.is_syncing(channel):
                self.note_secrecy(channel)
                self.call_roll(channel)
                if has_accounts and (query := network.who_query(channel)) not in network.irc.queue:
                    network.irc.queueMsg(query)

    def call_roll(self, channel: str) -> None:
        """Find the players among a channel's members, and miss those who should be there."""
        network = self._network
        members = network.members.of(channel) if self._lobby else []
        # Those who kept their nick come first, so that nobody beside them is given their seat.
        for member in sorted(members, key=lambda each: not self._lobby.named(each.nick)):
            self.saw(member.who, is_roll_call=True)
        for ref, gathering, seat in self._seats(self._lobby.gatherings_in(channel)):
            if gathering.is_paused or seat.presence.is_found:
                continue
            if network.members.get(seat.nick, channel):
                if not network.still_here(seat.who):
                    self._lose(ref)
            elif network.hides_members(channel) and gathering.is_live:
                self._speaker.ask_server([seat.nick], partial(self._miss_unless_found, ref))
            else:
                self._miss_unless_found(ref)

    def note_secrecy(self, channel: str) -> None:
        """Keep a channel's earlier games off the web pages for as long as it is secret."""
        network, storage, lobby = self._network, self._context.storage, self._lobby
        if network.is_in(channel):
            with storage.if_possible():
                storage.history.set_secret(network.name, channel, network.is_secret(channel))
            gatherings = [*lobby.gatherings_in(channel), *lobby.slow_in(channel)]
            for gathering in gatherings if network.is_secret(channel) else ():
                self._loop.report(gathering.id, events.ChannelChanged())

    def _sighting(self, gathering: Gathering, seat: Seat, who: Who, spoke: bool) -> Seen:
        network, home = self._network, _home(gathering)
        is_tracked, has_same_nick = self._is_tracked(who.nick), network.same(seat.nick, who.nick)
        if home:
            is_present = bool(network.members.get(who.nick, home))
        else:
            # Its player may be out of sight and well, with a neighbour on the same user@host.
            is_proven = has_same_nick or seat.needs_login or bool(seat.who.account)
            is_present = spoke or (is_tracked and is_proven)
        may_be_hidden = bool(home and not is_present and network.hides_members(home))
        return Seen(who, is_tracked, is_present, has_same_nick, spoke, may_be_hidden)

    def _other_connections(self, gathering: Gathering, seat: Seat, old: Who) -> list[Who]:
        """List who may be the same person as a connection that has quit: a second one on its
        login, or a client that reconnected before its old connection was dropped."""
        network = self._network
        is_shared = sum(other.who.mask == old.mask for other in gathering.seats) > 1
        found = []
        for member in network.members.of(_home(gathering)):
            has_mask = member.mask == old.mask
            if seat.needs_login:
                if has_mask or (member.account and member.account == seat.who.account):
                    found.append(network.identify(member))
            elif has_mask and not is_shared and is_fallback(member.nick, old.nick):
                found.append(member.who)
        return found

    def _pause(self, gatherings: list[Gathering], seconds: float) -> None:
        for gathering in gatherings:
            if gathering.terms.needs_presence:
                self._loop.report(gathering.id, events.ChannelLost(seconds))
        for ref, _, seat in self._seats(gatherings):
            self._loop.follow(ref, Paused(seat.presence.is_tracked and self._is_tracked(seat.nick)))

    def _leave(self, ref: SeatRef, who: Who, is_online: bool) -> None:
        if ref not in self._held_by(who):
            # A table has just given its person's seats to a new connection.
            return
        if who.mask:
            # Some servers change a host without a word; the last one is the one to wait for.
            self._loop.follow(ref, Renamed(who))
        self._lose(ref, is_online, is_tracked=self._is_tracked(who.nick))

    def _miss_unless_found(self, ref: SeatRef) -> None:
        if (found := self._seat(ref)) and not found[1].presence.is_found:
            self._lose(ref, is_tracked=found[1].presence.is_tracked)

    def _lose(self, ref: SeatRef, is_online: bool = False, is_tracked: bool = False) -> None:
        if found := self._seat(ref):
            gathering = found[0]
            # A private game needs its player on the network, but in no channel.
            is_needed = gathering.terms.needs_presence and bool(gathering.channel or not is_online)
            self._loop.follow(ref, Gone(is_tracked, is_needed and not gathering.is_paused))

    def _held_by(self, who: Who) -> list[SeatRef]:
        """List the seats that this very connection was last known to hold."""
        return [
            place.ref
            for place in self._lobby.named(who.nick)
            if place.seat.presence.is_tracked
            or (place.seat.who.mask == who.mask and not place.seat.is_away)
        ]

    def _is_tracked(self, nick: str) -> bool:
        return self._network.members.get(nick) is not None

    def _seat(self, ref: SeatRef) -> tuple[Gathering, Seat] | None:
        """Look a seat up anew, because each event may replace or close its gathering."""
        gathering = self._lobby.gatherings.get(ref.gathering_id)
        return (gathering, gathering.seats[ref.at]) if gathering else None

    def _seats(self, gatherings: Iterable[Gathering]) -> Iterator[tuple[SeatRef, Gathering, Seat]]:
        for gathering in list(gatherings):
            for at, seat in enumerate(gathering.seats):
                if seat.nick and not seat.level:
                    yield SeatRef(gathering.id, at), gathering, seat


def _home(gathering: Gathering) -> str | None:
    """Return the channel in which its players have to be, if there is one."""
    return gathering.channel if gathering.terms.needs_presence else None
