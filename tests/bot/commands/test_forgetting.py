import pytest

from tests.stage.play import (
    begin,
    error,
    files_hold,
    only,
    play_round,
    text,
    win,
)
from tests.store.test_released import open_stored


def test_forgetting_waits_for_a_party_and_changes_nothing_meanwhile(stage, alice, bob, owner):
    win(alice, bob)
    bob.say(".ucparty 3")
    play_round(alice, bob, (4, 3))
    stage.wait(41)
    for _ in range(2):
        assert "or a party" in error(alice.say(".ucforget"))
        alice.say(".ucleave")
    alice.whisper("3")
    assert "alice(-7)" in text(bob.say(".ucstatus"))
    assert "are forgotten" in text(owner.say(".ucforget alice"))
    assert "alice" not in text(stage.wait(200))
    assert not files_hold(stage, "alice")


def test_a_winner_who_was_offline_hears_the_result_though_the_loser_is_forgotten(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    begin(ann, ben, "slow")
    ben.quit()
    ann.say(".ucleave ben")
    ann.say(".ucforget")
    count = len(ben.query)
    ben = services.user("ben", account="ben")
    stage.wait(30)
    assert ben.query[count:]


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
    assert "in a tournament or a party" in error(night["bob"].say(".ucforget"))


def test_leaving_a_tournament_before_it_begins_allows_forgetting(stage, night):
    night.open("ann zanzibar")
    night["zanzibar"].say(".uctournament leave")
    assert "are forgotten" in only(night["zanzibar"].say(".ucforget"))
    assert not files_hold(stage, "zanzibar")


def test_forgetting_punctuation_is_refused(owner):
    assert "Name one player" in error(owner.say(".ucforget ?"))


def test_a_nick_alone_erases_no_record(stage, net, alice, bob, owner):
    win(alice, bob)
    alice.quit()
    stranger = net.user("alice", "other@elsewhere")
    assert "ask the bot's owner" in error(stranger.say(".ucforget"))
    win(stranger, bob)
    assert "ask the bot's owner" in error(stranger.say(".ucforget"))
    assert "2 won" in only(bob.say(".ucstats alice"))
    assert "alice are forgotten" in only(owner.say(".ucforget alice"))
    assert "a forgotten player" in bob.say(".ucreplay 1")[0]


def test_the_address_that_began_a_record_erases_it_and_is_not_stored(stage, net, alice, bob):
    win(alice, bob)
    alice.quit()
    stage.wait(601)
    assert not files_hold(stage, "alice.example")
    assert only(net.user("alice").say(".ucforget")) == (
        "The name and rating of alice are forgotten in Undercut. The games stay, without the name."
        " The bot's backups keep it for about 5 days more."
        " The other game has its own records: use .lvforget for those."
    )
    assert not files_hold(stage, "alice")


def test_a_record_from_before_the_upgrade_is_left_to_the_owner(stage, alice):
    open_stored(stage, "v1")
    alice.say(".ucleave")
    assert "ask the bot's owner" in error(alice.say(".ucforget"))


@pytest.mark.parametrize("pause", [0, 601])
def test_it_reaches_the_records_that_the_connection_has_played_under(stage, alice, bob, pause):
    begin(alice, bob, "5")
    alice.rename("zoe")
    alice.change_host("new@cloak")
    play_round(alice, bob)
    win(alice, bob)
    stage.wait(pause)
    alice.rename("afk")
    said = only(alice.say(".ucforget"))
    assert "alice" in said and "zoe" in said
    assert not (files_hold(stage, "alice") or files_hold(stage, "zoe"))


def test_a_name_is_not_a_key(services):
    ann, ben = services.user("anna", account="ann"), services.user("ben")
    win(ann, ben)
    ann.quit()
    assert "Nothing is stored for anna" in error(services.user("anna").say(".ucforget"))
