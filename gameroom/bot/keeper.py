"""Keeps the journal in step with the tables."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Callable

from supybot import log

from ..rules.fields import with_ending
from ..rules.outcome import Outcome
from ..store import Filed, FinishedGame, Player, Store, StoreError
from ..tables import snapshot
from ..tables.game import AnyGame, Settings
from ..tables.table import Table


class Keeper:
    """Making one opens the database, or raises StoreError."""

    def __init__(self, game: AnyGame, path: Path) -> None:
        self._game = game
        self._path = path
        self._store = Store(path)
        self.history = self._store.history

    def close(self) -> None:
        self._store.close()

    def load(self, check: Callable[[Settings], object]) -> list[Table]:
        """The stored tables, less any that is damaged or whose settings make `check` raise."""
        tables = []
        for table_id, data in self._store.journal.load():
            try:
                table = snapshot.load(table_id, data or {}, self._game)
                check(table.settings)
                tables.append(table)
            except Exception as error:
                # Only the kind of error: its message could quote a hand.
                log.error(
                    "Game %s in %s cannot be restored (%s). It is kept in the table set_aside.",
                    table_id,
                    self._path,
                    type(error).__name__,
                )
                with self.if_possible():
                    self._store.journal.set_aside(table_id)
        return tables

    @contextmanager
    def changing(self, table: Table) -> Iterator[None]:
        """Store what the block does to the table's attributes, or undo it and raise."""
        before = dict(vars(table))
        try:
            with self._logged(), self._store.transaction():
                yield
                self.save(table)
        except BaseException:
            vars(table).update(before)
            raise

    @contextmanager
    def if_possible(self) -> Iterator[None]:
        """For a write that nobody is told about, and that no game depends on."""
        try:
            with self._logged():
                yield
        except StoreError:
            pass

    def save(self, table: Table) -> None:
        self._store.journal.save(table.id, snapshot.dump(table, self._game))

    def delete(self, table: Table) -> None:
        with self._logged():
            self._store.journal.delete(table.id)

    def file(self, table: Table, outcome: Outcome) -> Filed:
        first, second = (Player(seat.nick, seat.key, seat.level) for seat in table.seats)
        return self.history.add(
            FinishedGame(
                network=table.network,
                channel=table.channel,
                public=table.is_public,
                players=(first, second),
                record=with_ending(self._game.record(table.state), outcome),
                outcome=outcome,
                scores=table.position.scores,
                ended_at=table.ended_at,
                counts=self._game.have_both_moved(table.state),
            )
        )

    @contextmanager
    def _logged(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            log.error("Cannot write to %s: %s", self._path, error.__cause__ or error)
            raise
