import pytest

from tests.stage.play import (
    begin,
    error,
    text,
    to,
)


@pytest.mark.parametrize("how", ["quit", "ghost"])
def test_another_nick_on_the_same_address_gets_no_seat(stage, people, how):
    alice, bob = people("alice"), people("bob")
    net = alice.network
    begin(alice, bob, game="lv")
    if how == "quit":
        alice.quit()
    neighbour = net.user("dave", alice.mask)
    for command in ("lvhand", "lvleave"):
        assert "not at a table" in error(neighbour.whisper(command))
    stage.wait(30)
    assert "Your hand:" not in text(neighbour.query)
    assert stage.tables("Leviathan")[0].is_playing


@pytest.mark.parametrize("is_restarted", [False, True])
def test_the_own_nick_wins_against_a_fallback(stage, net, alice, bob, is_restarted):
    begin(alice, bob, game="lv")
    alice.quit()
    fallback = net.user("alice_", alice.mask)
    assert "Your hand:" in text(fallback.whisper("lvhand"))
    if is_restarted:
        stage.reload("Leviathan")
    assert "Your hand:" in text(net.user("alice").whisper("lvhand"))
    assert "Your hand:" not in text(fallback.whisper("lvhand"))


def test_a_followed_connection_keeps_its_seat_against_its_old_nick(net, alice, bob):
    begin(alice, bob, game="lv")
    alice.rename("alice_")
    assert "Your hand:" not in text(to("alice", net.user("alice").whisper("lvhand")))
    assert "Your hand:" in text(alice.whisper("lvhand"))


def test_somebody_who_quit_under_another_nick_comes_back_under_their_first(net, alice, bob):
    begin(alice, bob, game="lv")
    alice.rename("afk")
    alice.quit()
    assert "Your hand:" in text(net.user("alice").whisper("lvhand"))
