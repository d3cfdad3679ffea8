"""What goes wrong with a database, in words that can be said in a channel."""

from __future__ import annotations

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from ..i18n import N_
from ..rules.errors import GameError

CLOSED = N_("The game database is closed. Try again in a moment.")
DAMAGED = N_(
    "The game database is damaged, and has been left as it is. "
    "The bot's owner can restore it from a backup."
)
FULL = N_("There is no room to store the game. The bot's owner needs to free some disk space.")
LOCKED = N_("The game database is locked by another program. Try again in a moment.")
NEWER = N_(
    "The game database was written by a newer version of this plugin, and has been left as it is. "
    "The bot's owner needs to upgrade the plugin."
)
OLD_SQLITE = N_(
    "The game database needs SQLite {needed} or later, and the bot's Python has {found}. "
    "The bot's owner needs to upgrade SQLite."
)
READ_ONLY = N_("The game database is read-only. The bot's owner needs to make it writable.")
UNAVAILABLE = N_(
    "The game database cannot be read or written. "
    "The bot's owner needs to check the data directory and its disk."
)

_BY_ERRNO = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EFBIG: FULL,
    errno.EACCES: READ_ONLY,
    errno.EPERM: READ_ONLY,
    errno.EROFS: READ_ONLY,
}
# Python has SQLite's error codes only from 3.11 on.
_BY_WORDS = {
    "locked": LOCKED,
    "is full": FULL,
    "readonly": READ_ONLY,
    "malformed": DAMAGED,
    "not a database": DAMAGED,
    "unsupported file format": DAMAGED,
    "no such table": DAMAGED,
    "no such column": DAMAGED,
    "closed database": CLOSED,
}


class StoreError(GameError):
    """The database failed, and nothing was stored. `__cause__` has the details for the log."""


@contextmanager
def as_store_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(_BY_ERRNO.get(error.errno or 0, UNAVAILABLE)) from error
    except sqlite3.Error as error:
        matches = (message for words, message in _BY_WORDS.items() if words in str(error))
        raise StoreError(next(matches, UNAVAILABLE)) from error
