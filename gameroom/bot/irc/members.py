"""Who is in the bot's channels.

Limnoria has such a list, but takes `t[m]` and `t{m}` for one person on every server, and knows
neither +q and +a nor who is away.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Callable

from ...sessions.players.names import fold
from ...sessions.players.presence import Who


@dataclass(eq=False)
class Member:
    nick: str
    mask: str = ""
    account: str | None = None
    is_away: bool = False
    # For each channel, modes such as "ov".
    ranks: dict[str, str] = field(default_factory=dict)
    # Each nick and user@host with which this connection has sat down.
    sat_as: set[Who] = field(default_factory=set)

    @property
    def who(self) -> Who:
        """The connection without its account, which not every server keeps up to date."""
        return Who(self.nick, self.mask)


class Members:
    def __init__(self, fold_nick: Callable[[str], str]) -> None:
        self._fold = fold_nick
        self._by_nick: dict[str, Member] = {}
        self._by_channel: dict[str, dict[Member, None]] = {}

    def get(self, nick: str, channel: str | None = None) -> Member | None:
        """Return the member who has this nick in the channel, or with None in any channel."""
        member = self._by_nick.get(self._fold(nick))
        return member if member and (channel is None or fold(channel) in member.ranks) else None

    def of(self, channel: str | None) -> list[Member]:
        """List a channel's members, or with None those of all channels."""
        return list(self._by_channel.get(fold(channel), ()) if channel else self._by_nick.values())

    def ranks(self, nick: str, channel: str) -> str:
        member = self.get(nick, channel)
        return member.ranks[fold(channel)] if member else ""

    def add(self, nick: str, channel: str, ranks: str = "") -> Member:
        member = self._by_nick.setdefault(self._fold(nick), Member(nick))
        member.ranks[fold(channel)] = ranks
        self._by_channel.setdefault(fold(channel), {})[member] = None
        return member

    def remove(self, nick: str, channel: str | None = None) -> None:
        """Take a nick off a channel's list, or with None off all."""
        if member := self.get(nick, channel):
            for name in [fold(channel)] if channel else list(member.ranks):
                del member.ranks[name], self._by_channel[name][member]
            if not member.ranks:
                del self._by_nick[self._fold(nick)]

    def rename(self, nick: str, new_nick: str) -> None:
        if member := self._by_nick.pop(self._fold(nick), None):
            self.remove(new_nick)
            member.nick = new_nick
            self._by_nick[self._fold(new_nick)] = member

    def drop_channel(self, channel: str) -> None:
        for member in self.of(channel):
            self.remove(member.nick, channel)
        self._by_channel.pop(fold(channel), None)
