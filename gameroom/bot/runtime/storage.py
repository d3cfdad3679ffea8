"""Writes tables to the store, and reads them back."""

from __future__ import annotations

import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Callable

from supybot import conf, ircdb, log, world

from ...rules.fields import with_ending
from ...sessions.game import AnyGame, Settings
from ...sessions.party import party
from ...sessions.players.people import Person
from ...sessions.table import ladder, snapshot
from ...sessions.table.table import Phase, Table
from ...store import Store, backups
from ...store.errors import StoreError
from ...store.values import FinishedGame, Player, StoredGame


def as_player(person: Person, level: str | None = None) -> Player:
    return Player(person.name, person.key, level, person.host_hash)


class Storage(Store):
    """One game's database, with its backups and its log. Making this opens it."""

    def __init__(self, game: AnyGame, path: Path) -> None:
        super().__init__(path)
        self._game = game
        self._path = path
        self._copying: threading.Thread | None = None
        world.flushers.append(self._upkeep)

    def _upkeep(self) -> None:
        """Erase the bans that have run out, and begin today's backup if there is none."""
        directory = conf.supybot.directories.backup()
        # /dev/null is Limnoria's way to turn backups off, on every system.
        is_off = directory == "/dev/null"
        with self.if_possible():
            self.bans.erase_expired(time.time())
            if is_off:
                backups.delete_old_upgrade_copies(self.database.path)
        copy = backups.todays_copy(self._path, Path(directory).absolute())
        is_copying = self._copying and self._copying.is_alive()
        if not (is_off or world.dying or is_copying or copy.exists()):
            self._copying = threading.Thread(target=self._back_up, args=(copy,), name=copy.name)
            self._copying.start()

    def _back_up(self, copy: Path) -> None:
        try:
            backups.write_copy(self.database, copy)
        except StoreError as error:
            log.error("Cannot back up %s to %s: %s", self._path, copy, error.__cause__ or error)

    def close(self) -> None:
        with suppress(ValueError):
            world.flushers.remove(self._upkeep)
        if self._copying:
            self._copying.join()
        super().close()

    def load(self, check: Callable[[Settings], object]) -> tuple[list[Table], list[party.Party]]:
        """Read the journal, less any row that is damaged or whose settings make `check` raise."""
        tables, parties = [], []
        for table_id, data in self.journal.load():
            try:
                if table_id.startswith(party.ID_PREFIX):
                    parties.append(party.load(table_id, data or {}))
                    continue
                table = snapshot.load(table_id, data or {}, self._game)
                check(table.settings)
                tables.append(table)
            except Exception as error:
                self.set_aside(table_id, error)
        return tables, parties

    def set_aside(self, table_id: str, error: Exception) -> None:
        # Only the kind of error: its message could quote a hand.
        text = "Game %s in %s cannot be restored (%s). It is kept in the table set_aside."
        log.error(text, table_id, self._path, type(error).__name__)
        with self.if_possible():
            self.journal.set_aside(table_id)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._logged(), super().transaction():
            yield

    @contextmanager
    def if_possible(self) -> Iterator[None]:
        """Log and swallow a failure to write, for what no game depends on."""
        with suppress(StoreError), self._logged():
            yield

    def save(self, table: Table) -> None:
        if table.phase is Phase.CLOSED:
            self.journal.delete(table.id)
        else:
            self.journal.save(table.id, snapshot.dump(table, self._game))

    def archive(self, table: Table) -> StoredGame:
        assert table.outcome
        first, second = (as_player(seat.person, seat.level) for seat in table.seats)
        game = FinishedGame(
            network=table.network,
            channel=table.channel,
            public=table.is_public,
            players=(first, second),
            record=with_ending(self._game.record(table.position), table.outcome),
            outcome=table.outcome,
            scores=table.position.scores,
            ended_at=time.time(),
            counts=self._game.counts(table.position),
            rated=table.is_rated,
            stopped_by=as_player(table.stopped_by) if table.stopped_by else None,
            by_ban=table.by_ban,
        )
        stored = self.history.game(self.history.add(game))
        assert stored
        return stored

    def match_bot_users(self, seated: Collection[str | None]) -> None:
        names = {user_id: str(user.name) for user_id, user in ircdb.users.items()}
        with self.if_possible():
            self.bot_users.match(names, seated)

    def ladder_level(self, network: str, key: str) -> str:
        results = self.history.computer_results(network, key)
        return ladder.level_after(self._game.levels, results)

    @contextmanager
    def _logged(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            log.error("Cannot write to %s: %s", self._path, error.__cause__ or error)
            raise
