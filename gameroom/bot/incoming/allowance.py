"""Takes the place of Limnoria's flood guard for moves."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable

from ...i18n import Plural
from ...rules.errors import GameError

_MINUTE = 60


class Allowance:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, Hashable]] = deque()
        self._counts: Counter[Hashable] = Counter()
        self._refused: set[Hashable] = set()

    def admit(self, player: Hashable, now: float, per_minute: int) -> bool:
        """Count a move, unless it is one too many. The first of those raises."""
        while self._recent and self._recent[0][0] <= now - _MINUTE:
            _, earlier = self._recent.popleft()
            self._counts[earlier] -= 1
            self._refused.discard(earlier)
            if not self._counts[earlier]:
                del self._counts[earlier]
        if not per_minute:
            return True
        if self._counts[player] < per_minute:
            self._counts[player] += 1
            self._recent.append((now, player))
            return True
        if player in self._refused:
            return False
        self._refused.add(player)
        raise GameError(
            Plural(
                "That is more than {limit} move in a minute. Wait a little, then send it again.",
                "That is more than {limit} moves in a minute. Wait a little, then send it again.",
                per_minute,
            ),
            limit=per_minute,
        )
