"""The database as files: making them whole or not at all, and noticing one that was cut short."""

from __future__ import annotations

import mmap
import os
import sqlite3
import stat
import struct
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from .errors import DAMAGED, READ_ONLY, StoreError

# https://www.sqlite.org/fileformat.html#the_write_ahead_log
_WAL_HEADER = struct.Struct(">8xI4x8s8x")  # page size, salt
_FRAME_HEADER = struct.Struct(">II8s8x")  # page, pages in the database if this commits, salt


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """Build a database, for its owner's eyes only, that gets its name once it is complete."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name + ".", suffix=".new")
    os.close(handle)
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            yield connection
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def create(path: Path, schema: str) -> None:
    if size_of(_beside(path, "-wal")):
        # The log of a database that has gone missing, which SQLite would throw away.
        raise StoreError(DAMAGED)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with new_database(path) as connection:
        connection.executescript(f"BEGIN; {schema} COMMIT; PRAGMA journal_mode = WAL;")


def back_up(source: sqlite3.Connection, path: Path, version: int) -> None:
    names = (_beside(path, f".v{version}-{number}.backup") for number in count(1))
    with new_database(next(name for name in names if not name.exists())) as copy:
        source.backup(copy)


def make_private(path: Path) -> None:
    """Take away others' permissions, and refuse files that their owner may not write."""
    for file in filter(Path.exists, (path, _beside(path, "-wal"), _beside(path, "-shm"))):
        mode = stat.S_IMODE(file.stat().st_mode)
        if not mode & stat.S_IWUSR or not os.access(file, os.W_OK):
            raise StoreError(READ_ONLY)
        if mode & ~stat.S_IRWXU:
            # Some file systems have no permissions to set.
            with suppress(PermissionError):
                file.chmod(mode & stat.S_IRWXU)


def refuses_shared_memory(directory: Path) -> bool:
    """Whether a file there can be written but not mapped, as the index of the log must be."""
    with suppress(OSError), tempfile.TemporaryFile(dir=directory, buffering=0) as file:
        file.write(b"\0")
        try:
            mmap.mmap(file.fileno(), 1).close()
        except OSError:
            return True
    return False


def check_length(path: Path, page_size: int | None = None) -> None:
    """Refuse the truncations that SQLite does not notice.

    It takes an empty file for a new database, pads a last page that is incomplete, and believes
    the log about the number of pages. Even `integrity_check` passes a missing last page of a long
    value, which then reads as zeros, and no query tells which pages the log holds: so the log is
    read here. The database itself is not opened: closing it again would release every lock
    that this process has on it.
    """
    logged_page_size, page_count, logged = _read_log(_beside(path, "-wal"))
    size = size_of(path)
    if page_count:
        beyond_the_end = range(size // logged_page_size + 1, page_count + 1)
        whole = all(page in logged for page in beyond_the_end)
    else:
        whole = page_size is None or size % page_size == 0
    if not size or not whole:
        raise StoreError(DAMAGED)


def _read_log(path: Path) -> tuple[int, int, set[int]]:
    """The page size, the page count at the last commit (0 if none), and the pages in the log."""
    pages: set[int] = set()
    page_count = 0
    if size_of(path) < _WAL_HEADER.size:
        return 0, 0, pages
    with path.open("rb") as log:
        page_size, salt = _WAL_HEADER.unpack(log.read(_WAL_HEADER.size))
        while page_size and len(header := log.read(_FRAME_HEADER.size)) == _FRAME_HEADER.size:
            page, committed, frame_salt = _FRAME_HEADER.unpack(header)
            if frame_salt != salt:
                break
            pages.add(page)
            page_count = committed or page_count
            log.seek(page_size, os.SEEK_CUR)
    return page_size, page_count, pages
