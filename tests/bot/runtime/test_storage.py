import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.stage.play import begin, error, only, play_round, to


@pytest.fixture
def path(stage):
    return stage.data / "gameroom" / "undercut.sqlite3"


@contextmanager
def locked(stage, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield
    assert all("Cannot write" in line for line in stage.errors)
    assert stage.errors
    stage.errors.clear()


def test_play_goes_on_after_a_reload(stage, net, alice, bob, carol):
    begin(alice, bob, "flaunt1")
    play_round(alice, bob)
    alice.whisper("3")
    carol.say(".ucstart")
    start = len(net.said)
    stage.reload("Undercut")
    said = " ".join(to("#games", net.said[start:]))
    assert "I am back, and play goes on. Flaunt1 to 40. Round 2. Total: alice(7), bob(0)." in said
    assert "carol is waiting" in said
    assert only(bob.whisper("1")).startswith("[1] alice: 3x2, bob: 1 //")


def test_limnorias_own_reload_command(alice, bob, owner):
    begin(alice, bob)
    alice.whisper("3")
    assert any("succeeded" in line for line in owner.whisper("reload Undercut"))
    assert "Total: alice(7)" in only(bob.whisper("4"))


def test_a_last_line_that_was_never_sent_is_sent_once_after_a_restart(stage, net, alice, bob):
    begin(alice, bob, "5")
    with net.held():
        play_round(alice, bob)
        net.disconnect()
        stage.unload("Leviathan")
        stage.unload("Undercut")
    stage.load("Undercut")
    assert "alice wins" in only(to("#games", net.connect()))
    stage.reload("Undercut")
    assert len([line for line in to("#games", net.said) if "alice wins" in line]) == 1
    assert "1 won, 0 lost" in only(alice.say(".ucstats"))
    assert "wants a rematch" in only(alice.say(".ucrematch"))


def test_a_move_that_cannot_be_stored_is_not_made(stage, path, alice, bob, carol):
    begin(alice, bob, "5")
    alice.whisper("3")
    with locked(stage, path):
        assert "not made. The game database is locked" in error(alice.whisper("1"))
        assert "not made" in error(bob.whisper("4"))
        assert "locked" in error(bob.say(".ucleave"))
        assert "locked" in error(carol.say(".ucstart"))
    assert len(stage.tables()) == 1
    assert "Total: alice(7), bob(0). The game is over." in only(bob.whisper("4"))
    assert "1 won, 0 lost" in only(alice.say(".ucstats"))


def test_a_join_that_cannot_be_stored_leaves_the_table_open(stage, path, alice, bob):
    alice.say(".ucstart bob")
    with locked(stage, path):
        assert "locked" in error(bob.say(".ucjoin"))
    assert "alice against bob" in bob.say(".ucjoin")[0]


@pytest.mark.parametrize("tries_to_move", [False, True])
def test_nobody_forfeits_because_the_database_was_locked(stage, path, alice, bob, tries_to_move):
    begin(alice, bob)
    alice.whisper("3")
    stage.wait(170)
    with locked(stage, path):
        if tries_to_move:
            assert "not made" in error(bob.whisper("4"))
        else:
            assert stage.wait(15) == []
    assert stage.wait(100) == []
    assert "alice wins" in stage.wait(110)[-1]


def test_a_closing_that_cannot_be_stored_is_tried_again(stage, path, alice):
    alice.say(".ucstart")
    stage.wait(290)
    with locked(stage, path):
        assert stage.wait(15) == []
    assert "closed" in only(stage.wait(10))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: "{not json",
        lambda data: "{}",
        lambda data: json.dumps({**data, "state": {"moves": [[9, 9]]}}),
        lambda data: json.dumps({**data, "state": {"pending": [5, 3]}}),
        lambda data: json.dumps({**data, "seats": data["seats"][:1]}),
        lambda data: json.dumps({**data, "terms": {**data["terms"], "grace": "long"}}),
        lambda data: json.dumps({**data, "settings": {}}),
    ],
)
def test_one_bad_stored_game_does_not_stop_the_others(stage, path, alice, bob, carol, damage):
    carol.say(".ucstart cpu")
    begin(alice, bob)
    stage.unload("Undercut")
    with closing(sqlite3.connect(path)) as database, database:
        table_id, data = database.execute("SELECT table_id, data FROM journal").fetchone()
        database.execute(
            "UPDATE journal SET data = ? WHERE table_id = ?", (damage(json.loads(data)), table_id)
        )
    stage.load("Undercut")
    assert "set_aside" in only(stage.errors)
    stage.errors.clear()
    assert "Total: alice(7)" in only(play_round(alice, bob))
    assert "opens table" in only(carol.say(".ucstart"))


@pytest.mark.parametrize("fault", ["newer", "damaged"])
def test_an_unusable_database_is_explained_and_left_alone(stage, net, path, alice, bob, fault):
    begin(alice, bob)
    stage.unload("Undercut")
    good = path.read_bytes()
    if fault == "newer":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 999")
    else:
        path.write_bytes(good[:5000])
    bad = path.read_bytes()
    stage.load("Undercut")
    assert fault in error(alice.say(".ucstart"))
    assert fault in error(alice.whisper("ucplay 3"))
    assert path.read_bytes() == bad
    stage.errors.clear()

    path.write_bytes(good)
    assert stage.wait(61)[0].startswith("I am back")
    assert "Total: alice(7)" in only(play_round(alice, bob))
