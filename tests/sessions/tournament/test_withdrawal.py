"""People and the bot come and go."""

import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from gameroom.bot.runtime import tournament_storage
from gameroom.bot.runtime.tournament_driver import TournamentDriver
from gameroom.sessions.table.clocks import HOLD_LIMIT
from gameroom.store.errors import UNAVAILABLE, StoreError
from tests.stage.play import error, play_round

from .evening import START


def test_a_leavers_unplayed_games_go_to_the_opponents_until_they_come_back(night):
    night.begin("ann bob cyd dee")
    night["ann"].say(".uctournament leave")
    assert "Any games that ann has not played go to the opponents." in night.channel
    assert "ann resigns" in night.channel
    night.crash()
    assert "Standings: bob(2), cyd(2), dee(2), ann(0). Withdrawn: ann." in night.status("ann")
    assert len(night.history.public.latest_games(10)) == 1
    night["ann"].say(".uctournament join")
    assert "Standings: bob(2), cyd(0), dee(0), ann(0)." in night.status("ann")
    night.stage.wait(START)
    night.play_out()
    assert night.channel.endswith("Standings: bob(6), ann(4), cyd(2), dee(0).")


def test_leaving_a_lost_last_game_does_not_win_the_tournament(stage, night):
    night.begin("ann bob", "1 1 minute")
    night.play("ann", "bob", (3, 1))
    stage.wait(60)
    night["ann"].say(".uctournament leave")
    assert "bob wins the tournament! Having given up fewer games decided it." in night.channel
    assert night.channel.endswith("Standings: bob(2), ann(2). Withdrawn: ann.")


def test_joining_and_leaving_overtakes_no_absent_leader(night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    night.play("ann", "cyd")
    for nick, verb in ("ann", "leave"), ("puppet", "join"), ("puppet", "leave"):
        night[nick].say(f".uctournament {verb}")
    night.play("bob", "cyd")
    assert "Standings: ann(6), bob(4), cyd(2), puppet(0)." in night.channel


def test_nobody_wins_without_a_game(night):
    night.open("ann bob")
    night["ann"].say(".uctournament begin")
    night["bob"].say(".uctournament leave")
    assert "The tournament has no winner. Standings: ann(2), bob(0)." in night.channel
    assert night.history.public.latest_games(10) == []
    assert b"No winner" in night.page().body


def test_nobody_wins_by_a_no_show_alone(stage, night):
    night.begin("ann bob")
    night["ann"].whisper("3")
    stage.wait(185)
    assert "The tournament has no winner. Standings: ann(2), bob(0)." in night.channel


def test_leaving_before_a_game_loses_nothing_and_dodges_nobody(stage, night):
    night.open("ann bob cyd dee eve", "1 30 minutes")
    night["ann"].say(".uctournament begin")
    assert "nothing to resign" in error(night["ann"].say(".ucleave"))
    night["ann"].say(".uctournament leave")
    night["ann"].say(".uctournament join")
    night.crash()
    assert night.history.public.latest_games(10) == []
    assert "You play bob next" in night.status("ann")
    night.play("cyd", "dee")
    assert night.games == [["bob", "eve"], ["cyd", "dee"]]
    night.play("bob", "eve")
    assert ["ann", "bob"] in night.games


@pytest.mark.parametrize("words", ["1", "1 30 minutes"])
def test_a_table_that_is_stopped_before_its_game_is_set_again(stage, night, owner, words):
    night.open("ann bob cyd", words)
    night["ann"].say(".uctournament begin")
    for _ in range(3):
        owner.say(".ucstop")
        assert night.games == [["ann", "bob"]]
    stage.wait(START)
    night.play("ann", "bob")
    assert len(night.history.public.latest_games(10)) == 1


def test_a_result_that_a_kill_kept_from_a_query_is_sent_after_it(net, night):
    night.begin("ann bob cyd")
    with net.held():
        play_round(night["ann"], night["bob"], (5, 1))
        assert "The game is over" in net.take_line()
        net.disconnect()
    assert not any("The game is over" in line for line in night["bob"].query)
    night.crash()
    for nick in ("ann", "bob"):
        assert sum("The game is over" in line for line in night[nick].query) == 1
    assert "You are playing cyd" in night["ann"].query[-1]


def test_whoever_runs_out_of_time_is_not_waited_for_twice(stage, night):
    night.begin("ann bob cyd")
    night["bob"].whisper("3")
    stage.wait(185)
    assert "ann is withdrawn" in night.channel
    assert night["ann"].query[-1].endswith("To come back: uctournament join")
    assert night.games == [["bob", "cyd"]]


def test_a_channel_without_a_move_limit_gets_one(stage, night):
    stage.set("plugins.Undercut.move_timeout", 0)
    night.begin("ann bob")
    stage.wait(610)
    assert "The tournament has no winner." in night.channel


def test_a_short_absence_costs_nothing_and_a_long_one_withdraws(stage, net, night):
    night.begin("ann bob cyd")
    night["cyd"].quit()
    night.play("ann", "bob")
    assert night.games == []
    back = net.user("cyd_", "cyd@cyd.example")
    assert night.games == [["ann", "cyd_"]]
    night["bob"].part()
    stage.wait(121)
    assert "bob did not come back, and is withdrawn" in night.channel
    back.rename("cyd")
    assert "You are playing cyd." in night.status("ann")


def test_a_new_connection_gets_the_place_of_a_dead_one(net, night):
    night.begin("ann bob cyd")
    again = net.user("cyd_", "cyd@cyd.example")
    assert "your old connection" in again.say(".uctournament join")[0]
    night["cyd"].quit("Ping timeout")
    night.play("ann", "bob")
    assert night.games == [["ann", "cyd_"]]


def test_a_leader_who_has_met_everybody_can_go(stage, night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    night.play("ann", "cyd")
    night["ann"].quit()
    stage.wait(121)
    night["dee"].say(".uctournament join")
    night.play("cyd", "bob")
    night.play("dee", night.games[0][0])
    night.play_out()
    assert "ann wins the tournament" in night.channel


def test_another_persons_taking_the_nick_takes_no_place(net, night):
    night.begin("ann bob cyd")
    night["cyd"].quit()
    assert "another address" in net.user("cyd", "other@elsewhere").say(".uctournament join")[0]
    night.play("ann", "bob")
    assert night.games == []


def test_sitting_at_another_table_does_not_hold_it_up_for_ever(stage, night):
    stage.set("plugins.Undercut.join_timeout", 0)
    night["bob"].say(".ucstart")
    night.begin("ann bob")
    stage.wait(HOLD_LIMIT + 20)
    assert "Fewer than two players are left." in night.channel


def test_a_stopped_game_is_played_once_more(stage, night, owner):
    night.begin("ann bob")
    owner.say(".ucstop")
    stage.wait(START)
    assert night.games == [["ann", "bob"]]
    owner.say(".ucstop")
    assert "The tournament has no winner." in night.channel


@pytest.mark.parametrize("how", ["kick", "mute", "disconnect"])
def test_nobody_is_withdrawn_for_what_is_done_to_the_bot(stage, net, night, how):
    night.begin("ann bob cyd", "1 5 minutes")
    night["cyd"].part()
    night["bob"].say(".uctournament leave")
    {"kick": lambda: net.kick("bot"), "mute": lambda: net.mode("+m"), "disconnect": net.disconnect}[
        how
    ]()
    stage.wait(600)
    night["cyd"].join()
    assert night.games == []
    {"kick": net.bot_joins, "mute": lambda: net.mode("-m"), "disconnect": net.connect}[how]()
    stage.wait(21)
    assert night.games == [["ann", "cyd"]]
    assert "5 minutes to go" in night.status("ann")
    assert night.tournament.active == [0, 2]


def test_it_ends_if_the_bot_stays_muted(stage, net, night):
    night.begin("ann bob cyd")
    net.mode("+m")
    night.play("ann", "bob")
    stage.wait(HOLD_LIMIT + 20)
    held, last = night["cyd"].query
    assert "starts no new game" in held
    assert "the tournament is stopped" in last


def test_it_ends_if_the_bot_stays_out(stage, net, night):
    night.begin("ann bob cyd")
    net.kick("bot")
    stage.wait(2 * HOLD_LIMIT)
    assert (night.room.lobby.tournaments, night.room.alarms._set) == ({}, {})


def test_a_restart_after_every_game(night):
    night.begin("ann bob cyd dee")
    while night.games:
        night.crash()
        night.play(*night.games[0])
    assert night.channel.count("wins the tournament") == 1
    assert night.channel.endswith("Standings: ann(6), bob(4), cyd(2), dee(0).")


@pytest.mark.parametrize("never_reached", ["store", "_open_table", "carry_out"])
def test_a_crash_between_two_writes_loses_and_doubles_nothing(night, never_reached):
    night.begin("ann bob cyd")
    while night.games:
        with mock.patch.object(TournamentDriver, never_reached):
            first, second = night.games[0]
            night[first].whisper("5")
            night[second].whisper("1")
        night.crash()
    assert night.channel.count("wins the tournament") == 1
    assert "Standings: ann(4), bob(2), cyd(0)." in night.channel
    assert len(night.history.public.latest_games(10)) == 3


def test_a_result_that_cannot_be_stored_at_once_is_stored_later(stage, night):
    night.begin("ann bob")
    with mock.patch.object(tournament_storage, "save", side_effect=StoreError(UNAVAILABLE)):
        night.play("ann", "bob")
    stage.wait(20)
    assert night.channel.endswith("Standings: ann(2), bob(0).")


def test_a_damaged_tournament_is_set_aside_and_its_game_goes_on(stage, night):
    night.begin("ann bob")
    stage.unload("Undercut")
    with closing(sqlite3.connect(stage.data / "gameroom" / "undercut.sqlite3")) as sql, sql:
        sql.execute("UPDATE tournaments SET state = '{}'")
    stage.load("Undercut")
    assert "Tournament 1 cannot be restored" in stage.errors.pop()
    night.play("ann", "bob")
    assert b"Stopped" in night.page().body
