"""The database as a file: making one whole or not at all, and noticing one that is damaged."""

from __future__ import annotations

import os
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from .errors import DAMAGED, READ_ONLY, UNAVAILABLE, StoreError

# SQLite's default, from before the oldest version that is supported.
_PAGE_BYTES = 4096


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """Build a database that only its owner can read, and name it once it is complete."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name + ".", suffix=".new")
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            # One sync at the end, when no move is waiting for the copy.
            connection.execute("PRAGMA synchronous = OFF")
            yield connection
        os.fsync(handle)
        os.replace(draft, path)
    finally:
        os.close(handle)
        Path(draft).unlink(missing_ok=True)


def create(path: Path, schema: str) -> None:
    if _has_log(path):
        # The log of a database that has gone missing, which SQLite would throw away.
        raise StoreError(DAMAGED)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with new_database(path) as connection:
        connection.executescript(f"BEGIN; {schema} COMMIT;")


def name_for_upgrade_copy(path: Path, version: int) -> Path:
    names = (Path(f"{path}.v{version}-{number}.backup") for number in count(1))
    return next(name for name in names if not name.exists())


def check_usable(path: Path) -> None:
    """Refuse a file that is damaged or read-only, and take away others' permissions on it."""
    if not path.is_file():
        raise StoreError(UNAVAILABLE)
    mode = stat.S_IMODE(path.stat().st_mode)
    if not mode & stat.S_IWUSR or not os.access(path, os.W_OK):
        raise StoreError(READ_ONLY)
    # Some file systems have no permissions to set.
    with suppress(PermissionError):
        path.chmod(mode & stat.S_IRWXU)
    check_length(path)
    if _has_log(path):
        # A connection that can write would fold the log into the file, even a damaged one.
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as reader:
            check_integrity(reader)


def check_length(path: Path) -> None:
    """Refuse the truncations that SQLite does not notice: to nothing, or within a page."""
    size = _size_of(path)
    if not size or size % _PAGE_BYTES:
        raise StoreError(DAMAGED)


def check_integrity(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StoreError(DAMAGED)


def _has_log(path: Path) -> bool:
    """Whether a write-ahead log lies beside the database, as releases up to 1.2.0 left one."""
    return bool(_size_of(Path(f"{path}-wal")))


def _size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
