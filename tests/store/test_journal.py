import sqlite3
from contextlib import closing

import pytest

from gameroom.store import Store

from .games import finished


def test_tables_load_in_the_order_of_their_first_save_after_reopening(store, path):
    for table_id, data in [("b", {}), ("a", {"nick": "é\ud800"}), ("c", {}), ("b", {"n": 2})]:
        store.journal.save(table_id, data)
    store.journal.delete("c")
    store.journal.delete("never saved")
    store.close()
    with closing(Store(path)) as reopened:
        assert reopened.journal.load() == [("b", {"n": 2}), ("a", {"nick": "é\ud800"})]


@pytest.mark.parametrize("bad", [b'{"cut": ', b"[1]", b"\xff\xfe\x00", b"[" * 100_000], ids=len)
def test_a_bad_row_spares_the_others_and_can_be_set_aside(store, path, bad):
    for table_id in "abc":
        store.journal.save(table_id, {"id": table_id})
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("UPDATE journal SET data = CAST(? AS TEXT) WHERE table_id = 'b'", (bad,))
        assert store.journal.load() == [("a", {"id": "a"}), ("b", None), ("c", {"id": "c"})]
        store.journal.set_aside("b")
        assert [table_id for table_id, _ in store.journal.load()] == ["a", "c"]
        kept = other.execute("SELECT table_id, CAST(data AS BLOB) FROM set_aside").fetchall()
        assert kept == [("b", bad)]


def test_a_transaction_is_all_or_nothing_and_passes_on_the_callers_error(store):
    with pytest.raises(OSError, match="mine"), store.transaction():
        store.journal.save("a", {})
        store.history.add(finished())
        raise OSError("mine")
    assert store.journal.load() == []
    assert store.history.game(1) is None
    assert store.history.rankings.by_rating("libera", 5) == []


def test_an_inner_transaction_that_fails_undoes_only_its_own_part(store):
    with store.transaction():
        store.journal.save("outer", {})
        with pytest.raises(KeyError), store.transaction():
            store.journal.save("inner", {})
            raise KeyError
    assert store.journal.load() == [("outer", {})]


def test_each_network_keeps_its_last_heartbeat(store):
    assert store.journal.last_running("libera") == 0
    for network, now in (("Libera", 10), ("oftc", 20), ("libera", 30.5)):
        store.journal.note_running(network, now)
    assert list(map(store.journal.last_running, ("libera", "OFTC"))) == [30.5, 20]
