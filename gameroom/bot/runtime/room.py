"""What the table machine is told of the bot and its network."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Callable

from ...sessions.game import AnyGame, AnyWording
from ...sessions.players.people import Seat
from ...sessions.players.presence import Who
from ...sessions.table.table import Table
from ...text import Scene
from ..irc.network import Network
from ..limnoria.permissions import Permissions, bot_user
from .connection import Shared
from .identities import Identities
from .storage import Storage


@dataclass
class BotContext:
    game: AnyGame
    wording: AnyWording
    rng: Random
    network: Network
    permissions: Permissions
    shared: Shared
    storage: Storage
    page_url: Callable[[str], str | None]

    def __post_init__(self) -> None:
        self.identities = Identities(self.network, self.storage)
        self.spotlight = self.shared.link(self.network.name).spotlight

    def scene_in(
        self, channel: str | None, names: tuple[str, ...] = (), color: bool = False
    ) -> Scene:
        network, commands = self.network, self.permissions.names
        return Scene(
            names,
            network.nick,
            command=lambda usage: commands.to_type(usage, network.command_prefix(channel)),
            # A server may refuse a coloured line in a +c channel.
            color=color and not (channel and network.has_mode(channel, "c")),
            private=channel is None,
            updated=commands.updated,
        )

    def scene(self, table: Table, private: bool = False) -> Scene:
        return self.scene_in(None if private else table.channel, table.names, table.options.color)

    def same(self, first: str, second: str) -> bool:
        return self.network.same(first, second)

    def is_secret(self, channel: str) -> bool:
        return self.network.is_secret(channel)

    def can_speak(self, channel: str) -> bool:
        is_stopped = self.network.is_muted(channel) or self.permissions.is_silenced(channel)
        return self.network.is_in(channel) and not is_stopped

    def is_watched(self, table: Table) -> bool:
        return self.spotlight.is_on(table)

    def is_in(self, channel: str, who: Who) -> bool:
        member = self.network.members.get(who.nick, channel)
        return bool(member and member.mask == who.mask)

    def would_take_move(self, seat: Seat) -> bool:
        hostmask = f"{seat.nick}!{seat.who.mask}"
        return self.permissions.would_take(hostmask, f"{self.game.command_prefix}play")

    def is_bot_user(self, who: Who) -> bool:
        return bot_user(f"{who.nick}!{who.mask}") is not None

    def label(self, table: Table) -> str:
        """Return what tells a table's lines from those of the others in its channel, if there are
        any."""
        prefix, others = self.game.command_prefix, {}
        for game in self.shared.games if table.channel else ():
            others[game.command_prefix] = game.live_tables(self.network.name, table.channel or "")
        own = others.pop(prefix, 0) - (table.is_live and not table.is_slow)
        if any(others.values()):
            return f"[{prefix} {table.number}]"
        return f"[{table.number}]" if own else ""
