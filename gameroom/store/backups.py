"""A copy of the database for each of the last few days."""

from __future__ import annotations

import glob
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from . import files
from .errors import DAMAGED, StoreError, as_store_error

KEPT_COPIES = 5


def todays_copy(database: Path, directory: Path) -> Path:
    day = time.strftime("%Y-%m-%d", time.gmtime(time.time()))
    return directory / f"{database.name}.{day}.backup"


def write_copy(database: Path, copy: Path) -> None:
    """Copy the database as of one moment, and then delete the oldest copies.

    It reads through a connection of its own, so no move waits for it. A damaged database raises
    StoreError, and so pushes out no good copy.
    """
    name = glob.escape(database.name)
    with as_store_error():
        # What a kill in the middle of a copy left behind.
        for draft in copy.parent.glob(f"{name}.*.backup.*.new*"):
            draft.unlink()
        source = sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)
        with closing(source), files.new_database(copy) as target:
            source.backup(target)
            if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StoreError(DAMAGED)
        others = set(copy.parent.glob(f"{name}.????-??-??.backup")) - {copy}
        for old in sorted(others, reverse=True)[KEPT_COPIES - 1 :]:
            old.unlink()
