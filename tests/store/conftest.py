from contextlib import closing

import pytest

from gameroom.store import Store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "gameroom" / "undercut.sqlite3"


@pytest.fixture
def store(path):
    with closing(Store(path)) as store:
        yield store


@pytest.fixture
def history(store):
    return store.history
