"""Databases written by a release open, whole, in every later one. Never regenerate them."""

import shutil
from pathlib import Path

import pytest

from tests.stage.play import only

STORED = Path(__file__).parents[1] / "cases" / "stored"


@pytest.fixture
def version_1(stage, net, alice, bob, carol):
    net.user("erin")
    for game in ("Undercut", "Leviathan"):
        stage.unload(game)
        shutil.copy(STORED / "v1" / f"{game.lower()}.sqlite3", stage.data / "gameroom")
        stage.load(game)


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
