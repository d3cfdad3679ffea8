import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gameroom.store import Store, backups
from gameroom.store.errors import StoreError

from .games import finished


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backup").mkdir()
    return tmp_path / "backup"


def copy_on(day, store, folder):
    copy = folder / f"{store.database.path.name}.2026-01-{day:02}.backup"
    backups.write_copy(store.database, copy)
    return copy


def test_a_copy_is_private_and_a_game_can_be_stored_while_it_is_made(store, folder, monkeypatch):
    store.history.add(finished())
    games = iter([finished()])

    def play_meanwhile(seconds):
        for game in games:
            with ThreadPoolExecutor(1) as thread:
                thread.submit(store.history.add, game).result(30)

    monkeypatch.setattr("gameroom.store.database._PAGES_COPIED_AT_ONCE", 2)
    monkeypatch.setattr("time.sleep", play_meanwhile)
    copy = copy_on(1, store, folder)
    assert list(folder.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(Store(copy)) as restored:
        assert [bool(restored.history.game(number)) for number in (1, 2)] == [True, True]


def test_a_locked_database_gets_no_copy(store, path, folder):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            copy_on(1, store, folder)
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(("age", "is_kept"), [(5 * 86400, True), (5 * 86400 + 1, False)])
def test_an_upgrades_copy_ages_out(store, path, folder, monkeypatch, age, is_kept):
    copy = path.with_name(f"{path.name}.v3-1.backup")
    copy.touch()
    os.utime(copy, (0, 0))
    monkeypatch.setattr("time.time", lambda: age)
    copy_on(1, store, folder)
    assert copy.exists() is is_kept


def test_the_last_five_stay_and_nothing_else_is_deleted(store, path, folder):
    others = [folder / "users.conf.backup.1", folder / f"{path.name}.v1-1.backup"]
    for file in (*others, folder / f"{path.name}.2025-12-31.backup.killed.new"):
        file.touch()
    copies = [copy_on(day, store, folder) for day in range(2, 10)]
    assert set(folder.iterdir()) == {*others, *copies[-5:]}
    # The clock has been set back.
    assert copy_on(1, store, folder).exists()


def test_a_damaged_database_pushes_out_no_good_copy(store, path, folder):
    copies = {copy_on(day, store, folder) for day in range(1, 6)}
    with closing(sqlite3.connect(path)) as other:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'records'"
        (root,) = other.execute(query).fetchone()
        # So that the store reads its pages afresh.
        other.execute("CREATE TABLE other (text)")
    with path.open("r+b") as file:
        file.seek((root - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StoreError, match="damaged"):
        copy_on(6, store, folder)
    assert set(folder.iterdir()) == copies
