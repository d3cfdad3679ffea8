"""Tells the old lines that a bouncer or a channel's history replays from new ones."""

from __future__ import annotations

from typing import Any, Callable

from ...sessions.players.names import channel_key
from .network import Network

_HISTORY_BATCHES = ("chathistory", "draft/chathistory", "znc.in/playback")
_HISTORY_MODE = "H"


class Playback:
    """Recognises replayed lines.

    Without a batch to mark them, old lines come before the next PONG after a login or join.
    """

    def __init__(
        self, network: Network, after_pong: Callable[[object, Callable[[], None]], None]
    ) -> None:
        self._network = network
        self._after_pong = after_pong
        self._is_logging_in = False
        # The server's time of our arrival, if it gave one, by channel.
        self._arrivals: dict[str | None, str | None] = {}

    def logged_in(self) -> None:
        self._is_logging_in = True
        self._after_pong(self, self._end)

    def joined(self, channel: str, at: str | None) -> None:
        # Without timestamps a new command would be lost too, so do this only where +H exists.
        if at or _HISTORY_MODE in self._network.mode_kinds[2]:
            self._arrivals[channel_key(channel)] = at
            self._after_pong(self, self._end)

    def is_old(self, msg: Any) -> bool:
        if "batch" in msg.server_tags:
            batch = self._network.irc.state.batches.get(msg.server_tags["batch"])
            while batch and batch.type not in _HISTORY_BATCHES:
                batch = batch.parent_batch
            return batch is not None
        if msg.command != "PRIVMSG":
            return False
        if channel_key(msg.channel) not in self._arrivals:
            return self._is_logging_in
        said_at, arrived_at = msg.server_tags.get("time"), self._arrivals[channel_key(msg.channel)]
        return not (said_at and arrived_at and said_at >= arrived_at)

    def _end(self) -> None:
        self._is_logging_in = False
        self._arrivals.clear()
