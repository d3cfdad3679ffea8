"""Turns the server's news of a person, or of the bot, into events for every seat it concerns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Callable

from ...sessions import events
from ...sessions.players.names import channel_key, same_channel
from ...sessions.players.presence import Gone, Paused, Renamed, Seen, Who
from ...sessions.session import SeatRef, Session
from ..irc.network import JOIN_SECONDS
from . import speaker
from .room import Room


def saw(room: Room, who: Who, spoke: bool = False, is_roll_call: bool = False) -> None:
    """Tell a person's seats that they have spoken, or that the server has shown them."""
    refs = room.lobby.find(who)
    if who.account and room.lobby.players.with_account(who.account):
        # An account that has a live seat gets no second one by logging in.
        who = who._replace(account=None)
    room.loop.follow((ref, _sighting(room, ref, who, spoke, is_roll_call)) for ref in refs)


def logged_in(room: Room, who: Who) -> None:
    """Follow a change of account. A seat that needs a login lets go of one that has ended."""
    refs = [ref for ref in room.lobby.named(who.nick) if ref.seat.needs_login]
    keys = room.identities.keys(who) if refs else ()
    _lose(room, (ref for ref in refs if ref.seat.person.key not in keys))
    saw(room, who)


def listed(room: Room, who: Who, knows_account: bool) -> None:
    """Follow one line of a WHO reply. A fallback nick is left to `call_roll`, so that the
    seat's own nick gets the first chance."""
    lobby, account = room.lobby, who.account or ""
    if lobby.named(who.nick) or any(roster.with_account(account) for roster in lobby.rosters):
        saw(room, who, is_roll_call=True)
    _lose(
        room,
        [
            ref
            for ref in (lobby.named(who.nick) if knows_account else ())
            if ref.seat.who.account and not ref.seat.presence.is_tracked
            if not room.network.same(ref.seat.who.account, account)
        ],
    )


def joined(room: Room, who: Who, channel: str, old_mask: str | None) -> None:
    """Follow a JOIN. With `old_mask`, it and a QUIT before were only a change of host."""
    member, named = room.network.members.get(who.nick), room.lobby.named
    if not member or list(member.ranks) == [channel_key(channel)]:
        # Whoever we thought had this nick has slipped away unseen.
        _lose(room, (ref for ref in named(who.nick) if ref.seat.presence.is_tracked))
    if old_mask:
        _rename(room, (ref for ref in named(who.nick) if ref.seat.who.mask == old_mask), who)
    saw(room, who)


def renamed(room: Room, who: Who, new: Who) -> None:
    """Follow a change of nick or of user@host."""
    _rename(room, _held_by(room, who), new)
    saw(room, new)


def took_over(room: Room, old: Who, new: Who) -> None:
    """Give a dead connection's other seats to the one that a table has accepted for it."""
    room.loop.follow(
        (ref, Seen(new, has_same_nick=False, spoke=True))
        for ref in room.lobby.named(old.nick)
        if ref.seat.who == old and not ref.seat.needs_login
    )


def parted(room: Room, who: Who, channel: str, kicked_by: str | None = None) -> None:
    """Follow a PART or a KICK, which may be the bot's own."""
    if room.network.is_me(who.nick):
        _pause(room, lambda: room.lobby.sessions_in(channel), 0)
        refs = _seats_of(room.lobby.sessions.values())
    else:
        _note_host(room, who)
        refs = _held_by(room, who)
    _lose(
        room,
        (
            ref
            for ref in refs
            if ref.seat.presence.is_tracked
            if not _is_tracked(room, ref.seat.nick)
            or (same_channel(_home(ref.session), channel) and not ref.session.is_paused)
        ),
        is_online=True,
        kicked_by=kicked_by,
    )


def quit(room: Room, who: Who) -> None:
    _note_host(room, who)
    refs = _held_by(room, who)
    _lose(room, refs)
    for other in [each for ref in refs for each in _other_connections(room, ref, who)]:
        saw(room, other)


def no_such_nick(room: Room, nick: str) -> None:
    _lose(room, () if _is_tracked(room, nick) else room.lobby.named(nick))


def disconnected(room: Room) -> None:
    """Forget where everybody was: the bot has a new connection."""
    _pause(room, room.lobby.sessions.values, JOIN_SECONDS)


def resume(room: Room, channel: str) -> None:
    """Go on with what waited for the bot to be in a channel."""
    for session in room.lobby.sessions_in(channel):
        if session.is_paused:
            room.report(session.id, events.Resumed())


def find_players(room: Room) -> None:
    """Find everybody after loading, on a bot that may be in its channels already."""
    network = room.network
    if not network.is_up:
        return
    has_accounts = any(ref.seat.who.account for ref in _seats_of(room.lobby.sessions.values()))
    for channel in filter(network.is_in, list(network.irc.state.channels)):
        resume(room, channel)
        if not network.is_syncing(channel):
            note_secrecy(room, channel)
            call_roll(room, channel)
            if has_accounts and (query := network.who_query(channel)) not in network.irc.queue:
                network.irc.queueMsg(query)


def call_roll(room: Room, channel: str) -> None:
    """Find the players among a channel's members, and mark the missing ones as away."""
    network = room.network
    members = network.members.of(channel) if room.lobby else []
    # Those who kept their nick come first, so that nobody beside them is given their seat.
    for member in sorted(members, key=lambda each: not room.lobby.named(each.nick)):
        saw(room, member.who, is_roll_call=True)
    nicks = [ref.seat.nick for ref in _sought(room, channel) if ref.session.is_live]
    hidden = [nick for nick in nicks if not network.members.get(nick, channel)]
    if hidden and network.hides_members(channel):
        speaker.ask_server(room, hidden, lambda: _miss_absent(room, channel))
    else:
        _miss_absent(room, channel)


def note_secrecy(room: Room, channel: str) -> None:
    """Keep a channel's earlier games off the web pages for as long as it is secret."""
    network, storage, lobby = room.network, room.storage, room.lobby
    if network.is_in(channel):
        with storage.if_possible():
            storage.history.set_secret(network.name, channel, network.is_secret(channel))
        sessions = [*lobby.sessions_in(channel), *lobby.slow_in(channel)]
        for session in sessions if network.is_secret(channel) else ():
            room.report(session.id, events.ChannelChanged())


def _sighting(room: Room, ref: SeatRef, who: Who, spoke: bool, is_roll_call: bool) -> Seen:
    network, seat, home = room.network, ref.seat, _home(ref.session)
    is_tracked, has_same_nick = _is_tracked(room, who.nick), network.same(seat.nick, who.nick)
    if home:
        is_present = bool(network.members.get(who.nick, home))
    else:
        # The player may be online outside our channels, so a fallback nick has to speak first.
        is_proven = has_same_nick or seat.needs_login or bool(seat.who.account)
        is_present = spoke or (is_tracked and is_proven)
    may_be_hidden = bool(home and not is_present and network.hides_members(home))
    return Seen(who, is_tracked, is_present, has_same_nick, spoke, may_be_hidden, is_roll_call)


def _other_connections(room: Room, ref: SeatRef, old: Who) -> Iterator[Who]:
    """Yield who may be the same person as a connection that has quit: a second one on its
    login, or a client that reconnected before its old connection was dropped."""
    network, seat = room.network, ref.seat
    is_shared = sum(other.who.mask == old.mask for other in ref.session.seats) > 1
    for member in network.members.of(_home(ref.session)):
        has_mask = member.mask == old.mask
        if seat.needs_login:
            if has_mask or (member.account and member.account == seat.who.account):
                yield network.identify(member)
        elif has_mask and not is_shared and seat.answers_to(member.nick):
            yield member.who


def _sought(room: Room, channel: str) -> list[SeatRef]:
    refs = _seats_of(each for each in room.lobby.sessions_in(channel) if not each.is_paused)
    return [ref for ref in refs if not ref.seat.presence.is_found]


def _miss_absent(room: Room, channel: str) -> None:
    """Mark as away whoever was not found, unless their nick and user@host are in the channel."""
    refs = [ref for ref in _sought(room, channel) if not room.is_in(channel, ref.seat.who)]
    _lose(room, refs, is_online=True)


def _pause(room: Room, sessions: Callable[[], Iterable[Session]], seconds: float) -> None:
    for session in list(sessions()):
        if session.needs_presence:
            room.report(session.id, events.ChannelLost(seconds))
    refs = _seats_of(sessions())
    room.loop.follow((ref, Paused(_is_still_tracked(room, ref))) for ref in refs)


def _rename(room: Room, refs: Iterable[SeatRef], new: Who) -> None:
    room.loop.follow((ref, Renamed(new)) for ref in refs)


def _note_host(room: Room, who: Who) -> None:
    """Note a leaver's last user@host, since some servers change a host without telling."""
    _rename(room, _held_by(room, who) if who.mask else (), who)


def _lose(
    room: Room, refs: Iterable[SeatRef], is_online: bool = False, kicked_by: str | None = None
) -> None:
    def gone(ref: SeatRef) -> Gone:
        session = ref.session
        is_tracked = is_online and _is_still_tracked(room, ref)
        return Gone(is_tracked, session.needs_presence and not session.is_paused, kicked_by)

    room.loop.follow((ref, gone(ref)) for ref in refs)


def _held_by(room: Room, who: Who) -> list[SeatRef]:
    """List the seats that this very connection was last known to hold."""
    return [
        ref
        for ref in room.lobby.named(who.nick)
        if ref.seat.presence.is_tracked or (ref.seat.who.mask == who.mask and not ref.seat.is_away)
    ]


def _is_tracked(room: Room, nick: str) -> bool:
    return room.network.members.get(nick) is not None


def _is_still_tracked(room: Room, ref: SeatRef) -> bool:
    return ref.seat.presence.is_tracked and _is_tracked(room, ref.seat.nick)


def _seats_of(sessions: Iterable[Session]) -> list[SeatRef]:
    refs = (SeatRef(each, at) for each in sessions for at in range(len(each.seats)))
    return [ref for ref in refs if ref.seat.nick and not ref.seat.level]


def _home(session: Session) -> str | None:
    """Return the channel in which its players have to be, if there is one."""
    return session.channel if session.needs_presence else None
