"""Tournaments from a release that struck a leaver's games."""

import json
import sqlite3
from contextlib import closing, contextmanager

from tests.stage.play import play_round
from tests.store.test_released import open_stored
from tests.web.pages import main_of, text

from .evening import START
from .test_page import heading, table_of


@contextmanager
def as_first_scored(stage):
    stage.unload("Undercut")
    with closing(sqlite3.connect(stage.data / "gameroom" / "undercut.sqlite3")) as sql, sql:
        sql.execute("UPDATE tournaments SET scoring = 1")
        sql.execute("UPDATE entrants SET laps = 0 WHERE laps IS NOT NULL")
        yield sql
    stage.load("Undercut")
    stage.wait(START)


def test_a_released_database_keeps_its_finished_tournament(stage, night):
    open_stored(stage, "v2")
    assert heading(night) == "cy wins the tournament"
    assert [row[:3] for row in table_of(night)] == [["1", "cy", "2"], ["2", "dee", "0"]]
    assert "gave up" not in text(main_of(night.page()))


def test_a_finished_one_keeps_its_struck_games(stage, night):
    night.begin("ann bob cyd", "1 5 minutes")
    night.play("ann", "bob")
    night.play("ann", "cyd")
    night["ann"].say(".uctournament leave")
    night["ann"].say(".uctournament finish")
    night.play("cyd", "bob")
    assert heading(night) == "ann wins the tournament"
    with as_first_scored(stage):
        pass
    assert heading(night) == "cyd wins the tournament"
    assert table_of(night)[2] == ["–", "ann withdrawn", "–", "–", "–"]
    assert "are struck out" in text(main_of(night.page()))


def test_a_live_one_keeps_what_was_struck_and_goes_on_by_the_present_rules(stage, night):
    night.begin("ann bob cyd dee", "1 30 minutes")
    night["ann"].say(".uctournament leave")
    with as_first_scored(stage) as sql:
        state = json.loads(sql.execute("SELECT state FROM tournaments").fetchone()[0])
        del state["opener"]
        for entrant in state["entrants"]:
            del entrant["owes"], entrant["laps_counted"]
            entrant.update(first_lap=0, laps_done=0, ticket=0)
        sql.execute("UPDATE tournaments SET state = ?", (json.dumps(state),))
    assert "Standings: bob(0), cyd(0), dee(0). Withdrawn: ann." in night.status("bob")
    play_round(night["cyd"], night["dee"], (5, 1))
    night["cyd"].say(".uctournament leave")
    night["ann"].say(".uctournament finish")
    assert "Standings: cyd(2), bob(0), dee(0). Withdrawn: ann, cyd." in night.channel
    assert heading(night) == "cyd wins the tournament"
