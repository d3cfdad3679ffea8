"""What the table machine is told of the bot and its network."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from ...tables.game import AnyGame, AnyWording
from ...tables.table import Table
from ...text import Scene
from ..network import Network


@dataclass
class BotContext:
    game: AnyGame
    wording: AnyWording
    rng: Random
    network: Network

    def scene_in(
        self, channel: str | None, names: tuple[str, ...] = (), color: bool = False
    ) -> Scene:
        network, prefix = self.network, self.game.command_prefix
        return Scene(
            names,
            network.nick,
            command=lambda name: network.command_prefix(channel) + prefix + name,
            # A server may refuse a coloured line in a +c channel.
            color=color and not (channel and network.has_mode(channel, "c")),
            private=channel is None,
        )

    def scene(self, table: Table, private: bool = False) -> Scene:
        return self.scene_in(None if private else table.channel, table.names, table.terms.color)

    def same(self, first: str, second: str) -> bool:
        return self.network.same(first, second)

    def is_secret(self, channel: str) -> bool:
        return self.network.is_secret(channel)
