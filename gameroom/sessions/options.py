"""What a table opens with, and the policies in which a slow game differs from a live one."""

from __future__ import annotations

from dataclasses import dataclass

AUTO, FULL, BRIEF = "auto", "full", "brief"
MOST_SLOW_GAMES_EACH = 5


@dataclass(frozen=True)
class TableOptions:
    """The values of the options and of the start command. Times are in seconds."""

    move_timeout: int
    join_timeout: int
    grace: int
    color: bool
    commentary: str = FULL
    best_of: int = 1
    # A move may take days. The clock runs before a player has been told and across a restart,
    # and a player may have several such games, so their lines have to name the game.
    slow: bool = False
    unrated: bool = False
