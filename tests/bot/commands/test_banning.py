import pytest

from gameroom.bot.commands.call import Call
from gameroom.bot.commands.may_start import require_unbanned
from gameroom.bot.outgoing.replies import Replies
from gameroom.rules.errors import GameError
from gameroom.sessions.players.presence import Who
from gameroom.text import plain
from tests.sessions.tournament.evening import START
from tests.stage.play import (
    begin,
    error,
    locked_database,
    only,
    play_round,
    text,
)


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


def test_a_ban_ends_the_game_with_no_result_and_holds_for_one_game_in_one_channel(
    stage, op, alice, bob
):
    begin(alice, bob, "best of 3")
    play_round(alice, bob)
    assert "needs +o" in error(alice.say(".ucban bob"))
    said = " ".join(op.say(".ucban @BOB"))
    assert "bob is banned." in said and "no result. The series ends with it." in said
    assert "bob is banned from Undercut in #games, until" in said and ".lvban" in said
    assert "no rated game" in only(bob.say(".ucstats"))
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
    "words",
    [
        "bob 10",
        "bob 0m",
        "bob -1h",
        "bob 99999w",
        "bob 2x spam",
        "bob twelve days",
        "ghost",
        "bot",
        "#x bob",
    ],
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
    assert not is_banned(net.user("neighbour", "web@gateway"))
    pest.log_in(None)
    assert is_banned(pest)


def test_somebody_who_has_fled_can_be_banned_by_their_seat(op, alice, bob):
    begin(alice, bob)
    bob.quit()
    assert "no result" in " ".join(op.say(".ucban bob"))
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
    assert "no result. zanzibar ended it by banning a player." in op.say(".ucreplay 1")[0]


@pytest.mark.parametrize(
    ("words", "length"),
    [
        *[(words, "for 90 minutes") for words in ("1h30m", "1h 30m", "1h30", "1.5h", "1,5 hours")],
        ("for 1 hour and 30 minutes", "for 90 minutes"),
        *[(words, "for 3 days") for words in ("3d spamming", "spamming, 3 days", "three days")],
        ("3D: told 5 times", "for 3 days"),
        ("half an hour", "for 30 minutes"),
        ("a week", "for 7 days"),
        ("ten minutes", "for 10 minutes"),
        ("1mo", "for 30 days"),
        *[
            (words, "until an op")
            for words in ("spamming", "forever", "for a mess", "a second time")
        ],
    ],
)
def test_a_length_is_read_as_people_write_it_and_a_reason_passed_over(op, bob, words, length):
    assert length in only(op.say(f".ucban bob {words}"))


def test_a_ban_holds_on_one_network(stage, op, bob):
    op.say(".ucban bob")
    assert is_banned(bob) and not is_banned(stage.network("other").user("bob"))


def test_an_op_wins_nothing_by_banning_the_leader(people):
    op, alice = people("op"), people("alice")
    op.network.mode("+o op")
    begin(alice, op)
    play_round(alice, op)
    assert "rematch" not in text(op.say(".ucban alice 1m"))
    assert alice.say(".ucreplay")[0].endswith("no result. op ended it by banning a player.")
    assert "no rated game" in only(op.say(".ucstats"))


def test_an_op_who_bans_themselves_resigns(op, alice):
    begin(alice, op)
    play_round(alice, op)
    assert "alice wins" in text(op.say(".ucban zanzibar 1m"))


def test_only_the_person_named_is_removed(stage, people):
    alice, bob, carol = people("alice", "web@gate"), people("bob", "web@gate"), people("carol")
    begin(alice, carol)
    carol.say(".ucparty")
    alice.whisper("ucparty 3")
    assert len(people("owner").say(".ucban bob")) == 1
    assert "Total: alice(7)" in only(play_round(alice, carol))
    assert alice.whisper("ucparty 4") == []
    assert "banned" in error(bob.say(".ucstart"))


def test_a_banned_person_is_neither_called_nor_challenged(stage, people):
    alice, bob, carol = people("alice"), people("bob"), people("carol")
    for user in (bob, carol):
        user.say(".ucnotify on")
    people("owner").say(".ucban bob")
    assert "banned here" in error(alice.say(".ucstart bob"))
    alice.say(".ucstart")
    stage.wait(16)
    assert alice.network.said[-1].startswith("carol: ")


def test_a_banned_leader_wins_no_title_and_gives_away_no_game(stage, night, owner):
    night.begin("ann bob cyd dee")
    night.play("ann", "bob")
    night.play("cyd", "dee")
    night.play("ann", "cyd")
    night.play("dee", "bob")
    heard = len(night["ann"].query)
    owner.say(".ucban ann")
    stage.wait(START)
    night.play("bob", "cyd")
    assert "no winner. Standings: ann(4), " in night.channel
    assert "dee(2)" in night.channel.splitlines()[-1]
    assert "come back" not in night.channel + text(night["ann"].query[heard:])
    assert "won." not in only(owner.say(".ucstats ann")).replace(" won,", "")


@pytest.mark.parametrize("how", ["ban", "kick"])
def test_an_entrant_gets_no_title_by_putting_rivals_out(stage, net, night, how):
    night.begin("op bob cyd dee")
    net.mode("+o op")
    play_round(night["op"], night["bob"], (5, 1))
    for nick in ("cyd", "dee"):
        night["op"].say(f".ucban {nick} 1m") if how == "ban" else net.kick(nick)
    stage.wait(1500)
    assert "nobody wins the tournament" in night.channel
    assert "The tournament has no winner. Standings: op(2)" in night.channel


@pytest.mark.parametrize(("banner", "ending"), [("zanzibar", "no winner"), ("owner", "bar wins")])
def test_a_player_wins_no_party_by_a_ban(stage, op, owner, alice, bob, banner, ending):
    op.say(".ucparty 3")
    for user, pick in ((alice, "2"), (op, "3"), (bob, "4")):
        user.whisper(pick)
    stage.wait(41)
    {"zanzibar": op, "owner": owner}[banner].say(".ucban alice 1m")
    assert ending in text(stage.wait(60))


def test_a_banned_bot_user_who_is_offline_cannot_be_challenged(net, op, register):
    for name in ("ann", "ben"):
        register(name, f"*!*@{name}.example")
    ann, ben = net.user("ann"), net.user("ben")
    op.say(".ucban ben")
    ben.quit()
    assert "banned here" in error(ann.say(".ucstart slow ben"))
