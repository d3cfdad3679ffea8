"""SQLite: the journal of live games, the finished games and the ratings."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from pathlib import Path

from .bans import Bans
from .bot_users import BotUsers
from .dailies import Dailies
from .database import Database
from .errors import StoreError
from .history import History
from .journal import Journal
from .subscriptions import Subscriptions
from .values import AddedGame, FinishedGame, Player, RatingChange

__all__ = [
    "AddedGame",
    "FinishedGame",
    "History",
    "Journal",
    "Player",
    "RatingChange",
    "Store",
    "StoreError",
    "Subscriptions",
]


class Store:
    """The database of one game, created if there is none. Any thread may use it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._database = Database(Path(path))
        self.journal = Journal(self._database)
        self.subscriptions = Subscriptions(self._database)
        self.bot_users = BotUsers(self._database)
        self.bans = Bans(self._database)
        self.dailies = Dailies(self._database)
        self.history = History(self._database, self.subscriptions, self.bot_users)

    def transaction(self) -> AbstractContextManager[None]:
        """Store all that the block does, or none of it. Blocks may be nested."""
        return self._database.transaction()

    def close(self) -> None:
        self._database.close()
