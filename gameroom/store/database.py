"""The connection to a game's database: opening it, migrating it, and its transactions."""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from . import files, schema
from .errors import DAMAGED, LOCKED, NEWER, OLD_SQLITE, UNAVAILABLE, StoreError, as_store_error

# Short, because the bot's main thread is what waits.
BUSY_MILLISECONDS = 250
# The first with window functions.
OLDEST_SQLITE = (3, 25)
_PAGES_COPIED_AT_ONCE = 256
# SQLite's result codes, which Python names only from 3.11 on.
_BUSY_OR_LOCKED = (5, 6)
# EXTRA also syncs the deletion of the journal, which is the moment of a commit.
_SETTINGS = ("journal_mode = DELETE", "synchronous = EXTRA", "secure_delete = ON")


class Database:
    """One SQLite file, created if there is none. Every failure is a StoreError.

    Moves, web pages and backups take turns at one connection, so none can lock another out.
    """

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed = ".".join(map(str, OLDEST_SQLITE))
            raise StoreError(OLD_SQLITE, needed=needed, found=sqlite3.sqlite_version)
        self.lock = threading.RLock()
        self._is_damaged = False
        self._depth = 0
        with as_store_error():
            self.path = path.resolve()
            is_new = not self.path.exists()
            if is_new:
                files.create(self.path, schema.FIRST_SCHEMA)
            files.check_usable(self.path)
            self._sqlite = sqlite3.connect(
                self.path, BUSY_MILLISECONDS / 1000, isolation_level=None, check_same_thread=False
            )
        self._sqlite.text_factory = lambda raw: raw.decode(errors="replace")
        try:
            self._migrate(is_new)
        except BaseException:
            self.close()
            raise

    def _migrate(self, is_new: bool) -> None:
        version = self.value("PRAGMA user_version")
        if self.value("PRAGMA application_id") != schema.APPLICATION_ID or version < 1:
            raise StoreError(DAMAGED)
        if version > len(schema.MIGRATIONS) + 1:
            raise StoreError(NEWER)
        for setting in _SETTINGS:
            self.run(f"PRAGMA {setting}")
        pending = schema.MIGRATIONS[version - 1 :]
        if pending and not is_new:
            self.copy_to(files.name_for_upgrade_copy(self.path, version))
        with self.transaction():
            for reached, steps in enumerate(pending, version + 1):
                for step in (*steps, f"PRAGMA user_version = {reached}"):
                    with self._turn():
                        step(self._sqlite) if callable(step) else self.run(step)

    def run(self, sql: str, *values: object) -> list[Any]:
        with self._turn():
            return self._sqlite.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        """Return the first row, or None."""
        return next(iter(self.run(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        """Return the first column of the first row, or None."""
        return (self.row(sql, *values) or (None,))[0]

    def insert(self, sql: str, *values: object) -> int:
        with self._turn():
            return self._sqlite.execute(sql, values).lastrowid or 0

    def write(self, sql: str, *values: object) -> int:
        """Run one statement in a transaction, and return the number of rows that it changed."""
        with self.transaction(), self._turn():
            return self._sqlite.execute(sql, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Store all that the block does, or none of it. Blocks may be nested."""
        with self.lock:
            begin, commit = "SAVEPOINT part", "RELEASE part"
            undo = ["ROLLBACK TO part", commit]
            if not self._depth:
                self._check_file()
                begin, commit, undo = "BEGIN IMMEDIATE", "COMMIT", ["ROLLBACK"]
            elif not self._sqlite.in_transaction:
                # SQLite gave the outer transaction up, as it may when the disk is full.
                raise StoreError(UNAVAILABLE)
            self.run(begin)
            self._depth += 1
            try:
                yield
                self.run(commit)
            except BaseException:
                with suppress(StoreError):
                    for statement in undo:
                        self.run(statement)
                raise
            finally:
                self._depth -= 1
            if not self._depth:
                self.run(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")

    def copy_to(self, path: Path) -> None:
        """Write a checked copy, a few pages at a time so that moves can be stored meanwhile."""

        def let_others_in(status: int, remaining: int, total: int) -> None:
            if status in _BUSY_OR_LOCKED:
                raise StoreError(LOCKED)
            self.lock.release()
            time.sleep(0.001)
            self.lock.acquire()

        with as_store_error(), files.new_database(path) as copy:
            with self.lock:
                self._sqlite.backup(copy, pages=_PAGES_COPIED_AT_ONCE, progress=let_others_in)
            files.check_integrity(copy)

    def close(self) -> None:
        with self._turn():
            self._sqlite.close()

    def _check_file(self) -> None:
        """Refuse to write to a file that has been damaged, cut or removed since it was opened."""
        if self._is_damaged:
            raise StoreError(DAMAGED)
        with self._turn():
            files.check_length(self.path)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self.lock:
            try:
                with as_store_error():
                    yield
            except StoreError as error:
                self._is_damaged |= error.template == DAMAGED
                if error.template == LOCKED:
                    # Wait once for all the tables: nothing waits again until a write succeeds.
                    self._sqlite.execute("PRAGMA busy_timeout = 0")
                raise
