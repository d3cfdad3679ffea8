import json
import sqlite3
from contextlib import closing

import pytest
from supybot import ircdb

from tests.stage.play import begin, error, only, play_round, to

HOUR, DAY = 3600, 86400


@pytest.fixture
def net(stage):
    return stage.network("services", accounts=True)


def arrive(net, nick, account=None):
    return net.user(nick, account=account or nick)


@pytest.fixture
def alice(net):
    return arrive(net, "alice")


@pytest.fixture
def bob(net):
    return arrive(net, "bob")


@pytest.fixture
def carol(net):
    return arrive(net, "carol")


@pytest.fixture
def ann_is_registered(stage):
    user = ircdb.users.newUser()
    user.name = "ann"
    user.addHostmask("*!ann@*")
    ircdb.users.setUser(user)
    yield
    ircdb.users.delUser(user.id)


def wait(stage, net, seconds):
    start = len(net.said)
    stage.wait(seconds)
    return net.said[start:]


def test_it_needs_an_identity_that_lasts(net, alice):
    guest = net.user("guest")
    assert "NickServ" in error(guest.say(".ucstart slow"))
    assert "Undercut to 40 (slow: 3 days a move). Type .ucjoin 101" in only(
        alice.say(".ucstart slow")
    )
    assert "register" in error(guest.say(".ucjoin"))
    assert "your own table" in error(alice.say(".ucjoin 101"))
    assert "two people" in error(alice.say(".ucstart slow cpu"))


def test_an_open_table_waits_for_days_without_its_host(stage, net, alice, bob):
    alice.say(".lvstart slow")
    alice.quit()
    wait(stage, net, 2 * DAY)
    assert " against " in bob.say(".lvjoin")[0]
    assert alice.query == []
    bob.say(".ucstart slow")
    assert any("Nobody has joined bob" in line for line in wait(stage, net, 3 * DAY + 1))


def test_the_channel_gets_the_first_and_last_line_only(stage, net, alice, bob):
    begin(alice, bob, "slow 10")
    start = len(net.said)
    alice.whisper("3")
    wait(stage, net, HOUR)
    line = only(to("alice", bob.whisper("4")))
    assert line.startswith("Slow game with bob: alice: 3 (undercut!)")
    assert line.endswith("3 days left: ucplay bob <move>")
    play_round(alice, bob)
    assert "alice wins! Ratings" in only(to("#games", net.said[start:]))


def test_one_reminder_then_the_loss_though_offline(stage, net, alice, bob):
    begin(alice, bob, "slow")
    play_round(alice, bob)
    alice.whisper("3")
    wait(stage, net, 5)
    reminder = only(wait(stage, net, 2 * DAY))
    assert (reminder.to, "1 day left" in reminder) == ("bob", True)
    bob.quit()
    assert wait(stage, net, DAY - 10) == []
    assert "bob ran out of time" in only(wait(stage, net, 10))
    wait(stage, net, DAY)
    assert "alice wins" in only(arrive(net, "robert", "bob").query)


def test_coming_back_brings_one_line_for_each_game_that_waits(stage, net, alice, bob, carol):
    for opponent in (bob, carol):
        begin(alice, opponent, "slow")
        begin(alice, opponent, "slow", game="lv")
    alice.whisper("ucplay carol 3")
    alice.quit()
    wait(stage, net, DAY)
    thief = net.user("alice", alice.mask)
    heard = len(thief.query)
    for command in ("lvhand", "ucplay bob 3", "ucleave bob", "3"):
        error(thief.whisper(command))
    assert not [line for line in thief.query[heard:] if "Slow game" in line]
    tables = stage.tables("Leviathan")
    leads = sum(table.awaited[0].nick == "alice" for table in tables)
    lines = arrive(net, "phone", "alice").query
    assert len(lines) == 1 + leads
    assert sum("Your hand:" in line for line in lines) == leads
    assert all("2 days left" in line for line in lines)


def test_a_hand_stops_when_its_player_logs_out(stage, net, alice, bob):
    begin(alice, bob, "slow", game="lv")
    (table,) = stage.tables("Leviathan")
    mover, other = (alice, bob) if table.awaited[0].nick == "alice" else (bob, alice)
    other.log_in(None)
    assert not to(other.nick, mover.whisper(str(table.position.view(0).hand[0])))
    assert "Your answer" in only(other.log_in(other.nick))


def test_a_bot_user_will_do_under_any_nick(stage, ann_is_registered):
    net = stage.net
    ann, owner = net.user("ann"), net.user("owner")
    begin(ann, owner, "slow 5")
    ann.quit()
    stage.reload("Undercut")
    later = net.user("later", "ann@elsewhere.example")
    assert "Slow game with owner" in only(later.query)
    assert "later wins" in only(play_round(later, owner))


@pytest.mark.parametrize("down", ["unloaded", "disconnected"])
def test_the_bots_absence_costs_nothing_and_gives_nothing(stage, net, alice, bob, down):
    begin(alice, bob, "slow")
    wait(stage, net, DAY + 60)
    start = len(net.everything)
    if down == "unloaded":
        stage.unload("Undercut")
        stage.jump(30 * DAY)
        stage.load("Undercut")
    else:
        net.disconnect()
        stage.wait(8 * DAY)
        net.connect()
    assert net.everything[start:] == []
    assert "no result" not in " ".join(wait(stage, net, 2 * DAY - 600))
    assert "no result" in only(wait(stage, net, 900))


def test_a_result_that_was_never_heard_outlasts_a_restart(stage, net, alice, bob):
    begin(alice, bob, "slow")
    alice.whisper("3")
    alice.quit()
    bob.whisper("4")
    stage.reload("Undercut")
    assert "alice: 3 (undercut!), bob: 4" in only(arrive(net, "phone", "alice").query)


def test_a_bare_move_goes_to_the_live_game_and_never_late_to_a_slow_one(stage, alice, bob, carol):
    begin(alice, bob, "slow")
    begin(alice, carol, "5")
    assert "alice wins" in only(play_round(alice, carol))
    for text in ("3", "ucplay 3", "ucleave"):
        assert "Name it: uc" in error(alice.whisper(text))
    assert "Waiting for alice and bob" in only(bob.whisper("ucstatus"))
    stage.wait(61)
    alice.whisper("3")
    assert "Waiting for bob" in only(bob.whisper("ucstatus"))


def test_in_doubt_it_asks_and_a_name_settles_it(stage, alice, bob, carol):
    begin(alice, bob, "slow")
    begin(alice, carol, "slow")
    assert "ucplay bob <move>, ucplay carol <move>" in error(alice.whisper("3"))
    assert "ucleave bob, ucleave carol" in error(alice.whisper("ucleave"))
    assert only(alice.whisper("ucstatus")).count("your move") == 2
    assert alice.whisper("bob 3") == []
    assert "Name it" in error(alice.whisper("4"))
    stage.wait(61)
    alice.whisper("4")
    assert "Waiting for carol" in only(alice.whisper("ucstatus carol"))
    assert "carol wins" in only(alice.whisper("ucleave carol"))
    assert "alice: 3 (undercut!)" in bob.whisper("4")[0]


def test_a_live_and_a_slow_game_with_one_opponent(alice, bob):
    begin(alice, bob, "slow", game="lv")
    begin(alice, bob, game="lv")
    assert "slow bob" in error(alice.whisper("lvhand bob"))
    live, slow = (only(alice.whisper(text)) for text in ("lvhand", "lvhand slow bob"))
    assert live != slow
    assert slow.startswith("Your hand:")
    assert "slow game with bob already" in error(alice.say(".lvstart slow bob"))


def test_the_limits(stage, net, alice, bob):
    stage.set("plugins.Undercut.max_tables", 1)
    stage.set("plugins.Undercut.max_slow_games", 6)
    for number in range(5):
        begin(alice, arrive(net, f"friend{number}"), "slow")
    assert "5 slow games" in error(alice.say(".ucstart slow"))
    assert "opens table 1:" in only(alice.say(".ucstart"))
    bob.say(".ucstart slow")
    assert "5 slow games" in error(alice.say(".ucjoin 106"))
    assert "the limit is 6" in error(bob.say(".ucstart slow"))


def test_other_private_talk_is_left_to_the_bot(alice, bob):
    begin(alice, bob, "slow")
    assert "not a valid command" in error(alice.whisper("hello"))


def test_a_game_with_damaged_moves_is_set_aside_when_it_is_needed(stage, alice, bob):
    begin(alice, bob, "slow")
    stage.unload("Undercut")
    with (
        closing(sqlite3.connect(stage.data / "gameroom" / "undercut.sqlite3")) as database,
        database,
    ):
        data = json.loads(database.execute("SELECT data FROM journal").fetchone()[0])
        data["state"]["moves"] = [[9, 9]]
        database.execute("UPDATE journal SET data = ?", (json.dumps(data),))
    stage.load("Undercut")
    assert "set aside" in error(alice.whisper("3"))
    assert "set_aside" in only(stage.errors)
    stage.errors.clear()
    assert stage.tables() == []


def test_leaving_without_a_name_never_resigns_a_slow_game(stage, alice, bob, carol):
    begin(alice, bob, "slow")
    alice.say(".ucstart")
    assert "The table is closed" in only(alice.say(".ucleave"))
    assert "Name it: .ucleave bob" in error(alice.say(".ucleave"))
    carol.say(".ucstart alice")
    carol.say(".ucleave")
    assert "Name it: .ucleave bob" in error(alice.say(".ucleave"))
    alice.say(".lvstart slow")
    assert "The table is closed" in only(alice.say(".lvleave"))


def test_naming_a_challenger_declines_and_leaves_the_slow_game_alone(alice, bob):
    begin(alice, bob, "slow")
    bob.say(".ucstart alice")
    assert "alice declines" in only(alice.say(".ucleave bob"))
    bob.say(".ucstart alice")
    assert "alice resigns" in only(alice.say(".ucleave slow bob"))


def test_a_kill_takes_no_days_from_the_first_game_in_a_while(stage, net, alice, bob, monkeypatch):
    begin(alice, bob, "slow")
    wait(stage, net, 2 * DAY)
    alice.say(".ucleave bob")
    wait(stage, net, HOUR)
    stage.reload("Undercut")
    begin(alice, bob, "slow")
    monkeypatch.setattr(stage.room(network="services"), "_keep_time", lambda: None)
    stage.reload("Undercut")
    assert "3 days left" in only(alice.whisper("ucstatus"))


def test_a_clock_that_was_held_runs_again_after_a_restart(stage, net, alice, bob):
    begin(alice, bob, "slow")
    ircdb.ignores.add("bob!*@*")
    wait(stage, net, 2 * DAY + HOUR)
    ircdb.ignores.remove("bob!*@*")
    alice.quit()
    bob.quit()
    stage.reload("Undercut")
    assert "ran out of time" in only(wait(stage, net, 2 * DAY))


def test_a_second_connection_takes_over_when_the_first_has_gone(net, alice, bob):
    begin(alice, bob, "slow")
    net.irc.state.capabilities_ack.add("account-notify")
    thief, phone = net.user("alice_", alice.mask), arrive(net, "phone", "alice")
    alice.whisper("3")
    alice.quit("Ping timeout")
    bob.whisper("4")
    assert "phone: 3 (undercut!), bob: 4" in only(phone.query)
    assert thief.query == []


def test_a_challenge_waits_for_a_bot_user_under_any_host(stage, ann_is_registered):
    net = stage.net
    ann, owner = net.user("ann"), net.user("owner")
    owner.say(".ucstart slow ann")
    ann.quit()
    assert " against " in net.user("ann", "ann@elsewhere.example").say(".ucjoin 101")[0]


def test_the_last_line_waits_for_the_bots_return_to_the_channel(stage, net, alice, bob):
    begin(alice, bob, "slow 5")
    alice.whisper("3")
    with net.held():
        bob.whisper("4")
        net.disconnect()
        net.irc.reset()
        stage.reload("Undercut")
    assert "alice wins" in only(to("#games", net.connect()))
    assert [sum("alice wins" in line for line in user.query) for user in (alice, bob)] == [1, 1]


def test_a_move_for_a_game_that_is_gone_lands_in_no_other(stage, alice, bob):
    begin(alice, bob, "slow")
    begin(alice, bob, "slow", game="lv")
    (table,) = stage.tables("Leviathan")
    mover = alice if table.awaited[0].nick == "alice" else bob
    error(mover.whisper("ucplay dave 3"))
    error(mover.whisper(f"lvplay dave {table.position.view(0).hand[0]}"))
    assert "Waiting for alice and bob" in only(alice.whisper("ucstatus"))


def test_a_slow_series_goes_on_for_somebody_who_is_away(stage, net, alice, bob):
    begin(alice, bob, "slow 5 bo3")
    alice.whisper("3")
    alice.quit()
    bob.whisper("4")
    stage.reload("Undercut")
    assert "Game 2." in to("#games", wait(stage, net, DAY))[0]
    phone = arrive(net, "phone", "alice")
    ending, prompt = phone.query
    assert ("Games won: alice 1, bob 0." in ending, "2 days left" in prompt) == (True, True)
    assert "phone wins the series" in only(play_round(phone, bob))


def test_no_hand_goes_to_a_nick_that_moved_from_out_of_sight_a_moment_ago(stage, net, alice, bob):
    begin(alice, bob, "slow", game="lv")
    (table,) = stage.tables("Leviathan")
    at = table.index(table.awaited[0])
    leader, other = (alice, bob) if table.seats[at].nick == "alice" else (bob, alice)
    leader.part()
    leader.whisper(str(table.position.view(at).hand[0]))
    leader.quit()
    heard = len(leader.query)
    net.user(leader.nick, "stranger@elsewhere.example", channel=None)
    other.whisper(str(table.position.view(1 - at).hand[0]))
    assert len(stage.tables("Leviathan")[0].position.hits) == 1
    assert leader.query[heard:] == []


def test_two_challenges_do_not_block_each_other(alice, bob):
    alice.say(".ucstart slow bob")
    assert "Type .ucjoin 101" in error(bob.say(".ucstart slow alice"))
    assert " against " in bob.say(".ucjoin")[0]
