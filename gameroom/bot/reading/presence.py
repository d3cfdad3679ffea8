"""Finds the seats that a piece of news about a person, or about the bot, concerns."""

from __future__ import annotations

from dataclasses import replace

from ...tables import events, slow
from ...tables.lobby import AnyPlace
from ...tables.names import channel_key, is_fallback, same_channel
from ...tables.people import Who
from ...tables.table import Place, Table
from ...tables.tournament.tournament import Entry, Tournament
from ..network import JOIN_SECONDS
from ..running.runner import Runner


def place_of(runner: Runner, who: Who) -> Place | None:
    """The live seat of somebody who has just spoken to us."""
    places = runner.lobby.players.find(who)
    if not places:
        return None
    _report_seen(runner, places[0], who, spoke=True)
    return runner.lobby.refresh(places[0])


def slow_places_of(runner: Runner, who: Who) -> list[Place]:
    """The slow games of somebody who has just spoken to us."""
    lobby = runner.lobby
    for place in (*lobby.past_players.find(who), *lobby.slow_players.find(who)):
        if place.table.is_slow:
            _report_seen(runner, place, who, spoke=True)
    return sorted(lobby.slow_players.find(who), key=lambda place: place.table.number)


def entrant_of(runner: Runner, tournament: Tournament, who: Who) -> int | None:
    """The number in a tournament of somebody who has just spoken to us."""
    for entry in runner.lobby.entrants.find(who):
        if entry.tournament.id == tournament.id:
            _report_seen(runner, entry, who, spoke=True)
            return entry.at
    return None


def saw(runner: Runner, who: Who, is_roll_call: bool = False) -> None:
    """The server has said who has this nick."""
    players, *others = (roster.find(who) for roster in runner.lobby.rosters)
    for place in (*players[:1], *(place for places in others for place in places)):
        _report_seen(runner, place, who, spoke=False, is_roll_call=is_roll_call)


def logged_in(runner: Runner, who: Who) -> None:
    """Or out, after which a slow game no longer takes the connection for its player."""
    for place in runner.lobby.slow_players.named(who.nick):
        if place.seat.person.key not in runner.network.keys(who):
            _lose(runner, place)
    saw(runner, who)


def was_listed(runner: Runner, who: Who, knows_account: bool) -> None:
    """One line of a WHO. In a channel's, seats without an account wait for `call_roll`."""
    account = who.account or ""
    is_hidden = not runner.network.members.get(who.nick)
    if is_hidden or any(roster.with_account(account) for roster in runner.lobby.rosters):
        saw(runner, who, is_roll_call=True)
    for place in runner.lobby.named(who.nick) if knows_account else ():
        owner = place.seat.person.account
        if owner and not (place.seat.followed or runner.network.same(owner, account)):
            _lose(runner, place)


def joined(runner: Runner, who: Who, channel: str, old_mask: str | None) -> None:
    for place in runner.lobby.named(who.nick):
        if place.seat.person.mask == old_mask:
            runner.report(place.table.id, events.Renamed(place.at, who))
    # A seat that we think is here under this nick has slipped away unseen.
    parted(runner, Who(who.nick, ""), channel)
    saw(runner, who)


def renamed(runner: Runner, who: Who, new: Who) -> None:
    """A change of nick or of user@host."""
    for place in _held_by(runner, who):
        runner.report(place.table.id, events.Renamed(place.at, new))
    saw(runner, new)


def parted(runner: Runner, who: Who, channel: str) -> None:
    if runner.network.is_me(who.nick):
        for gathering in runner.lobby.gatherings_in(channel):
            runner.report(gathering.id, events.Paused(0))
        for table in runner.lobby:
            for at, seat in enumerate(table.seats if table.is_slow else ()):
                if seat.followed and not runner.network.members.get(seat.nick):
                    _lose(runner, Place(table, at))
    for place in _held_by(runner, who):
        is_out = same_channel(place.table.channel, channel)
        if place.table.is_slow:
            # Any channel of ours will do for those, other than one that they have just joined.
            member = runner.network.members.get(who.nick)
            is_out = not member or list(member.ranks) == [channel_key(channel)]
        if place.seat.followed and is_out:
            _leave(runner, place, who)


def quit(runner: Runner, who: Who) -> None:
    for place in _held_by(runner, who):
        _leave(runner, place, who)
        find = _find_same_identity if place.seat.is_lasting else _find_successor
        find(runner, place, who)


def _find_same_identity(runner: Runner, place: AnyPlace, old: Who) -> None:
    """Another connection of this person's would else hear nothing until it spoke."""
    network, person = runner.network, place.seat.person
    for member in network.members.of(place.table.channel or ""):
        if member.mask == old.mask or (person.account and member.account == person.account):
            who = network.identify(member)
            if person.key in network.keys(who):
                _report_seen(runner, place, who, spoke=False)


def _find_successor(runner: Runner, place: AnyPlace, old: Who) -> None:
    """A client that has reconnected joins the channel before its old connection is dropped."""
    table = place.table
    if table.channel and sum(seat.person.mask == old.mask for seat in table.people) == 1:
        for member in runner.network.members.of(table.channel):
            if member.mask == old.mask and is_fallback(member.nick, old.nick):
                saw(runner, member.who)


def no_such_nick(runner: Runner, nick: str) -> None:
    if member := runner.network.members.formerly(nick):
        for roster in (runner.lobby.players, runner.lobby.slow_players):
            for table, at in roster.named(member.nick):
                runner.report(table.id, events.Misaddressed(at))
    for place in runner.lobby.named(nick):
        if not runner.network.members.get(nick):
            _lose(runner, place)


def catch_up(runner: Runner) -> None:
    """The plugin was loaded, perhaps on a bot that is in its channels already."""
    network = runner.network
    if not network.is_up:
        return
    resume(runner, None)
    for channel in filter(network.is_in, list(network.irc.state.channels)):
        resume(runner, channel)
        if not network.is_syncing(channel):
            note_secrecy(runner, channel)
            call_roll(runner, channel)
            tables = [
                *runner.lobby.gatherings_in(channel),
                *runner.lobby.all_in(channel, slow=True),
            ]
            query = network.who_query(channel)
            has_accounts = any(seat.person.account for table in tables for seat in table.seats)
            if has_accounts and query not in network.irc.queue:
                network.irc.queueMsg(query)


def disconnected(runner: Runner) -> None:
    for tournament_id in list(runner.lobby.tournaments):
        runner.report(tournament_id, events.Paused(JOIN_SECONDS))
    for table in runner.lobby:
        if not table.is_slow or any(seat.is_found for seat in table.seats):
            runner.report(table.id, events.Paused(JOIN_SECONDS))


def note_secrecy(runner: Runner, channel: str) -> None:
    """A channel's earlier games are off the web pages for as long as it is secret."""
    network = runner.network
    if network.is_in(channel):
        with runner.storage.if_possible():
            runner.storage.history.set_secret(network.name, channel, network.is_secret(channel))
        tables = [*runner.lobby.gatherings_in(channel), *runner.lobby.slow_in(channel)]
        for table in tables if network.is_secret(channel) else ():
            runner.report(table.id, events.ChannelChanged())


def resume(runner: Runner, channel: str | None) -> None:
    """The bot is back in a channel, or with None on the network."""
    for gathering in runner.lobby.gatherings_in(channel):
        if gathering.is_paused:
            runner.report(gathering.id, events.Resumed())


def call_roll(runner: Runner, channel: str) -> None:
    """Limnoria now knows who is in the channel: find the players, and miss the absent."""
    network = runner.network
    nicks = {network.fold(place.seat.nick) for place in _sought(runner, channel)}
    if not (nicks or runner.lobby.all_in(channel, slow=True)):
        return
    # Those who kept their nick come first, so that nobody beside them is given their seat.
    members = network.members.of(channel)
    for member in sorted(members, key=lambda each: network.fold(each.nick) not in nicks):
        saw(runner, member.who, is_roll_call=True)
    for place in _sought(runner, channel):
        if network.members.get(place.seat.nick, channel):
            if not network.still_here(place.seat):
                _lose(runner, place)
        elif network.hides_members(channel) and place.table.is_live:
            _look_for(runner, place)
        else:
            _lose(runner, place)


def _look_for(runner: Runner, place: AnyPlace) -> None:
    """A hidden member is not missed before the server has been asked."""

    def decide() -> None:
        table = runner.lobby.get(place.table.id) or runner.lobby.tournaments.get(place.table.id)
        if table and table.is_live and not table.seats[place.at].is_found:
            _lose(runner, place)

    runner.ask_server([place.seat.nick], decide)


def _sought(runner: Runner, channel: str) -> list[AnyPlace]:
    return [
        Place(table, at) if isinstance(table, Table) else Entry(table, at)
        for table in runner.lobby.gatherings_in(channel)
        for at, seat in enumerate(table.seats)
        if not (table.is_paused or seat.level or seat.is_found)
    ]


def _held_by(runner: Runner, who: Who) -> list[AnyPlace]:
    """The seats that this very connection was last known to hold."""
    return [
        place
        for place in runner.lobby.named(who.nick)
        if place.seat.followed or (place.seat.person.mask == who.mask and not place.seat.is_away)
    ]


def _report_seen(
    runner: Runner, place: AnyPlace, who: Who, spoke: bool, is_roll_call: bool = False
) -> None:
    channel = place.table.channel
    member = runner.network.members.get(who.nick, None if place.table.is_slow else channel)
    in_channel = bool(channel and member)
    is_routine = is_roll_call and in_channel and place.seat.is_lasting
    if is_routine and isinstance(place, Place) and slow.recognise(place, who):
        return
    hides = bool(channel and runner.network.hides_members(channel))
    if who.account and not place.table.is_slow and runner.lobby.players.with_account(who.account):
        # An account that has a seat gets no second one by logging in.
        who = replace(who, account=None)
    runner.report(
        place.table.id, events.Seen(place.at, who, spoke, in_channel, hides, is_roll_call)
    )


def _leave(runner: Runner, place: AnyPlace, who: Who) -> None:
    if who.mask:
        # Some servers change a host without a word; the last one is the one to wait for.
        runner.report(place.table.id, events.Renamed(place.at, who))
    _lose(runner, place)


def _lose(runner: Runner, place: AnyPlace) -> None:
    runner.report(place.table.id, events.Gone(place.at))
