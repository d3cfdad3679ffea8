"""Which of a channel's games between people, of whatever plugin, is the oldest."""

from __future__ import annotations

from ...sessions.options import BRIEF
from ...sessions.players.names import channel_key
from ...sessions.table.table import Table


class Spotlight:
    def __init__(self) -> None:
        # By channel, the ids of the tables in the order in which their games began.
        self._queues: dict[str | None, dict[str, None]] = {}

    def note(self, table: Table) -> None:
        """Follow a table's change."""
        if table.is_playing and not table.computer and table.options.commentary != BRIEF:
            self._queues.setdefault(channel_key(table.channel), {}).setdefault(table.id)
        else:
            self.remove(table)

    def remove(self, table: Table) -> None:
        self._queues.get(channel_key(table.channel), {}).pop(table.id, None)

    def is_on(self, table: Table) -> bool:
        return next(iter(self._queues.get(channel_key(table.channel), ())), table.id) == table.id
