"""Follows the players, and the bot itself, as they come and go."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any

from ..tables.clocks import MAX_RETURNS
from ..tables.table import Seat, Table, Turn, Who
from ..text import seconds, sentences
from . import phrases
from .i18n import _
from .link import JOIN_SECONDS

if TYPE_CHECKING:
    from .house import Room


class Presence:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._link = room.link
        self._lobby = room.lobby
        self._prompts_each_turn = room.wording.wants_prompt((), awaited=True)

    def seat_of(self, who: Who) -> Seat | None:
        """The live seat of somebody who has just spoken to us."""
        seats = self._lobby.players.find(who, self._link)
        if not seats:
            return None
        self._tie(seats[0], who, spoke=True)
        return seats[0]

    def last_seat_of(self, who: Who) -> Seat | None:
        seats = self._lobby.past_players.find(who, self._link)
        return max(seats, key=lambda seat: seat.table.ended_at, default=None)

    def invitations_of(self, who: Who) -> list[Table]:
        return [seat.table for seat in self._lobby.guests.find(who, self._link)]

    def saw(self, who: Who) -> None:
        """The server has said who has this nick."""
        players, *others = (roster.find(who, self._link) for roster in self._lobby.rosters)
        for seat in (*players[:1], *(seat for seats in others for seat in seats)):
            self._tie(seat, who, spoke=False)

    def saw_account(self, who: Who) -> None:
        """One line of a channel's WHO. Seats without an account wait for `call_roll`."""
        account = who.account or ""
        if any(roster.with_account(account, self._link) for roster in self._lobby.rosters):
            self.saw(who)
        for seat in self._named(who.nick):
            if seat.account and not (seat.followed or self._link.same(seat.account, account)):
                self._lose(seat)

    def joined(self, who: Who, channel: str) -> None:
        # A seat that we think is here under this nick has slipped away unseen.
        for seat in self._named(who.nick):
            if seat.followed and self._is_at(seat, channel):
                self._lose(seat)
        self.saw(who)

    def renamed(self, who: Who, new: Who) -> None:
        """A change of nick or of user@host."""
        for seat in self._connected_as(who):
            self._update(seat, nick=new.nick, mask=new.mask)
        self.saw(new)

    def parted(self, who: Who, channel: str) -> None:
        for seat in self._connected_as(who):
            if seat.followed and self._is_at(seat, channel):
                self._leave(seat, who)

    def quit(self, who: Who) -> None:
        for seat in self._connected_as(who):
            self._leave(seat, who)

    def no_such_nick(self, nick: str) -> None:
        for seat in self._named(nick):
            if seat.table.is_private:
                self._lose(seat)

    def unreachable(self, nick: str) -> None:
        """The server has refused a private message to this nick."""
        text = _(
            "{nick}: the server refuses my private messages to you. To get them, type"
            " /accept {bot} or /mode {nick} -gR (on some servers -b)."
        )
        for seat in self._lobby.players.named(nick, self._link):
            if seat.table.channel and not seat.told_unreachable:
                seat.told_unreachable = True
                again = self._room.wording.blind_prompt(self._room.voice.scene(seat.table))
                notice = text.format(nick=seat.nick, bot=self._link.nick)
                self._room.voice.announce(seat.table, sentences(notice, again))

    def catch_up(self) -> None:
        """The plugin was loaded, perhaps on a bot that is in its channels already."""
        if not self._link.is_up:
            return
        self.connected()
        for channel in {table.channel for table in self._lobby}:
            if channel and self._link.is_in(channel):
                self.bot_joined(channel)
                if not self._link.is_syncing(channel):
                    self.call_roll(channel)
                    tables = self._lobby.all_in(channel)
                    if any(seat.account for table in tables for seat in table.everyone):
                        self._link.ask_for_accounts(channel)

    def disconnected(self) -> None:
        for table in self._lobby:
            self._pause(table, lost_at=None)

    def connected(self) -> None:
        for table in self._lobby:
            if table.paused and table.is_private:
                self._resume(table)
            elif table.paused and table.lost_at is None:
                table.lost_at = time.time() + max(table.terms.grace, JOIN_SECONDS)
                self._room.timekeeper.watch(table)

    def bot_left(self, channel: str) -> None:
        for table in self._lobby.all_in(channel):
            self._pause(table, lost_at=time.time() + table.terms.grace)
            for seat in table.people:
                if not self._link.in_sight(seat.nick):
                    self._room.outbox.drop_personal(seat.nick)

    def bot_joined(self, channel: str) -> None:
        for table in self._lobby.all_in(channel):
            if table.paused:
                self._resume(table)

    def call_roll(self, channel: str) -> None:
        """Limnoria now knows who is in the channel: find the players, and miss the absent."""
        tables = [table for table in self._lobby.all_in(channel) if not table.paused]
        sought = [seat for table in tables for seat in table.everyone if not seat.followed]
        if not sought:
            return
        # Those who kept their nick come first, so that nobody beside them is given their seat.
        nicks = {self._link.fold(seat.nick) for seat in sought}
        members = self._link.members(channel)
        for who in sorted(members, key=lambda who: self._link.fold(who.nick) not in nicks):
            self.saw(who)
        for seat in sought:
            if not (seat.followed or self._seems_to_be_in(channel, seat)):
                self._lose(seat)

    def erase(self, seat: Seat) -> None:
        """Take a person's name off a finished table, which stays for the opponent."""
        seat.table.last_line = None
        self._update(seat, nick="*", mask="*", account=None, key=None, followed=False)

    def _seems_to_be_in(self, channel: str, seat: Seat) -> bool:
        return self._link.has_member(channel, seat.nick) and self._link.still_here(seat)

    def _named(self, nick: str) -> list[Seat]:
        return [seat for roster in self._lobby.rosters for seat in roster.named(nick, self._link)]

    def _connected_as(self, who: Who) -> list[Seat]:
        """The seats that this very connection was last known to hold."""
        return [
            seat
            for seat in self._named(who.nick)
            if seat.followed or (seat.mask == who.mask and not seat.is_away)
        ]

    def _is_at(self, seat: Seat, channel: str) -> bool:
        return self._lobby.is_in(seat.table, channel)

    def _tie(self, seat: Seat, who: Who, spoke: bool) -> None:
        """Tie a seat to the connection of the person whose it is."""
        table, link = seat.table, self._link
        in_channel = bool(
            table.channel and not table.paused and link.has_member(table.channel, who.nick)
        )
        is_there = in_channel or table.is_private
        if seat.followed and link.same(seat.nick, who.nick):
            in_channel = True
        elif not self._may_take_over(seat, who, spoke, is_there):
            return
        account = seat.account
        if who.account and not (account or self._lobby.players.with_account(who.account, link)):
            account = who.account
        is_back = is_there and (seat.is_away or (in_channel and not seat.followed))
        seat.heard = spoke or (seat.heard and link.same(seat.nick, who.nick))
        self._update(
            seat, nick=who.nick, mask=who.mask or seat.mask, account=account, followed=in_channel
        )
        if is_back:
            self._welcome_back(seat)

    def _may_take_over(self, seat: Seat, who: Who, spoke: bool, is_there: bool) -> bool:
        """Whether a seat goes to a connection other than the one that we follow, if any."""
        if seat.followed:
            # A second connection on one account has to speak, and from the channel.
            return spoke and is_there
        if seat.table.is_private:
            # Its player may be out of sight and well, with a neighbour on the same user@host.
            return spoke or bool(seat.account) or self._link.same(seat.nick, who.nick)
        return spoke or is_there

    def _update(self, seat: Seat, **changes: Any) -> None:
        changed = {name for name, value in changes.items() if getattr(seat, name) != value}
        if not changed:
            return
        with self._lobby.roster_of(seat).editing(seat):
            vars(seat).update(changes)
        if changed != {"followed"}:
            with self._room.keeper.if_possible():
                self._room.keeper.save(seat.table)

    def _leave(self, seat: Seat, who: Who) -> None:
        # Some servers change a host without a word; the last one is the one to wait for.
        self._update(seat, mask=who.mask or seat.mask)
        self._lose(seat)

    def _lose(self, seat: Seat) -> None:
        room, table = self._room, seat.table
        self._update(seat, followed=False)
        seat.heard = False
        if seat.is_away or table.paused:
            return
        seat.away_since = time.time()
        if table.is_playing and table.channel and table.terms.grace:
            text = _("{nick} has left. I will hold the seat for {time}.").format(
                nick=seat.nick, time=seconds(table.terms.grace)
            )
            room.voice.remind(table, lambda: text if seat.is_away else None, seat)
        room.timekeeper.watch(table)

    def _welcome_back(self, seat: Seat) -> None:
        room, table, turn = self._room, seat.table, seat.table.turn
        was_away, seat.away_since = seat.is_away, None
        if table.is_playing and was_away and table.channel:
            back = _("{nick} is back.").format(nick=seat.nick)
            room.voice.remind(table, lambda: sentences(back, self._status(table)), seat)
        if seat in table.awaited and (was_away or self._prompts_each_turn):
            has_fresh_clock = not was_away or turn.returns < MAX_RETURNS
            if has_fresh_clock:
                turn.returns += was_away
                turn.warned = False
            room.voice.prompt(seat, starts_clock=has_fresh_clock)
        room.timekeeper.watch(table)

    def _pause(self, table: Table, lost_at: float | None) -> None:
        table.paused, table.paused_at, table.lost_at = True, time.time(), lost_at
        table.turn = Turn()
        for seat in table.everyone:
            self._update(seat, followed=False)
            seat.heard, seat.away_since = False, None
        self._room.timekeeper.watch(table)

    def _resume(self, table: Table) -> None:
        room = self._room
        table.paused, table.lost_at, table.turn = False, None, Turn()
        if table.outcome is None:
            back = _("I am back.") if table.is_open else _("I am back, and play goes on.")
            room.voice.announce(table, sentences(back, self._status(table)), starts_clock=True)
        if table.is_private and self._prompts_each_turn:
            for seat in table.awaited:
                room.voice.prompt(seat)
        room.referee.proceed(table)

    def _status(self, table: Table) -> str:
        return phrases.status(self._room.voice.scene(table), table, self._room.wording)
