import errno
import json
import os
import shutil
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from gameroom.store import Store, errors, schema
from gameroom.store.errors import StoreError

from .games import NET, finished

PAGE = 4096
BULK = {"moves": "x" * 20 * PAGE}


def wal_of(path):
    return path.with_name(path.name + "-wal")


def contents(path):
    return [file.read_bytes() if file.exists() else b"" for file in (path, wal_of(path))]


def outside(path):
    return closing(sqlite3.connect(path, isolation_level=None))


@contextmanager
def refused(message):
    with pytest.raises(StoreError) as raised:
        yield
    assert str(raised.value) == message


def assert_refused_untouched(path, message):
    before = contents(path)
    with refused(message):
        Store(path)
    assert contents(path) == before


@pytest.fixture
def closed(store, path):
    store.journal.save("old", BULK)
    store.close()
    return path


@pytest.fixture
def killed(closed, tmp_path):
    """The files as a killed 1.2.0 left them, with the last moves in the write-ahead log alone."""
    copy = tmp_path / "killed.sqlite3"
    with outside(closed) as old:
        old.execute("PRAGMA journal_mode = WAL")
        old.execute("INSERT INTO journal VALUES (NULL, 'new', ?)", (json.dumps(BULK),))
        shutil.copy(closed, copy)
        shutil.copy(wal_of(closed), wal_of(copy))
    return copy


def test_moves_in_the_log_survive_a_kill(killed):
    with closing(Store(killed)) as store:
        assert store.journal.load() == [("old", BULK), ("new", BULK)]
        assert not wal_of(killed).exists()


def test_a_plain_copy_holds_all_that_was_stored(store, path, tmp_path):
    store.journal.save("move", {})
    assert store.database.value("PRAGMA synchronous") == 3
    assert os.listdir(path.parent) == [path.name]
    with closing(Store(shutil.copy(path, tmp_path))) as copy:
        assert copy.journal.load() == [("move", {})]


def test_a_kill_in_the_middle_of_a_write_is_rolled_back(store, path, tmp_path):
    store.journal.save("old", {})
    # With no cache, the pages go to the file before the commit.
    store.database.run("PRAGMA cache_size = 1")
    with store.transaction():
        store.journal.save("new", BULK)
        copy = shutil.copytree(path.parent, tmp_path / "killed")
    assert len(os.listdir(copy)) == 2
    with closing(Store(copy / path.name)) as restarted:
        assert restarted.journal.load() == [("old", {})]


@pytest.mark.parametrize("written", [0, PAGE, 5 * PAGE])
def test_a_kill_while_the_log_is_being_folded_in_is_not_damage(killed, closed, written):
    # The checkpoint has rewritten the old pages, header and all, and appended only some new ones.
    killed.write_bytes(closed.read_bytes()[: killed.stat().st_size + written])
    with closing(Store(killed)) as store:
        assert store.journal.load() == [("old", BULK), ("new", BULK)]


@pytest.mark.parametrize("state", ["closed", "killed"])
@pytest.mark.parametrize("length", [0, 1, 99, PAGE, 3 * PAGE + 17, -2 * PAGE, -2 * PAGE - 1])
def test_a_truncated_database_is_refused(request, state, length):
    path = request.getfixturevalue(state)
    path.write_bytes(path.read_bytes()[:length])
    assert_refused_untouched(path, errors.DAMAGED)


@pytest.mark.parametrize("lost", [1, 2000])
def test_a_cut_that_sqlite_would_fill_with_zeros_is_refused(killed, lost):
    killed.write_bytes(killed.read_bytes()[:-lost])
    assert_refused_untouched(killed, errors.DAMAGED)


def test_one_missing_byte_is_noticed(closed):
    closed.write_bytes(closed.read_bytes()[:-1])
    assert_refused_untouched(closed, errors.DAMAGED)


def test_a_log_without_its_database_is_kept(killed):
    killed.unlink()
    assert_refused_untouched(killed, errors.DAMAGED)
    assert not killed.exists()


def test_other_files_are_not_taken_over(tmp_path):
    (tmp_path / "text").write_bytes(b"not SQLite\n" * PAGE)
    with outside(tmp_path / "foreign") as other:
        other.executescript("PRAGMA user_version = 1; CREATE TABLE quotes (text);")
    for name in ("text", "foreign"):
        assert_refused_untouched(tmp_path / name, errors.DAMAGED)


@pytest.mark.parametrize("length", [0, PAGE, 20 * PAGE + 1])
@pytest.mark.parametrize("moved", [False, True])
def test_a_database_cut_while_open_takes_no_more_moves(closed, length, moved):
    with closing(Store(closed)) as store:
        if moved:
            store.journal.save("first", {})
        os.truncate(closed, length)
        before = contents(closed)
        with refused(errors.DAMAGED):
            store.journal.save("new", {})
    assert contents(closed) == before


def test_damage_that_shows_later_stops_all_writing(closed):
    with outside(closed) as other:
        (root,) = other.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'games'"
        ).fetchone()
    with closed.open("r+b") as file:
        file.seek((root - 1) * PAGE)
        file.write(b"\xff" * PAGE)
    before = contents(closed)
    with closing(Store(closed)) as store:
        with refused(errors.DAMAGED):
            store.history.public.game(1)
        with refused(errors.DAMAGED):
            store.journal.save("new", {})
    assert contents(closed) == before


def test_a_newer_database_is_refused(closed):
    with outside(closed) as other:
        other.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS) + 2}")
    assert_refused_untouched(closed, errors.NEWER)


def test_a_read_only_database_is_refused(closed):
    closed.chmod(0o400)
    assert_refused_untouched(closed, errors.READ_ONLY)
    closed.chmod(0o600)
    Store(closed).close()


def test_an_old_sqlite_is_named_before_anything_is_written(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    with refused(errors.OLD_SQLITE.format(needed="3.25", found="3.22.0")):
        Store(path)
    assert not path.parent.exists()


def test_a_lock_is_waited_for_once_until_a_write_succeeds(store, path):
    def patience():
        return store.database.value("PRAGMA busy_timeout")

    with outside(path) as other:
        other.execute("BEGIN IMMEDIATE")
        assert patience() == 250
        with refused(errors.LOCKED):
            store.journal.save("refused", {})
        assert (store.journal.load(), patience()) == ([], 0)
    store.journal.save("stored", {})
    assert patience() == 250


def test_a_locked_database_works_again_when_it_is_released(store, path):
    with outside(path) as other:
        other.execute("BEGIN IMMEDIATE")
        with refused(errors.LOCKED):
            Store(path)
        with refused(errors.LOCKED):
            store.journal.save("refused", {})
    store.journal.save("stored", {})
    assert store.journal.load() == [("stored", {})]


def test_a_full_database_stores_no_part_of_a_transaction(store):
    store.database.run("PRAGMA max_page_count = 1")
    with refused(errors.FULL), store.transaction():
        store.history.add(finished())
        store.journal.save("big", BULK)
    assert (store.journal.load(), store.history.game(1)) == ([], None)
    store.database.run("PRAGMA max_page_count = 1000")
    store.journal.save("big", BULK)
    assert store.journal.load() == [("big", BULK)]


def test_nothing_is_stored_after_sqlite_gives_a_transaction_up(store):
    with pytest.raises(StoreError), store.transaction():
        store.journal.save("before", {})
        store.database.run("ROLLBACK")
        store.journal.save("after", {})
    assert store.journal.load() == []


def test_a_full_disk_leaves_no_half_made_database(path, monkeypatch):
    def full(*paths):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(os, "replace", full)
    with refused(errors.FULL):
        Store(path)
    assert list(path.parent.iterdir()) == []


def test_an_unusable_path_is_refused_without_naming_it(closed):
    closed.parent.chmod(0o755)
    for unusable in (closed / "below-a-file.sqlite3", closed.parent):
        with refused(errors.UNAVAILABLE):
            Store(unusable)
    assert stat.S_IMODE(closed.parent.stat().st_mode) == 0o755


def test_odd_characters_in_the_path_are_no_uri_syntax(tmp_path):
    Store(tmp_path / "a b?mode=ro#é%41").close()
    assert os.listdir(tmp_path) == ["a b?mode=ro#é%41"]


def test_a_closed_store_says_so(store):
    store.close()
    for use in (
        store.journal.load,
        store.history.public.networks,
        lambda: store.journal.delete(""),
    ):
        with refused(errors.CLOSED):
            use()


def test_only_the_owner_can_read_the_files(closed):
    assert stat.S_IMODE(closed.stat().st_mode) == 0o600
    closed.chmod(0o644)
    with closing(Store(closed)) as store:
        store.journal.save("hand", {})
        modes = [stat.S_IMODE(file.stat().st_mode) for file in closed.parent.iterdir()]
    assert modes == [0o600]


def test_a_page_sees_no_half_stored_game(store):
    with ThreadPoolExecutor(1) as thread:
        with store.transaction():
            store.history.add(finished())
            page = thread.submit(store.history.public.latest_games, 5)
            store.history.add(finished())
        assert len(page.result(30)) == 2


def test_threads_take_turns(store):
    def play():
        for _ in range(25):
            store.history.add(finished())

    threads = [threading.Thread(target=play) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert store.history.find(NET, ["account:alice"]).tally == (100, 0, 0)


def version_and_tables(path):
    with outside(path) as other:
        tables = [table for (table,) in other.execute("SELECT table_id FROM journal")]
        return other.execute("PRAGMA user_version").fetchone()[0], tables


RENAME = ["UPDATE journal SET table_id = table_id || '!'"]


def test_a_migration_runs_once_after_a_backup_that_includes_the_log(killed, monkeypatch):
    old = len(schema.MIGRATIONS) + 1
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, RENAME, RENAME])
    Store(killed).close()
    Store(killed).close()
    (backup,) = killed.parent.glob("*.backup")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert version_and_tables(backup) == (old, ["new", "old"])
    assert version_and_tables(killed) == (old + 2, ["new!!", "old!!"])


def test_a_failed_migration_changes_nothing_and_overwrites_no_backup(closed, monkeypatch):
    before = version_and_tables(closed)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, RENAME, ["nonsense"]])
    for _ in range(2):
        with refused(errors.UNAVAILABLE):
            Store(closed)
    assert version_and_tables(closed) == before
    assert len(list(closed.parent.glob("*.backup"))) == 2


def test_a_new_database_takes_the_migrations_without_a_backup(path, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, RENAME])
    Store(path).close()
    assert version_and_tables(path) == (len(schema.MIGRATIONS) + 1, [])
    assert os.listdir(path.parent) == [path.name]
