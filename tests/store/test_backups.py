import sqlite3
import stat
from contextlib import closing

import pytest

from gameroom.store import Store, StoreError, backups

from .games import finished


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backup").mkdir()
    return tmp_path / "backup"


def copy_on(day, path, folder):
    copy = folder / f"{path.name}.2026-01-{day:02}.backup"
    backups.write_copy(path, copy)
    return copy


def test_a_copy_is_private_and_has_what_is_committed_but_only_in_the_log(store, path, folder):
    store.history.add(finished())
    with store.transaction():
        store.history.add(finished())
        copy = copy_on(1, path, folder)
    assert list(folder.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(Store(copy)) as restored:
        assert [bool(restored.history.game(number)) for number in (1, 2)] == [True, False]


def test_the_last_five_stay_and_nothing_else_is_deleted(store, path, folder):
    others = [folder / "users.conf.backup.1", folder / f"{path.name}.v1-1.backup"]
    for file in (*others, folder / f"{path.name}.2025-12-31.backup.killed.new"):
        file.touch()
    copies = [copy_on(day, path, folder) for day in range(2, 10)]
    assert set(folder.iterdir()) == {*others, *copies[-5:]}
    # The clock has been set back.
    assert copy_on(1, path, folder).exists()


def test_a_damaged_database_pushes_out_no_good_copy(store, path, folder):
    store.close()
    copies = {copy_on(day, path, folder) for day in range(1, 6)}
    with closing(sqlite3.connect(path)) as other:
        (root,) = other.execute("SELECT max(rootpage) FROM sqlite_master").fetchone()
    with path.open("r+b") as file:
        file.seek((root - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StoreError, match="damaged"):
        copy_on(6, path, folder)
    assert set(folder.iterdir()) == copies
