from unittest import mock

import pytest
from supybot import ircdb

from tests.stage.play import (
    begin,
    error,
    only,
    play_round,
    text,
    to,
)


def test_replay_names_the_op_who_stopped_a_game_until_they_are_forgotten(stage, op, alice, bob):
    begin(alice, bob)
    op.say(".ucstop")
    assert "It was stopped by zanzibar" in alice.say(".ucreplay")[0]
    assert "no finished game of zanzibar" in error(alice.say(".ucstats zanzibar"))
    assert "forgotten" in only(op.say(".ucforget"))
    assert alice.say(".ucreplay")[0].endswith("It had no result.")
    files = (stage.data / "gameroom").iterdir()
    assert not [path for path in files if b"zanzibar" in path.read_bytes()]


def test_news_that_waits_for_a_slow_player_holds_no_ops_name(stage):
    net = stage.network("services", accounts=True)
    ann, ben, op = (net.user(nick, account=nick) for nick in ("ann", "ben", "zanzibar"))
    net.mode("+o zanzibar")
    begin(ann, ben, "slow")
    ben.quit()
    op.say(".ucstop 101")
    assert "stopped by zanzibar" in ann.say(".ucreplay")[0]
    op.say(".ucforget")
    files = (stage.data / "gameroom").iterdir()
    assert not [path for path in files if b"zanzibar" in path.read_bytes()]


def test_forgetting_reaches_a_stopper_who_has_changed_their_user_name(stage, owner, alice, bob):
    begin(alice, bob)
    owner.say(".ucstop")
    stage.network("second").user("owner").say(".ucforget")
    with mock.patch.object(ircdb.users.getUser("owner"), "name", "boss"):
        owner.say(".ucforget")
    assert alice.say(".ucreplay")[0].endswith("It had no result.")


def test_the_owner_counts_every_table_and_stops_a_private_game(stage, owner, op, alice, bob):
    stage.set("plugins.Undercut.private_games", True)
    alice.whisper("ucstart cpu")
    bob.say(".lvstart")
    stage.network("second").user("dan").say(".ucstart")
    undercut, leviathan = owner.whisper("ucstatus all")
    assert "in channels: 1. In private: 1. Slow: 0. Tournaments: 0." in undercut
    assert "in channels: 1. In private: 0." in leviathan
    error(op.whisper("ucstatus all"))
    assert "Name the channel" in error(op.whisper("ucstop alice"))
    assert "these: alice." in error(owner.whisper("ucstop"))
    assert "Done." in owner.whisper("ucstop alice")
    assert "stopped by owner" in alice.whisper("ucreplay")[0]


@pytest.mark.parametrize("words", ["", "bo3"])
def test_an_op_who_stops_their_own_game_resigns_it(people, words):
    op, alice = people("op"), people("alice")
    op.network.mode("+o op")
    begin(alice, op, words)
    play_round(alice, op)
    assert "so resigns. Total: alice(7), op(0). The game is over. alice wins!" in text(
        op.say(".ucstop")
    )


@pytest.mark.parametrize(("kicker", "ending"), [("bob", "no result"), ("alice", "bob wins")])
def test_an_absence_that_began_with_a_kick_has_no_result(stage, people, kicker, ending):
    alice, bob = people("alice"), people("bob")
    begin(alice, bob)
    play_round(alice, bob)
    alice.channels.clear()
    alice.network.feed(f":{kicker}!{kicker}@{kicker}.example KICK #games alice :out")
    alice.quit()
    stage.wait(121)
    assert ending in to("#games", alice.network.said)[-1]


def test_a_kick_excuses_only_the_absence_that_it_began(stage, net, alice, bob):
    begin(alice, bob)
    net.kick("alice")
    alice.join()
    alice.part()
    assert "bob wins" in text(stage.wait(121))


def test_a_kicked_entrant_gives_away_no_game(stage, net, night):
    night.begin("ann bob cyd")
    net.kick("cyd")
    stage.wait(125)
    night.play("ann", "bob")
    assert "Standings: ann(2), bob(0)." in night.channel


def test_stop_takes_a_party_or_a_tournament_and_asks_if_there_are_several(night, op, alice):
    alice.say(".ucparty")
    night.open("ann bob")
    assert "Name one of these: party, tournament." in error(op.say(".ucstop"))
    assert "+o" in error(night["bob"].say(".ucstop party"))
    assert "for ann" in error(alice.say(".ucstop tournament"))
    assert "alice stops the party" in only(alice.say(".ucstop party"))
    assert "ann stops the tournament" in only(night["ann"].say(".ucstop"))


def test_only_an_op_ends_a_tournament_that_has_begun_and_the_replay_says_who(night, op):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    for verb in ("finish", "stop"):
        assert "+o" in error(night["ann"].say(f".uctournament {verb}"))
    op.say(".uctournament stop")
    assert "Its tournament was stopped by zanzibar." in op.say(".ucreplay 1")[0]
    assert "It was stopped by zanzibar." in night.status("ann")


def test_an_entrants_finish_gives_no_title(stage, net, night):
    night.begin("ann bob cyd")
    play_round(night["ann"], night["bob"], (5, 1))
    net.mode("+o ann")
    assert "so it has no winner" in text(night["ann"].say(".uctournament finish"))
    assert "The tournament has no winner." in night.channel
    stage.reload("Undercut")
    assert "tournament" not in only(night["ann"].say(".ucstats"))


@pytest.mark.parametrize(("word", "ending"), [("why?", "no result"), ("3", "bob wins")])
def test_a_kicked_player_loses_nothing_until_they_have_moved(stage, net, alice, bob, word, ending):
    begin(alice, bob)
    net.kick("alice")
    bob.whisper("4")
    alice.whisper(word)
    bob.whisper("4")
    assert ending in text(stage.wait(400))
