"""Voices those who play, where a channel asks for it: some servers lose their moves otherwise."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Callable

from supybot import ircmsgs

from ...sessions.lobby import Lobby
from ...sessions.party.party import Party
from ...sessions.players.presence import Who
from ...sessions.session import Session
from ...sessions.table.table import Table
from ...sessions.tournament.tournament import Tournament
from .. import uptime
from ..irc.members import Member
from ..limnoria.timer import Timer
from .room import BotContext

# A voice outlasts its game by about so long, so that a rematch costs no MODE lines. The server
# has as long to confirm one.
_CHECK_SECONDS = 30
_USUAL_MODES_A_LINE = 3


@dataclass
class _Voice:
    channel: str
    who: Who
    # When it was last needed.
    needed_at: float
    # None for one from before a restart, until its holder has been found.
    member: Member | None = None
    is_confirmed: bool = False


class Voicer:
    """Gives a player voice once, and takes back only a voice that is still the one it gave."""

    def __init__(self, context: BotContext, lobby: Lobby, is_on: Callable[[str], bool]) -> None:
        self._context, self._network, self._lobby, self._is_on = (
            context,
            context.network,
            lobby,
            is_on,
        )
        self._stored = context.storage.voices.load(context.network.name)
        now = uptime.seconds()
        self._given = [_Voice(where, Who(nick, mask), now) for where, nick, mask in self._stored]
        # Those who needed a voice at the last look. If an op takes it away, it stays away.
        self._served: set[tuple[str, Member]] = set()
        self.timer = Timer("voices", self.update)
        self.timer.set(time.time())

    def update(self, channel: str | None = None) -> None:
        """Give and take what is due. A change in a channel that has no such voices is skipped."""
        if (channel and not (self._given or self._can_give(channel))) or not self._network.is_up:
            return
        players, now = set(self._players()), uptime.seconds()
        held = [voice for voice in self._given if self._is_held(voice, now)]
        for voice in held:
            if (voice.channel, voice.member) in players or self._plays_other_game(voice):
                voice.needed_at = now
        over = [voice for voice in held if voice.member and now - voice.needed_at >= _CHECK_SECONDS]
        over = [voice for voice in over if self._network.is_op(voice.channel, self._network.nick)]
        new = [
            _Voice(where, member.who, now, member)
            for where, member in players - self._served
            if not self._network.members.ranks(member.nick, where)
        ]
        self._given = [voice for voice in held if voice not in over]
        self._set_modes("-", over)
        # Stored first, so that no crash leaves a voice that nobody knows of.
        if self._store(self._given + new):
            self._given, self._served = self._given + new, players
            self._set_modes("+", new)
        if self._given or players:
            self.timer.set(time.time() + _CHECK_SECONDS)

    def _can_give(self, channel: str) -> bool:
        return self._network.is_op(channel, self._network.nick) and self._is_on(channel)

    def _players(self) -> Iterator[tuple[str, Member]]:
        network = self._network
        for channel in map(str, network.irc.state.channels):
            if self._can_give(channel):
                live = (each for each in self._lobby.sessions_in(channel) if each.is_live)
                for who in (who for each in live for who in _playing_in(each)):
                    member = network.members.get(who.nick, channel)
                    if member and member.mask == who.mask:
                        yield channel, member

    def _plays_other_game(self, voice: _Voice) -> bool:
        games, network = self._context.shared.games, self._network.name
        others = (
            each for each in games if each.command_prefix != self._context.game.command_prefix
        )
        return any(game.is_playing(network, voice.who) for game in others)

    def _is_held(self, voice: _Voice, now: float) -> bool:
        """Follow a voice's holder, and tell whether they may still have it."""
        network, members = self._network, self._network.members
        if not network.is_in(voice.channel) or network.is_syncing(voice.channel):
            voice.member = None
            return True
        if voice.member is None or members.get(voice.member.nick) is not voice.member:
            found = [each for each in members.of(voice.channel) if each.mask == voice.who.mask]
            named = [each for each in found if network.same(each.nick, voice.who.nick)]
            voice.member = (named or found)[0] if named or len(found) == 1 else None
        if voice.member is None:
            return False
        voice.who = voice.member.who
        has_voice = "v" in members.ranks(voice.member.nick, voice.channel)
        is_pending = not voice.is_confirmed and now - voice.needed_at < _CHECK_SECONDS
        voice.is_confirmed |= has_voice
        return has_voice or is_pending

    def _store(self, voices: list[_Voice]) -> bool:
        rows = [(voice.channel, voice.who.nick, voice.who.mask) for voice in voices]
        if rows != self._stored:
            with self._context.storage.if_possible():
                self._context.storage.voices.save(self._network.name, rows)
                self._stored = rows
        return rows == self._stored

    def _set_modes(self, sign: str, voices: list[_Voice]) -> None:
        irc = self._network.irc
        most = irc.state.supported.get("modes") or _USUAL_MODES_A_LINE
        for channel in {voice.channel for voice in voices}:
            nicks = sorted(voice.who.nick for voice in voices if voice.channel == channel)
            for start in range(0, len(nicks), most):
                some = nicks[start : start + most]
                irc.queueMsg(ircmsgs.mode(channel, (sign + "v" * len(some), *some)))


def _playing_in(session: Session) -> list[Who]:
    if isinstance(session, Party):
        return [player.who for player in session.people]
    seats = []
    if isinstance(session, Tournament) and session.has_begun:
        seats = [session.seats[at] for at in session.active]
    elif isinstance(session, Table) and not session.is_open:
        seats = session.people
    return [seat.who for seat in seats if seat.presence.is_tracked]
