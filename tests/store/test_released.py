"""Databases written by a release open, whole, in every later one. Never regenerate them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from gameroom.text import unformatted
from tests.stage.play import only, play_round

STORED = Path(__file__).parents[1] / "cases" / "stored"


def open_stored(stage, version):
    for game in ("Undercut", "Leviathan"):
        stage.unload(game)
        shutil.copy(STORED / version / f"{game.lower()}.sqlite3", stage.data / "gameroom")
        stage.load(game)


@pytest.fixture
def version_1(stage, net, alice, bob, carol):
    net.user("erin")
    open_stored(stage, "v1")


@pytest.fixture
def version_2(stage):
    net = stage.network("services", accounts=True)
    users = {
        nick: net.user(nick, account=nick) for nick in ("ann", "ben", "cy", "dee", "eve", "fay")
    }
    open_stored(stage, "v2")
    stage.wait(61)
    return SimpleNamespace(**users)


def test_live_undercut_tables_go_on(version_1, net, bob, carol):
    assert "Total: alice(13), bob(1)." in only(bob.whisper("1"))
    assert "cpu (perfect)" in only(net.user("frank").say(".ucstatus"))
    assert only(carol.whisper("3")).startswith("[uc 2] carol: 3")
    dave = net.user("dave")
    assert "erin against dave" in dave.say(".ucjoin")[0]


def test_a_live_leviathan_match_goes_on(version_1, alice, bob):
    assert "Deal 2. Total: bob(15), alice(21)." in only(alice.whisper("lvstatus"))
    hand = "E11X E16Y P5X P10X R15X R16Y S6Y S17Y"
    assert only(bob.whisper("lvhand")).startswith(f"Your hand: {hand}")
    assert "alice takes the hit (Ray beats Angler)" in alice.whisper("R13X")[0]


def test_history_and_ratings_are_whole(version_1, alice, carol):
    assert "rating 1662" in only(alice.say(".ucstats"))
    assert "rating 1338" in only(alice.say(".lvstats"))
    assert "easy computer: 0 won, 1 lost" in carol.say(".ucstats")[1]
    assert alice.say(".ucreplay 1")[1].endswith("3!-4")
    heading, hits = alice.say(".lvreplay 1")
    assert "alice(7), bob(12). Won by bob." in heading
    assert hits.endswith("S13Y<S16X")


def test_slow_games_go_on(version_2):
    ann, ben = version_2.ann, version_2.ben
    assert "Total: ann(3), ben(0)." in ben.whisper("ucplay ann 2")[0]
    assert "71 hours left" in only(ann.whisper("lvstatus"))
    assert "Ray beats Angler" in ben.whisper("R1Y")[0]


def test_a_series_and_a_tournament_go_on(version_2):
    assert "eve wins the series" in play_round(version_2.eve, version_2.fay)[0]
    said = [line for _ in range(2) for line in play_round(version_2.cy, version_2.dee)]
    assert any("cy wins the tournament" in line for line in said)
    assert "2 tournaments" in " ".join(version_2.cy.say(".ucstats"))


def test_void_and_unrated_games_and_subscriptions_are_kept(version_2):
    assert "1 won, 0 lost" in only(version_2.ann.say(".ucstats"))
    assert "void" in version_2.ann.say(".ucreplay 2")[0]
    assert "Won by ben" in version_2.ann.say(".ucreplay 3")[0]
    assert "notices are on" in only(version_2.fay.say(".ucnotify"))


@pytest.fixture
def version_3(stage):
    net = stage.network("services", accounts=True)
    users = {nick: net.user(nick, account=nick) for nick in ("ann", "ben", "cy", "dee", "pest")}
    open_stored(stage, "v3")
    stage.wait(1)
    return SimpleNamespace(net=net, **users)


def test_a_party_and_a_tournament_with_a_walkover_go_on(stage, version_3):
    version_3.ben.whisper("2")
    stage.wait(8)
    assert "Total: ann(10), ben(-10)." in unformatted(version_3.net.said[-1])
    said = unformatted(" ".join(play_round(version_3.cy, version_3.dee)))
    assert "cy(4), dee(2), eve(0)" in said


def test_bans_challenges_and_who_stopped_a_game_are_kept(version_3):
    assert "banned" in only(version_3.pest.say(".ucstart"))
    assert "owner" in version_3.ann.say(".ucreplay 2")[0]
    assert "rating 1662" in only(version_3.ann.say(".ucstats user:fay"))
    assert "ann challenges you" in only(version_3.net.user("gus", account="gus").query)


def test_a_daily_try_goes_on_and_keeps_its_day_hidden(version_3):
    ann, ben = version_3.ann, version_3.ben
    assert "Your hand: A5Y A20X" in only(ben.whisper("lvhand"))
    assert "no such game" in only(ann.say(".lvreplay 1"))
    ben.whisper("lvleave")
    assert "the daring computer" in ann.say(".lvreplay 1")[0]


def open_edited(stage, version, kind, edit):
    """Open a release's Undercut database with the first journal row of a kind changed."""
    stage.unload("Undercut")
    path = shutil.copy(STORED / version / "undercut.sqlite3", stage.data / "gameroom")
    with closing(sqlite3.connect(path)) as sql, sql:
        query = "SELECT table_id, data FROM journal WHERE data LIKE ? ORDER BY position"
        name, data = sql.execute(query, [f"%{kind}%"]).fetchone()
        data = edit(json.loads(data))
        sql.execute("UPDATE journal SET data = ? WHERE table_id = ?", (json.dumps(data), name))
    stage.load("Undercut")


def test_an_ending_that_was_never_sent_reaches_the_channel_and_the_players(stage, net, alice, bob):
    ended = {"outcome": {"winner": 0, "reason": "resigned"}, "last_line": "bob resigns."}
    open_edited(stage, "v1", '"bob"', lambda data: {**data, **ended})
    stage.wait(5)
    assert {line.to for line in net.everything if "bob resigns." in line} == {
        "#games",
        "alice",
        "bob",
    }


def test_an_opener_who_had_not_picked_can_still_stop_the_party(stage):
    opener = stage.network("services", accounts=True).user("zed", account="zed")
    open_edited(
        stage, "v3", '"rounds"', lambda data: {**data, "opener": ["zed", opener.mask, "zed"]}
    )
    assert "zed stops the party" in only(opener.say(".ucparty stop"))


def test_a_damaged_row_does_not_stop_the_upgrade(stage, alice):
    open_edited(stage, "v1", '"bob"', lambda data: {**data, "seats": 7})
    assert "set_aside" in stage.errors.pop()
    assert "rating 1662" in only(alice.say(".ucstats"))


@pytest.fixture
def version_4(stage):
    net = stage.network("services", accounts=True)
    users = {nick: net.user(nick, account=nick) for nick in ("ann", "ben", "cy", "dee")}
    gus = net.user("gus")
    open_stored(stage, "v4")
    stage.wait(1)
    return SimpleNamespace(net=net, gus=gus, **users)


def test_a_tournament_a_party_with_seats_and_a_waiting_game_go_on(stage, version_4):
    assert "cy wins the tournament" in unformatted(" ".join(version_4.dee.whisper("4")))
    version_4.ben.whisper("2")
    stage.wait(8)
    assert "Total: ann(10), ben(-10)." in unformatted(version_4.net.said[-1])
    assert "Round 2." in version_4.gus.whisper("ucstatus")[0]


def test_who_voided_or_banned_and_the_address_that_began_a_record_are_kept(version_4):
    assert "voided by owner" in version_4.ann.say(".ucreplay 2")[0]
    assert "owner ended it by banning" in version_4.ann.say(".ucreplay 3")[0]
    assert "ask the bot's owner" in only(version_4.net.user("hal", "x@elsewhere").say(".ucforget"))
    version_4.gus.whisper("resign")
    assert "are forgotten" in only(version_4.gus.say(".ucforget"))


def test_a_parked_daily_try_is_taken_up(version_4):
    assert "Your hand:" in only(version_4.ann.whisper("lvdaily"))
