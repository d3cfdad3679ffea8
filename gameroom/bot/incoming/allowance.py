"""Takes the place of Limnoria's flood guard for moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

from ...i18n import ngettext
from ...rules.errors import GameError

_MINUTE = 60


class Allowance:
    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()
        self._minute_began = 0.0

    def admit(self, player: Hashable, now: float, per_minute: int) -> bool:
        """Count a move, and return whether it is allowed. The first one too many raises."""
        if not self._counts or now >= self._minute_began + _MINUTE:
            self._counts, self._minute_began = Counter(), now
        self._counts[player] += 1
        if not per_minute or self._counts[player] <= per_minute:
            return True
        if self._counts[player] > per_minute + 1:
            return False
        why = ngettext(
            "That is more than {limit} move in a minute. Wait a little, then send it again.",
            "That is more than {limit} moves in a minute. Wait a little, then send it again.",
            per_minute,
        )
        raise GameError("{why}", why=why.format(limit=per_minute))
