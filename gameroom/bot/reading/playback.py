"""Tells the old lines that a bouncer or a channel's history replays from new ones."""

from __future__ import annotations

from typing import Any

from ...tables.names import channel_key
from ..network import Network
from ..sending.window import Window

_HISTORY_BATCHES = ("chathistory", "draft/chathistory", "znc.in/playback")


class Playback:
    """Without a batch to mark them, old lines come before the answer to our next PING."""

    def __init__(self, network: Network, window: Window) -> None:
        self._network = network
        self._window = window
        # The server's time of our arrival, by channel, and under None for private lines.
        self._expected: dict[str | None, str | None] = {}

    def expect(self, channel: str | None, arrived_at: str | None = None) -> None:
        key = channel_key(channel)
        self._expected[key] = arrived_at

        def end() -> None:
            self._expected.pop(key, None)

        self._window.catch_up(self, end)

    def is_old(self, msg: Any) -> bool:
        if "batch" in msg.server_tags:
            batch = self._network.irc.state.batches.get(msg.server_tags["batch"])
            while batch and batch.type not in _HISTORY_BATCHES:
                batch = batch.parent_batch
            return batch is not None
        if msg.command != "PRIVMSG" or channel_key(msg.channel) not in self._expected:
            return False
        said_at, arrived_at = msg.server_tags.get("time"), self._expected[channel_key(msg.channel)]
        return not (said_at and arrived_at and said_at > arrived_at)
