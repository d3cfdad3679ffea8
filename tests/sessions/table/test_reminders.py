"""A player's query does not fall silent."""

import pytest

from tests.stage.play import begin


def leader_and_other(stage, alice, bob):
    begin(alice, bob, game="lv")
    return (alice, bob) if stage.tables("Leviathan")[0].awaited[0].nick == "alice" else (bob, alice)


def prompts(player):
    return sum("Your lead" in line for line in player.query)


def waits(player):
    return [line for line in player.query if "Still waiting" in line]


@pytest.mark.parametrize(
    ("limit", "seconds", "words"),
    [(180, 60, "has 2 minutes to move"), (40, 20, "has 20 seconds"), (0, 60, "no time limit")],
)
def test_whoever_waits_for_an_idler_is_told_once(stage, alice, bob, limit, seconds, words):
    stage.set("plugins.Undercut.move_timeout", limit)
    begin(alice, bob)
    alice.whisper("3")
    stage.wait(seconds - 1)
    assert waits(alice) == []
    stage.wait(2)
    assert "Still waiting for bob" in alice.query[-1]
    assert words in alice.query[-1]
    stage.wait(1000)
    assert (len(waits(alice)), waits(bob)) == (1, [])


def test_a_slow_game_says_nothing_of_waiting(stage):
    net = stage.network("services", accounts=True)
    alice, bob = (net.user(nick, account=nick) for nick in ("alice", "bob"))
    begin(alice, bob, "slow")
    alice.whisper("3")
    stage.wait(stage.tables()[0].options.move_timeout - 60)
    assert waits(alice) == []


def test_an_always_on_player_is_prompted_on_return_and_gains_no_time(stage, net, alice, bob):
    leader, other = leader_and_other(stage, alice, bob)
    for player in (leader, other):
        net.feed(f":{player.nick}!{player.mask} AWAY :all clients are detached")
    stage.wait(100)
    heard = len(other.query)
    for player in (leader, other):
        net.feed(f":{player.nick}!{player.mask} AWAY")
    assert (prompts(leader), len(other.query)) == (2, heard)
    stage.wait(81)
    assert f"{other.nick} wins" in other.query[-1]


def test_a_player_who_lifts_a_block_and_speaks_gets_the_hand(stage, net, alice, bob):
    net.refused.update(alice="716", bob="716")
    leader, _ = leader_and_other(stage, alice, bob)
    net.refused.clear()
    for _ in range(2):
        stage.wait(1)
        leader.say("done")
        assert prompts(leader) == 1


@pytest.mark.parametrize("words", ["alice :No CTCP", ":Cannot send to user alice (+C set)"])
def test_a_connection_that_takes_no_ctcp_keeps_its_seat_until_it_goes(
    stage, net, alice, bob, words
):
    begin(alice, bob)
    second = net.user("alice_", alice.mask)
    second.whisper("3")
    net.feed(f":server 492 bot {words}")
    assert "cannot tell whether the seat of alice" in second.query[-1]
    stage.wait(200)
    assert "alice" in stage.tables()[0].names
    alice.quit("Ping timeout")
    assert "alice_" in stage.tables()[0].names
