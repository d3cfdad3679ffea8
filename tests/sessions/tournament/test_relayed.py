"""A tournament that another plugin opens."""

import re
from pathlib import Path

import pytest

from tests.stage.play import error, only

from .evening import START

MANUAL = Path(__file__).parents[3] / "docs" / "games-night.md"
WEEK = 604800


@pytest.fixture
def alias(stage, owner):
    stage.load("Aka")
    owner.say('.aka add cup "uctournament $*"')


def test_the_manuals_weekly_night(stage, night, owner):
    stage.load("Scheduler")
    owner.say(re.search(r"(?m)^\.scheduler .*", MANUAL.read_text())[0])
    stage.wait(1)
    assert "A tournament of Undercut to 20 is open. For 45 minutes," in night.channel
    assert night.tournament.entrants == ()
    night["ann"].say(".uctournament join")
    stage.wait(601)
    assert night.channel.endswith("The tournament has fewer than two players, so it is off.")
    stage.wait(WEEK - 600)
    for nick in ("ann", "bob"):
        night[nick].say(".uctournament join")
    stage.wait(300)
    assert "Players: ann, bob. It begins in 5 minutes, if" in night.status("ann")
    stage.wait(300 + START)
    assert night.games == [["ann", "bob"]]
    owner.say(".scheduler remove night")


def test_an_empty_one_outlasts_a_crash_and_has_a_page(stage, night, alias):
    night["ann"].say(".cup open 1")
    stage.wait(300)
    night.crash()
    assert b"Waiting for players" in night.page().body
    for nick in ("ann", "bob"):
        night[nick].say(".uctournament join")
    stage.wait(320)
    night.play("bob", "ann")
    assert "bob wins the tournament" in night.channel


def test_only_an_op_controls_it(net, night, alias):
    night["ann"].say(".cup open")
    for nick in ("ann", "bob"):
        night[nick].say(".uctournament join")
    for verb in ("begin", "finish", "stop"):
        assert "needs +o" in error(night["ann"].say(f".uctournament {verb}"))
    net.mode("+o ann")
    night["ann"].say(".uctournament begin")
    assert night.games == [["ann", "bob"]]


def test_another_plugin_only_opens_and_shows_it(net, night, alias):
    assert "from its channel" in error(night["ann"].whisper("cup #games open"))
    night.begin("ann bob")
    for verb in ("join", "leave", "begin", "finish", "stop"):
        assert f".uctournament {verb} yourself" in error(night["ann"].say(f".cup {verb}"))
    shown = only(night["ann"].say(".cup"))
    assert "Standings: " in shown
    assert "You are" not in shown
    net.mode("+s")
    assert "There is no tournament" in only(night["ann"].whisper("cup #games"))


def test_message_parser_opens_one(stage, night, owner):
    stage.load("MessageParser")
    owner.say('.messageparser add "^games night$" "uctournament open"')
    night["ann"].say("games night")
    assert night.tournament.entrants == ()
