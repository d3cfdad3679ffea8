from unittest import mock

import pytest
from supybot import ircdb

from gameroom.store.errors import LOCKED, StoreError
from gameroom.store.journal import Journal
from tests.stage.play import (
    begin,
    error,
    only,
    play_round,
    text,
    to,
    win,
)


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
    assert "no finished game" in error(thief.whisper("ucstats"))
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


def test_logging_in_inherits_the_nicks_record_but_no_hidden_game(stage, services):
    ann, ben = services.user("ann"), services.user("ben")
    for mode in ("-s", "+s"):
        services.mode(mode)
        begin(ann, ben, "5")
        play_round(ann, ben)
    services.mode("-s")
    stage.wait(601)
    ann.log_in("ann")
    assert "moved to your account" in only(to("ann", ann.say(".ucstart slow")))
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


@pytest.fixture
def ann(services):
    """Has a record under her nick."""
    user = services.user("ann")
    win(user, services.user("ben"))
    return user


def keys_of(stage):
    return stage.room(network="services").storage.history.keys_named("services", "ann")


def test_a_nick_alone_moves_no_rating(stage, services, ann):
    ann.quit()
    thief = services.user("ann", "other@elsewhere", "thief")
    assert "ask the bot's owner" in only(to("ann", thief.say(".ucstart")))
    assert keys_of(stage) == ["nick:ann"]


def test_a_cloak_that_comes_with_the_login_loses_no_rating(stage, ann):
    stage.wait(601)
    ann.log_in("ann")
    ann.change_host("ann@user/ann")
    ann.say(".ucstart")
    assert keys_of(stage) == ["account:ann"]


@pytest.mark.parametrize("why", ["limit", "lock"])
def test_a_refused_start_moves_no_record(stage, services, ann, why):
    stage.set("plugins.Undercut.max_tables", 1)
    ann.log_in("ann")
    if why == "limit":
        services.user("cy").say(".ucstart")
    with mock.patch.object(Journal, "save", side_effect=StoreError(LOCKED)):
        error(ann.say(".ucstart"))
    stage.errors.clear()
    assert keys_of(stage) == ["nick:ann"]


def test_a_record_in_a_live_game_is_not_inherited(stage, services, ann):
    begin(ann, services.user("cy"))
    ann.rename("anna")
    services.user("ann", ann.mask, "ann").say(".ucstart")
    assert keys_of(stage) == ["nick:ann"]


def test_a_waiting_game_against_the_computer_holds_no_record_back(stage, ann):
    ann.whisper("ucstart cpu")
    ann.log_in("ann")
    ann.say(".uctournament open")
    assert keys_of(stage) == ["account:ann"]


def test_a_challenge_follows_an_offline_bot_user_through_a_change_of_name(
    stage, net, owner, register
):
    user = register("ann", "*!ann@*")
    owner.say(".ucstart slow ann")
    user.name = "anna"
    ircdb.users.invalidateCache(user.id)
    ircdb.users.setUser(user)
    register("ann", "*!thief@*")
    error(net.user("thief").whisper("ucjoin"))
    assert " against " in text(net.user("anna", "ann@home").whisper("ucjoin"))
