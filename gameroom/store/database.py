"""Connections, transactions and migrations."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from . import files, schema
from .errors import DAMAGED, NEWER, NO_WAL, OLD_SQLITE, UNAVAILABLE, StoreError, as_store_error

# Short, because the bot's main thread is what waits.
BUSY_SECONDS = 0.25
# The first with window functions.
OLDEST_SQLITE = (3, 25)


class SqlConnection:
    """An SQLite connection that threads take turns at, and that raises only StoreError."""

    def __init__(self, path: Path, mode: str, damaged: threading.Event) -> None:
        self.lock = threading.RLock()
        self._damaged = damaged
        self.sqlite = sqlite3.connect(
            f"{path.as_uri()}?mode={mode}",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        self.sqlite.text_factory = lambda raw: raw.decode(errors="replace")

    @contextmanager
    def turn(self) -> Iterator[None]:
        try:
            with self.lock, as_store_error():
                yield
        except StoreError as error:
            if error.template == DAMAGED:
                self._damaged.set()
            raise

    def run(self, sql: str, *values: object) -> list[Any]:
        with self.turn():
            return self.sqlite.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(self.run(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return (self.row(sql, *values) or (None,))[0]

    def insert(self, sql: str, *values: object) -> int:
        with self.turn():
            return self.sqlite.execute(sql, values).lastrowid or 0

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """For several reads that must agree with each other."""
        with self.turn():
            self.run("SAVEPOINT reading")
            try:
                yield
            finally:
                self.run("RELEASE reading")

    @property
    def in_transaction(self) -> bool:
        with self.turn():
            return self.sqlite.in_transaction

    def close(self) -> None:
        with self.turn():
            self.sqlite.close()


class Database:
    """One file and two connections: `reader` serves web pages, so that no move waits for one."""

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed = ".".join(map(str, OLDEST_SQLITE))
            raise StoreError(OLD_SQLITE, needed=needed, found=sqlite3.sqlite_version)
        self._damaged = threading.Event()
        self._depth = 0
        self._connections: list[SqlConnection] = []
        try:
            with as_store_error():
                self._path = path.resolve()
                self._open()
        except BaseException as error:
            self._close(checkpoint=False)
            # All that SQLite says of it is "disk I/O error".
            is_unexplained = isinstance(error, StoreError) and error.template == UNAVAILABLE
            if is_unexplained and files.refuses_shared_memory(path.parent):
                raise StoreError(NO_WAL) from error.__cause__
            raise

    def _connect(self, mode: str) -> SqlConnection:
        self._connections.append(SqlConnection(self._path, mode, self._damaged))
        return self._connections[-1]

    def _open(self) -> None:
        is_new = not self._path.exists()
        if is_new:
            files.create(self._path, schema.FIRST_SCHEMA)
        elif not self._path.is_file():
            raise StoreError(UNAVAILABLE)
        files.check_length(self._path)
        files.make_private(self._path)

        # Nothing that can write touches the file until it is known to be ours and whole.
        self.reader = self._connect("ro")
        version = self.reader.value("PRAGMA user_version")
        if self.reader.value("PRAGMA application_id") != schema.APPLICATION_ID or version < 1:
            raise StoreError(DAMAGED)
        if version > len(schema.MIGRATIONS) + 1:
            raise StoreError(NEWER)
        self._page_size = self.reader.value("PRAGMA page_size")
        files.check_length(self._path, self._page_size)
        self._size = files.size_of(self._path)

        self.writer = self._connect("rw")
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
            self.writer.run(f"PRAGMA {setting}")
        with self.transaction():
            pending = schema.MIGRATIONS[version - 1 :]
            if pending and not is_new:
                files.back_up(self.reader.sqlite, self._path, version)
            for reached, statements in enumerate(pending, version + 1):
                for statement in (*statements, f"PRAGMA user_version = {reached}"):
                    self.writer.run(statement)

    def _check_file(self) -> None:
        """Refuse to write to a file that has been damaged, cut or removed since it was opened."""
        with self.writer.turn():
            if self._damaged.is_set():
                raise StoreError(DAMAGED)
            size = files.size_of(self._path)
            if size < self._size:
                files.check_length(self._path, self._page_size)
                # SQLite compares the length with the header only when it reads the header afresh.
                probe = SqlConnection(self._path, "ro", self._damaged)
                try:
                    probe.run("PRAGMA user_version")
                finally:
                    probe.close()
            self._size = size

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.writer.lock:
            if not self._depth:
                self._check_file()
                begin, commit, undo = "BEGIN IMMEDIATE", "COMMIT", ["ROLLBACK"]
            elif self.writer.in_transaction:
                begin, commit = "SAVEPOINT part", "RELEASE part"
                undo = ["ROLLBACK TO part", commit]
            else:
                # SQLite gave the outer transaction up, as it may when the disk is full.
                raise StoreError(UNAVAILABLE)
            self.writer.run(begin)
            self._depth += 1
            try:
                yield
                self.writer.run(commit)
            except BaseException:
                with suppress(StoreError):
                    for statement in undo:
                        self.writer.run(statement)
                raise
            finally:
                self._depth -= 1

    def empty_log(self) -> None:
        """Leave no copy of deleted rows in the log. If that fails, closing does it later."""
        with suppress(StoreError):
            self.writer.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with suppress(StoreError):
            self._check_file()
        self._close(checkpoint=not self._damaged.is_set())

    def _close(self, checkpoint: bool) -> None:
        # The connection that closes last folds the log into the file, unless it is the reader.
        for connection in self._connections if checkpoint else reversed(self._connections):
            connection.close()
