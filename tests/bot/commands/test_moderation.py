"""What an op or the owner can do and see."""

import threading
import time
from contextlib import closing
from dataclasses import replace
from unittest import mock

import pytest
from supybot import ircdb, world

from gameroom.bot.commands import records, status
from gameroom.bot.commands.bans import require_unbanned
from gameroom.bot.commands.call import Call
from gameroom.bot.outgoing.replies import Replies
from gameroom.rules.errors import GameError
from gameroom.sessions.players.presence import Who
from gameroom.store import Store, backups
from gameroom.text import plain
from tests.stage.play import begin, error, locked_database, only, play_round


@pytest.fixture
def op(net):
    user = net.user("zanzibar")
    net.mode("+o zanzibar")
    return user


def call_of(user, words="", channel=None, net=None, game="Undercut"):
    net = net or user.network
    room = net.stage.room(game, net.irc.network)
    replies = Replies(room.network, room.outbox, user.nick, channel, channel)
    return Call(room, Who(user.nick, user.mask, user.account), "", words.split(), replies)


def is_banned(user, channel="#games", game="Undercut"):
    try:
        require_unbanned(call_of(user, game=game), channel)
    except GameError:
        return True
    return False


def win(alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob)


def test_a_ban_costs_the_game_and_holds_for_one_game_in_one_channel(stage, op, alice, bob):
    begin(alice, bob, "best of 3")
    play_round(alice, bob)
    assert "needs +o" in error(alice.say(".ucban bob"))
    said = " ".join(op.say(".ucban @BOB"))
    assert "bob is banned, and forfeits." in said and "alice wins the series" in said
    assert "bob is banned from Undercut in #games, until" in said and ".lvban" in said
    assert "1 lost" in only(bob.say(".ucstats"))
    bob.say(".ucforget")
    bob.rename("robert")
    stage.reload("Undercut")
    assert is_banned(bob, "#GAMES")
    assert not (is_banned(alice) or is_banned(bob, "#other") or is_banned(bob, game="Leviathan"))
    assert plain(only(op.whisper("ucban #games"))).endswith(": bob.")
    assert "Name somebody who is banned" in error(op.say(".ucunban alice"))
    assert "may play Undercut in #games again" in only(op.say(".ucunban robert"))
    assert not is_banned(bob)
    assert "Nobody is banned" in only(op.say(".ucban"))


def test_a_timed_ban_runs_out_and_a_new_one_replaces_it(stage, op, bob):
    op.say(".ucban bob")
    assert "for 2 hours" in only(op.say(".ucban bob 120 minutes"))
    stage.wait(7100)
    assert plain(only(op.say(".ucban"))).endswith(": bob (100 seconds).")
    assert is_banned(bob)
    stage.wait(101)
    assert not is_banned(bob)


@pytest.mark.parametrize(
    "words", ["bob 10", "bob 0m", "bob -1h", "bob 99999w", "bob alice", "ghost", "bot", "#x bob"]
)
def test_bad_words_ban_nobody(op, alice, bob, words):
    error(op.say(f".ucban {words}"))
    assert "Nobody is banned" in only(op.say(".ucban"))


def test_a_ban_that_cannot_be_stored_costs_no_game(stage, op, alice, bob):
    begin(alice, bob)
    with locked_database(stage):
        assert "locked" in error(op.say(".ucban bob"))
    assert only(stage.tables()).is_playing and not is_banned(bob)


def test_a_ban_follows_the_account_and_spares_a_slow_game(stage):
    net = stage.network("services", accounts=True)
    owner, ann = net.user("owner"), net.user("ann", "web@gateway", account="ann")
    pest = net.user("pest[1]", "web@gateway", account="pest")
    begin(ann, pest, "slow")
    pest.say(".ucstart")
    pest.part()
    pest.join()
    assert "The table is closed" in " ".join(owner.say(".ucban pest[1] 1d"))
    assert [table.is_slow for table in stage.tables() if table.is_live] == [True]
    assert not is_banned(ann)
    assert is_banned(net.user("other", "new@address", account="pest"))
    assert is_banned(net.user("logged-out", "web@gateway"))


def test_somebody_who_has_fled_can_be_banned_by_their_seat(op, alice, bob):
    begin(alice, bob)
    bob.quit()
    assert "forfeits" in " ".join(op.say(".ucban bob"))
    assert is_banned(bob)


def test_a_banned_entrant_leaves_the_tournament(stage, op, alice, bob, carol):
    alice.say(".uctournament open")
    for user in (bob, carol):
        user.say(".uctournament join")
    alice.say(".uctournament begin")
    stage.wait(10)
    playing = only([table for table in stage.tables() if table.is_playing])
    pest = playing.seats[0].nick
    op.say(f".ucban {pest}")
    tournament = call_of(op).room.lobby.tournament_in("#games")
    assert {tournament.seats[at].nick for at in tournament.active} == {"alice", "bob", "carol"} - {
        pest
    }
    assert f"Won by {playing.seats[1].nick}" in op.say(".ucreplay 1")[0]


def test_replay_names_the_op_who_stopped_a_game_until_they_are_forgotten(stage, op, alice, bob):
    begin(alice, bob)
    op.say(".ucstop")
    assert "It was stopped by zanzibar" in alice.say(".ucreplay")[0]
    assert "has not finished a game" in error(alice.say(".ucstats zanzibar"))
    assert "forgotten" in only(op.say(".ucforget"))
    assert "It was stopped, with no result." in alice.say(".ucreplay")[0]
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
    assert "It was stopped, with no result." in alice.say(".ucreplay")[0]


def test_an_op_finds_and_voids_a_run_of_games(op, alice, bob):
    for _ in range(12):
        win(alice, bob)
    listing = plain(only(op.say(".ucreplay alice")))
    assert listing.count("beat bob") == 12 and listing.endswith("1 beat bob (+162).")
    assert "void: 13. Nothing has changed" in error(op.say(".ucvoid 1 13"))
    assert "up to 20" in error(op.say(".ucvoid 1 x"))
    assert "12 won" in only(alice.say(".ucstats"))
    rating = int(only(alice.say(".ucstats")).split()[3])
    said = only(op.say(".ucvoid #1, 1 " + " ".join(map(str, range(2, 13)))))
    assert f"alice gives back {rating - 1500} points." in said
    assert "no rated game" in only(alice.say(".ucstats"))
    assert "Games 1 and 2 are already void" in error(op.say(".ucvoid 1 2"))


def test_top_takes_a_month(stage, alice, bob):
    win(alice, bob)
    month = time.strftime("%Y-%m", time.gmtime(time.time()))
    stage.jump(40 * 86400)
    assert plain(only(bob.say(f".uctop {month} #games"))).startswith(f"{month} in #games (won")
    assert "No rated game" in only(bob.say(".uctop month"))
    for bad in ("2026-13", "0000-01", "2026-11-01"):
        assert "2026-11" in error(bob.say(f".uctop {bad}"))


def test_status_in_private_takes_a_channel(net, alice, bob, carol):
    net.bot_joins("#a")
    for user in (bob, carol):
        user.join("#a")
    alice.say(".ucstart")
    bob.say(".ucstart", "#a")
    assert plain(only(carol.whisper("ucstatus #a"))).startswith("Table 1, Undercut")
    assert "bob is waiting" in only(carol.whisper("ucstatus #A 1"))
    assert "#games 1, #a 1" in error(carol.whisper("ucstatus 1"))
    assert "alice is waiting" in only(carol.say(".ucstatus #1"))
    assert error(alice.whisper("ucstatus #a")) == error(alice.whisper("ucstatus #none"))
    assert "Ask in that channel" in error(carol.say(".ucstatus #a"))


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
    assert "tables: alice." in error(owner.whisper("ucstop"))
    assert "Table 1 is stopped." in owner.whisper("ucstop alice")
    assert "stopped by owner" in alice.whisper("ucreplay")[0]


@pytest.mark.parametrize("channel", ["#games", None])
def test_a_relayed_command_answers_the_same_whoever_is_behind_it(stage, net, owner, bob, channel):
    stage.set("plugins.Undercut.private_games", True)
    net.bot_joins("#secret")
    net.mode("+s", "#secret")
    for user in (owner, bob):
        user.join("#secret")
    begin(owner, bob, "5", channel="#secret")
    play_round(owner, bob)
    owner.whisper("ucstart cpu")
    stranger = net.user("stranger", channel=None)

    def answer(user, handler, words):
        try:
            return handler(replace(call_of(user, words, channel), is_relayed=True))
        except GameError as refusal:
            return str(refusal)

    for handler, asked in [
        (status.status, ["", "all", "owner", "cpu", "1", "#secret"]),
        (records.stats, ["", "owner", "owner bob"]),
        (records.top, ["", "#secret", "#secret month"]),
        (records.replay, ["", "1", "owner", "bob"]),
    ]:
        for words in asked:
            assert answer(owner, handler, words) == answer(stranger, handler, words), words


def flush_and_wait():
    world.flush()
    for thread in threading.enumerate():
        if thread.name.endswith(".backup"):
            thread.join()


def test_upkeep_copies_the_database_once_a_day_while_play_goes_on(stage, tmp_path, alice, bob):
    stage.set("directories.backup", str(tmp_path / "backup"))
    win(alice, bob)
    may_finish, write_copy = threading.Event(), backups.write_copy

    def held_up(*paths):
        write_copy(*paths)
        assert may_finish.wait(30)

    with mock.patch.object(backups, "write_copy", held_up):
        world.flush()
        win(alice, bob)
        may_finish.set()
        flush_and_wait()
    win(alice, bob)
    flush_and_wait()
    stage.jump(86400)
    flush_and_wait()
    copies = sorted((tmp_path / "backup").glob("undercut.*"))
    for copy, has_third_game in zip(copies, (False, True)):
        with closing(Store(copy)) as store:
            assert store.history.game(1) and bool(store.history.game(3)) is has_third_game
    assert len(copies) == 2


def test_backups_can_be_off_and_upkeep_erases_spent_bans(stage, op, bob):
    stage.set("directories.backup", "/dev/null")
    op.say(".ucban bob 1m")
    stage.jump(61)
    with mock.patch.object(backups, "write_copy") as write_copy:
        flush_and_wait()
    write_copy.assert_not_called()
    assert call_of(op).room.storage.bans.in_force("test", "#games", 0) == []


def test_replay_takes_a_nick_with_brackets(net, alice):
    win(net.user("pest[1]"), alice)
    assert "Latest games of pest[1]" in plain(only(alice.say(".ucreplay pest[1]")))
