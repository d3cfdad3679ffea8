"""Tournaments from 1.1.0, which struck a leaver's games. The figures are those that it showed."""

import shutil

import pytest

from tests.stage.play import play_round
from tests.store.test_released import STORED, open_stored
from tests.web.pages import main_of, text

from .evening import START
from .test_page import heading, table_of


@pytest.fixture
def with_laps(stage, night):
    for nick in ("ann", "bob", "cyd", "dee"):
        assert night[nick]
    stage.unload("Undercut")
    shutil.copy(STORED / "v2" / "laps.sqlite3", stage.data / "gameroom" / "undercut.sqlite3")
    stage.load("Undercut")
    stage.wait(START)


def test_a_released_database_keeps_its_finished_tournament(stage, night):
    open_stored(stage, "v2")
    assert heading(night) == "cy wins the tournament"
    assert [row[:3] for row in table_of(night)] == [["1", "cy", "2"], ["2", "dee", "0"]]
    assert "gave up" not in text(main_of(night.page()))


def test_a_finished_one_keeps_its_final_standings_until_a_game_is_void(with_laps, night):
    assert heading(night) == "bob wins the tournament"
    assert [row[:5] for row in table_of(night)] == [
        ["1", "bob", "108", "56", "+212"],
        ["2", "ann withdrawn", "4", "2", "+8"],
        ["3", "cyd", "2", "56", "-220"],
    ]
    assert "struck out" in text(main_of(night.page()))
    night["owner"].say(".ucvoid 1")
    assert table_of(night)[1][:4] == ["2", "ann withdrawn", "2", "1"]


def test_a_live_one_keeps_what_was_struck_and_goes_on_by_the_present_rules(with_laps, night):
    assert "Standings: ann(0), bob(0), cyd(0), dee(0). Withdrawn: ann." in night.status("bob")
    play_round(night["cyd"], night["dee"], (5, 1))
    night["cyd"].say(".uctournament leave")
    night["owner"].say(".uctournament finish")
    assert "cyd wins the tournament! Standings: cyd(2), ann(0), bob(0), dee(0)." in night.channel
