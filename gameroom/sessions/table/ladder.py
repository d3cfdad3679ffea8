"""Which computer a person meets next. It follows from their results, so nothing else is stored."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

AUTO = "auto"
LOSSES_TO_GO_DOWN = 2


def level_after(levels: Sequence[str], results: Iterable[tuple[str, float]]) -> str:
    """Return the level that a person has reached.

    `results` are levels and scores, oldest first. Trying a harder level costs nothing.
    """
    rung = losses = 0
    for level, score in results:
        played = levels.index(level) if level in levels else -1
        if score == 1 and played >= rung:
            rung, losses = min(played + 1, len(levels) - 1), 0
        elif score == 0 and 0 <= played <= rung:
            losses += 1
            if losses == LOSSES_TO_GO_DOWN:
                rung, losses = max(rung - 1, 0), 0
    return levels[rung]
