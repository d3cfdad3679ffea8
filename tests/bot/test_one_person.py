"""One person is followed alike at live tables, at slow ones and in tournaments."""

import pytest
from supybot import ircdb

from tests.sessions.tournament.evening import START
from tests.stage.play import begin, error, locked_database, only, play_round, to

DAY = 86400


@pytest.fixture
def register(stage):
    def register(name, hostmask):
        user = ircdb.users.newUser()
        user.name = name
        user.addHostmask(hostmask)
        ircdb.users.setUser(user)
        return user

    before = set(ircdb.users.users)
    yield register
    for user_id in set(ircdb.users.users) - before:
        ircdb.users.delUser(user_id)


def files_hold(stage, name):
    return any(name.encode() in path.read_bytes() for path in (stage.data / "gameroom").iterdir())


def test_a_secret_channels_game_that_never_began_stays_off_the_web(net, night, alice, bob):
    net.mode("+s")
    begin(alice, bob, "5 bo3")
    play_round(alice, bob)
    assert "resigns" in bob.say(".ucleave")[0]
    net.mode("-s")
    assert night.history.game(2)
    assert night.history.public.latest_games(10) == []


def test_entrants_are_followed_while_nothing_can_be_stored(stage, net):
    ann, ben, cy = (net.user(nick) for nick in ("ann", "ben", "cy"))
    ann.say(".lvtournament open")
    for user in (ben, cy):
        user.say(".lvtournament join")
    cy.part()
    ben.say(".lvstart")
    ann.say(".lvtournament begin")
    with locked_database(stage):
        cy.join()
        ann.rename("anna")
        thief = net.user("ann", "thief@thief.example")
        heard = len(thief.query)
    stage.wait(130)
    assert thief.query[heard:] == []
    assert all("Your hand:" in " ".join(user.query) for user in (ann, cy))
    assert "ithdrawn" not in " ".join(net.said)


def test_a_bot_users_games_follow_a_change_of_name(stage, net, owner, register):
    user, alice = register("alice", "*!alice@*"), net.user("alice")
    begin(alice, owner, "5")
    play_round(alice, owner)
    begin(alice, owner, "slow", game="lv")
    user.name = "alicia"
    ircdb.users.setUser(user)
    register("alice", "*!thief@*")
    for game in ("Undercut", "Leviathan"):
        stage.reload(game)
    thief = net.user("thief")
    assert "not at a table" in error(thief.whisper("lvhand"))
    assert "not finished a game" in error(thief.whisper("ucstats"))
    assert only(alice.whisper("lvhand")).startswith("Your hand:")
    assert "rating 1662" in only(owner.whisper("ucstats user:alicia"))


def test_a_deleted_users_number_and_name_get_nothing(stage, net, owner, register):
    user = register("alice", "*!alice@*")
    begin(net.user("alice"), owner, "slow", game="lv")
    ircdb.users.delUser(user.id)
    stage.reload("Leviathan")
    ircdb.users.nextId = user.id - 1
    assert register("alice", "*!thief@*").id == user.id
    assert "not at a table" in error(net.user("thief").whisper("lvhand"))


@pytest.mark.parametrize("how", ["reload", "reconnect"])
def test_a_slow_player_is_found_in_another_channel(stage, services, how):
    services.bot_joins("#b")
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    begin(ann, ben, "slow")
    ann.join("#b")
    ann.part()
    if how == "reload":
        stage.reload("Undercut")
    else:
        services.connect(["#games", "#b"])
    stage.wait(2 * DAY + 60)
    assert "left: ucplay ben" in ann.query[-1]
    assert len(ann.query) == 2


def test_a_hidden_return_counts_for_somebody_in_a_second_channel(stage, net, alice, bob):
    net.bot_joins("#other")
    alice.join("#other")
    begin(alice, bob)
    net.mode("+D")
    alice.part()
    stage.wait(125)
    assert stage.tables()[0].is_playing


def test_a_tournament_waits_out_a_netsplit(stage, net, night):
    night.begin("ann bob cyd")
    for nick in ("ann", "bob", "cyd"):
        night.users.pop(nick).quit("a.example b.example")
    stage.wait(130)
    for nick in ("ann", "bob", "cyd"):
        assert night[nick]
        stage.wait(1)
    stage.wait(START)
    night.play_out()
    assert "ithdrawn" not in night.channel
    assert night.channel.endswith("Standings: ann(4), bob(2), cyd(0).")


def test_an_absence_passes_to_the_next_game_of_a_series(stage, alice, bob):
    stage.set("plugins.Undercut.move_timeout", 0)
    begin(alice, bob, "5 bo3")
    alice.whisper("3")
    alice.part()
    bob.whisper("4")
    assert "alice did not come back" in stage.wait(130)[-1]


@pytest.mark.parametrize("is_private", [False, True])
def test_whoever_is_not_seen_after_a_restart_loses_nothing(stage, net, alice, bob, is_private):
    stage.set("plugins.Undercut.private_games", True)
    alice.whisper("ucstart cpu") if is_private else begin(alice, bob)
    play_round(alice, bob)
    stage.unload("Undercut")
    alice.quit()
    stage.load("Undercut")
    line = stage.wait(200)[-1]
    assert "I have not seen alice since I was restarted." in line
    assert "no result" in line


def test_a_rematch_after_a_reload_is_with_the_last_opponent(stage, alice, bob, carol):
    for opponent in (bob, carol):
        begin(alice, opponent, "5")
        play_round(alice, opponent)
    stage.reload("Undercut")
    assert only(alice.say(".ucrematch")).startswith("carol: ")


def test_a_slow_games_unsent_end_keeps_no_entrant_from_playing(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    services.bot_joins("#slow")
    for user in (ann, ben):
        user.join("#slow")
    begin(ann, ben, "slow 5", channel="#slow")
    services.kick("bot", "#slow")
    play_round(ann, ben)
    ann.say(".uctournament open")
    ben.say(".uctournament join")
    ann.say(".uctournament begin")
    stage.wait(START)
    assert [table.tournament for table in stage.tables() if table.is_playing] == ["tournament 1"]


def test_logging_in_inherits_the_nicks_record_but_no_hidden_game(stage, services):
    ann, ben = services.user("ann"), services.user("ben")
    for mode in ("-s", "+s"):
        services.mode(mode)
        begin(ann, ben, "5")
        play_round(ann, ben)
    services.mode("-s")
    ann.log_in("ann")
    assert "now that of your login" in only(to("ann", ann.say(".ucstart slow")))
    assert stage.tables()[-1].seats[0].games_to_learn == 0
    assert "ann: rating 17" in only(ann.whisper("ucstats"))
    assert only(ann.whisper("uctop")).count("ann") == 1
    assert "no such game" in error(ann.whisper("ucreplay 2"))
    assert ann.whisper("ucreplay")[0].startswith("Game 1,")
    assert ben.whisper("ucreplay 2")[0].startswith("Game 2,")


def test_a_record_of_ones_own_inherits_nothing(services):
    ann, ben = services.user("anna", account="ann"), services.user("ben")
    for user in (ann, services.user("ann")):
        begin(user, ben, "5")
        play_round(user, ben)
    user.quit()
    ann.rename("ann")
    assert to("ann", ann.say(".ucstart slow")) == []


def test_no_name_is_stored_that_forgetting_does_not_reach(stage, net, night, bob):
    player = net.user("nk_")
    begin(player, bob, "5")
    player.rename("JaneDoe")
    play_round(player, bob)
    assert [side.name for side in night.history.game(1).seats] == ["nk_", "bob"]
    stage.wait(601)
    player.rename("nk_")
    assert "forgotten" in only(player.say(".ucforget"))
    assert not files_hold(stage, "JaneDoe")


def test_the_channel_and_the_page_name_a_winner_alike(night):
    night.begin("ann bob")
    night["ann"].rename("zoe")
    play_round(night["ann"], night["bob"], (5, 1))
    assert "ann wins the tournament" in night.channel
    assert b"zoe" not in night.page().body


def test_forgetting_waits_for_a_game_unless_the_owner_asks(stage, net, bob, owner):
    player = net.user("zanzibar")
    begin(player, bob)
    play_round(player, bob)
    assert ".ucleave ends one" in error(player.say(".ucforget"))
    said = owner.say(".ucforget zanzibar")
    assert "no result" in said[0]
    assert "are forgotten" in said[-1]
    assert not files_hold(stage, "zanzibar")


def test_forgetting_waits_for_a_tournament_in_which_one_has_played(stage, night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    night["bob"].say(".uctournament leave")
    assert "in a tournament" in error(night["bob"].say(".ucforget"))


def test_leaving_a_tournament_before_it_begins_allows_forgetting(stage, night):
    night.open("ann zanzibar")
    night["zanzibar"].say(".uctournament leave")
    assert "are forgotten" in only(night["zanzibar"].say(".ucforget"))
    assert not files_hold(stage, "zanzibar")


def test_forgetting_punctuation_is_refused(owner):
    assert "Name one player" in error(owner.say(".ucforget ?"))


def test_whoever_has_asked_for_a_seat_is_not_paired_meanwhile(stage, net, alice, bob, carol):
    begin(alice, bob)
    again = net.user("phone", alice.mask)
    carol.say(".uctournament open")
    again.say(".uctournament join")
    again.whisper("3")
    carol.say(".uctournament begin")
    stage.wait(30)
    assert [table.names for table in stage.tables()] == [("phone", "bob")]
