"""SQLite: the journal of live games, the finished games and the ratings."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from pathlib import Path

from .bans import Bans
from .bot_users import BotUsers
from .dailies import Dailies
from .database import Database
from .history import History
from .journal import Journal
from .subscriptions import Subscriptions


class Store:
    """The database of one game, created if there is none. Any thread may use it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.database = database = Database(Path(path))
        self.journal = Journal(database)
        self.subscriptions = Subscriptions(database)
        self.bot_users = BotUsers(database)
        self.bans = Bans(database)
        self.dailies = Dailies(database)
        self.history = History(database, self.subscriptions, self.bot_users)

    def transaction(self) -> AbstractContextManager[None]:
        return self.database.transaction()

    def close(self) -> None:
        self.database.close()
