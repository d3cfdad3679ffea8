"""A copy of the database for each of the last few days."""

from __future__ import annotations

import glob
import time
from pathlib import Path

from .database import Database
from .errors import as_store_error

KEPT_DAYS = 5


def todays_copy(database: Path, directory: Path) -> Path:
    day = time.strftime("%Y-%m-%d", time.gmtime(time.time()))
    return directory / f"{database.name}.{day}.backup"


def write_copy(database: Database, copy: Path) -> None:
    """Copy the database, and then delete the oldest copies.

    A damaged database raises StoreError, and so pushes out no good copy.
    """
    name = glob.escape(database.path.name)
    with as_store_error():
        # What a kill in the middle of a copy left behind.
        for draft in copy.parent.glob(f"{name}.*.backup.*.new*"):
            draft.unlink()
        database.copy_to(copy)
        others = set(copy.parent.glob(f"{name}.????-??-??.backup")) - {copy}
        for old in sorted(others, reverse=True)[KEPT_DAYS - 1 :]:
            old.unlink()
    delete_old_upgrade_copies(database.path)


def delete_old_upgrade_copies(database: Path) -> None:
    """Let an upgrade's copy age out like the daily ones, since it holds forgotten names too."""
    with as_store_error():
        for copy in database.parent.glob(f"{glob.escape(database.name)}.v*-*.backup"):
            if copy.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
                copy.unlink()
