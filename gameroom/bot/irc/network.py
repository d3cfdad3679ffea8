"""What the bot knows about one network at this moment."""

from __future__ import annotations

import time
from typing import Any

from supybot import conf, ircmsgs, world

from ...sessions.players.names import fold
from ...sessions.players.presence import Who
from ...text import size
from .. import uptime
from .members import Member, Members
from .servers import ServerProfile, profile_of

# How long a bot with many channels may take to join one, at a line a second.
JOIN_SECONDS = 300
# Secret, private, invite-only and keyed channels: their games are hidden.
SECRET_MODES = "spik"
# For a server that does not say which modes take an argument.
_USUAL_MODES = "beI,k,l,"
# Not every end of a mute is announced, so the channel is tried again after this.
_MUTE_SECONDS = 60
_LINE_BYTES = 512
# For when the server has not shown us our user@host.
_LONGEST_MASK_BYTES = 75
# For a nick or host that changes while a line is on its way.
_SPARE_BYTES = 16


class Network:
    """One network's state. It looks the Irc object up each time, because `connect` replaces it."""

    def __init__(self, name: str) -> None:
        self.name = name
        # Behind a bouncer that has lost its server.
        self.is_cut_off = False
        self.reset()
        for channel, state in self.irc.state.channels.items() if self.is_up else ():
            self._copy_members(channel, state)

    def reset(self) -> None:
        self.members = Members(self.fold)
        # Channels whose ranks are only Limnoria's, which miss +q and +a.
        self.unsure_ranks: set[str] = set()
        self._muted_until: dict[str, float] = {}

    def _copy_members(self, channel: str, state: Any) -> None:
        known = self.irc.state
        for nick in map(str, state.users):
            ranks = "o" * (nick in state.ops) + "h" * (nick in state.halfops)
            member = self.members.add(nick, channel, ranks + "v" * (nick in state.voices))
            known_nick, _, mask = known.nicksToHostmasks.get(nick, "").partition("!")
            if self.same(known_nick, nick):
                member.mask = mask
                member.account = getattr(known, "nicksToAccounts", {}).get(nick)
        if self.op_ranks != "o":
            self.unsure_ranks.add(fold(channel))

    @property
    def irc(self) -> Any:
        return world.getIrc(self.name)

    @property
    def nick(self) -> str:
        return str(self.irc.nick if self.irc else conf.supybot.nick())

    @property
    def has_socket(self) -> bool:
        """Whether there is a server to wait for. In Limnoria's test cases there is none."""
        return self.irc is not None and self.irc.driver is not None

    @property
    def is_up(self) -> bool:
        irc = self.irc
        if irc is None or irc.zombie or self.is_cut_off:
            return False
        if irc.driver is None:
            return bool(world.testing)
        return bool(irc.afterConnect and getattr(irc.driver, "connected", True))

    @property
    def server(self) -> ServerProfile:
        return profile_of(str(self.irc and self.irc.state.ircd))

    def offers(self, feature: str) -> bool:
        return feature in self.irc.state.supported

    @property
    def takes_two_targets(self) -> bool:
        """Whether one PRIVMSG can go to two nicks. A greeting can forbid it, but never allow it."""
        return self.server.takes_two_targets and self.irc.state.supported.get("maxtargets") != 1

    @property
    def prefixes(self) -> dict[str, str]:
        """The sign in NAMES of each rank, the highest first."""
        return dict(self.irc.state.supported.get("prefix") or {"o": "@", "h": "%", "v": "+"})

    @property
    def mode_kinds(self) -> list[str]:
        """The channel modes with an argument: lists, those that always have one, those when set."""
        kinds = str(self.irc.state.supported.get("chanmodes") or _USUAL_MODES).split(",")
        return [*kinds, "", ""][:3]

    @property
    def op_ranks(self) -> str:
        return "".join(self.prefixes).partition("o")[0] + "o"

    def fold(self, name: str) -> str:
        """Fold a name as this server does.

        Limnoria's own comparison is rfc1459 whatever the server says.
        """
        irc = self.irc
        return fold(name, ((irc and irc.state.supported.get("casemapping")) or "rfc1459").lower())

    def same(self, first: str, second: str) -> bool:
        # Limnoria's sets hand out strings whose own == is rfc1459.
        return str(first) == str(second) or self.fold(first) == self.fold(second)

    def is_me(self, nick: str) -> bool:
        return self.same(nick, self.nick)

    def is_in(self, channel: str) -> bool:
        return self._channel(channel) is not None

    def is_syncing(self, channel: str) -> bool:
        """Whether Limnoria still waits to hear who is in a channel that it has joined."""
        return self.has_socket and time.time() < self.irc.startedSync.get(channel, 0) + JOIN_SECONDS

    def has_mode(self, channel: str, modes: str) -> bool:
        state = self._channel(channel)
        return state is not None and any(mode in state.modes for mode in modes)

    def is_secret(self, channel: str) -> bool:
        return self.has_mode(channel, SECRET_MODES)

    def hides_members(self, channel: str) -> bool:
        return self.has_mode(channel, self.server.hiding_modes)

    def is_muted(self, channel: str) -> bool:
        if self.has_mode(channel, "m") and not self.members.ranks(self.nick, channel):
            return True
        return uptime.seconds() < self._muted_until.get(fold(channel), 0)

    def note_muted(self, channel: str, is_muted: bool) -> None:
        self._muted_until.pop(fold(channel), None)
        if is_muted:
            self._muted_until[fold(channel)] = uptime.seconds() + _MUTE_SECONDS

    def is_op(self, channel: str, nick: str) -> bool:
        return any(rank in self.op_ranks for rank in self.members.ranks(nick, channel))

    def voiced_in(self, nick: str) -> list[str]:
        """List the bot's channels in which this nick has voice, or a higher rank."""
        member = self.members.get(nick)
        return [channel for channel, ranks in member.ranks.items() if ranks] if member else []

    def still_here(self, who: Who) -> bool:
        """Whether this nick is in sight with this user@host."""
        member = self.members.get(who.nick)
        return bool(member and member.mask == who.mask)

    def is_somebody_elses(self, who: Who) -> bool:
        return bool(self.members.get(who.nick)) and not self.still_here(who)

    def sender(self, msg: Any) -> Who:
        return Who(msg.nick, f"{msg.user}@{msg.host}", self._account(msg))

    def identify(self, member: Member) -> Who:
        return Who(member.nick, member.mask, member.account if self._follows_accounts else None)

    @property
    def _follows_accounts(self) -> bool:
        """Whether the server keeps us up to date on people's accounts."""
        return bool({"extended-join", "account-notify"} <= self.irc.state.capabilities_ack)

    def space_for(self, target: str) -> int:
        """Return the bytes of text that fit in a line once the server has put our prefix before
        it."""
        me = self.members.get(self.nick)
        mask = size(me.mask) + _SPARE_BYTES if me and me.mask else _LONGEST_MASK_BYTES
        return _LINE_BYTES - mask - size(f":{self.nick}! PRIVMSG {target} :\r\n")

    def cheap_space_for(self, target: str) -> int:
        """Return the bytes of text that a prompt should keep to."""
        return self.server.prompt_bytes - size(f"{target} :")

    def command_prefix(self, channel: str | None) -> str:
        if channel is None:
            return ""
        ways = conf.supybot.reply.whenAddressedBy
        chars, strings, by_nick = (
            way.getSpecific(self.name, channel)() for way in (ways.chars, ways.strings, ways.nick)
        )
        if chars or strings:
            return str(chars[0] if chars else min(strings))
        return f"{self.nick}: " if by_nick else f"/msg {self.nick} "

    @staticmethod
    def who_query(name: str) -> Any:
        """Return the WHO that Limnoria sends on joining, whose replies carry each person's
        account."""
        return ircmsgs.who(name, args=("%tuhnairf,1",))

    def _channel(self, channel: str) -> Any:
        irc = self.irc
        state = irc and irc.state.channels.get(channel)
        return state if state is not None and irc.nick in state.users else None

    def _account(self, msg: Any) -> str | None:
        capabilities = self.irc.state.capabilities_ack
        account = msg.server_tags.get("account")
        if msg.command == "ACCOUNT":
            account = msg.args[0]
        elif msg.command == "JOIN" and len(msg.args) > 2:
            account = msg.args[1]
        elif "account-tag" not in capabilities and (member := self.members.get(msg.nick)):
            account = self.identify(member).account
        return str(account) if account and account != "*" else None
