"""A player who reconnects while their dead connection lingers gets their seat, and nobody else."""

import pytest

from tests.stage.play import begin, error, only, play_round, to

from .test_delivery import leading


def test_a_new_connection_gets_the_seat_of_a_silent_one(stage, net, alice, bob):
    leading(alice, bob)
    stage.wait(175)
    again = net.user("alice_", alice.mask)
    said = again.whisper("3")
    assert to("alice", said)[0].startswith("\x01PING")
    assert "the seat is yours" in only(to("alice_", said))
    assert "Total: alice_(14)" in to("#games", stage.wait(20))[-1]
    assert alice.quit("Ping timeout") == []
    assert "Total: alice_(21)" in only(play_round(again, bob))


def test_whoever_has_asked_for_a_seat_gets_no_second_one(stage, net, alice, bob):
    leading(alice, bob)
    again = net.user("alice_", alice.mask)
    again.whisper("3")
    assert "asked for a seat" in error(again.say(".ucstart cpu"))
    again.rename("Alice_")
    assert "asked for a seat" in error(again.say(".ucstart cpu"))
    assert len(stage.tables()) == 1


def test_a_new_connection_outside_the_channel_is_told_to_join_it(net, alice, bob):
    leading(alice, bob)
    again = net.user("alice_", alice.mask, channel=None)
    assert "join its channel first" in error(again.whisper("3"))


def test_the_ghosts_leaving_settles_it_at_once(net, alice, bob):
    leading(alice, bob)
    net.user("alice_", alice.mask).whisper("3")
    assert "Total: alice_(14)" in to("#games", alice.quit("Ping timeout"))[-1]


@pytest.mark.parametrize(("nick", "is_found"), [("guest12_", True), ("guest34", False)])
def test_a_connection_that_joined_before_its_ghost_left_is_found(
    stage, net, alice, bob, nick, is_found
):
    leading(alice, bob)
    alice.rename("guest12")
    net.user(nick, alice.mask)
    alice.quit("Ping timeout")
    stage.wait(125)
    assert stage.tables()[0].is_playing is is_found


@pytest.mark.parametrize("answer", ["NOTICE bot :\x01PING seat\x01", "PRIVMSG #games :brb"])
def test_a_connection_that_answers_keeps_its_seat_and_its_hand(stage, net, alice, bob, answer):
    begin(alice, bob, game="lv")
    neighbour = net.user("alice2", alice.mask)
    neighbour.whisper("lvhand")
    assert "keeps the seat" in only(net.feed(f":alice!{alice.mask} {answer}"))
    stage.wait(60)
    assert not any("Your hand:" in line for line in neighbour.query)


@pytest.mark.parametrize("numeric", ["439", "716"])
def test_a_connection_that_could_not_be_asked_keeps_its_seat(stage, net, alice, bob, numeric):
    begin(alice, bob, game="lv")
    net.refused["alice"] = numeric
    neighbour = net.user("alice2", alice.mask)
    neighbour.whisper("lvhand")
    stage.wait(60)
    assert "cannot tell whether the seat of alice" in neighbour.query[-1]


def test_an_opponent_behind_the_same_gateway_never_gets_the_seat(stage, net):
    ann, ben = (net.user(nick, "web@gateway.example") for nick in ("ann", "ben"))
    begin(ann, ben, game="lv")
    spy = net.user("ann_", ben.mask)
    assert "cannot tell whether the seat" in only(to("ann_", spy.whisper("lvhand")))
    stage.wait(60)
    ann.quit()
    stage.wait(60)
    assert not any("Your hand:" in line for line in spy.query)


def test_a_seat_with_an_account_is_not_given_for_a_host(stage):
    net = stage.network("other", accounts=True)
    ann = net.user("ann", account="ann")
    begin(ann, net.user("ben"))
    assert "log in" in error(net.user("ann_", ann.mask).whisper("3"))


def test_a_change_of_host_without_chghost_keeps_the_seat(stage, net, alice, bob):
    leading(alice, bob)
    alice.quit("Changing host")
    cloaked = net.user("alice", "alice@cloak.example")
    stage.wait(125)
    assert "Total: alice(14)" in only(cloaked.whisper("3"))


def test_the_opponents_second_connection_gets_no_seat_that_is_held(net):
    ann, ben = (net.user(nick, "web@gateway.example") for nick in ("ann", "ben"))
    begin(ann, ben, game="lv")
    ann.quit()
    assert net.user("ben2", ben.mask).query == []
    assert "Your hand:" in only(net.user("ann_", ben.mask).whisper("lvhand"))


def test_a_pick_that_came_with_a_claim_is_not_played_in_the_next_round(stage, net, alice, bob):
    begin(alice, bob)
    alice.whisper("3")
    net.user("alice_", alice.mask).whisper("5")
    bob.whisper("4")
    stage.wait(20)
    assert "Waiting for alice_ and bob" in only(bob.whisper("ucstatus"))
