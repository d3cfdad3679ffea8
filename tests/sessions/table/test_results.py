"""Every result reaches the query, and stays out of what other plugins search."""

import re

import pytest

from tests.stage.play import begin, play_round


@pytest.mark.parametrize("commentary", ["full", "brief"])
def test_every_result_against_the_computer_reaches_the_query(stage, net, alice, commentary):
    stage.set("plugins.Undercut.commentary", commentary)
    alice.say(".ucstart cpu easy 1000")
    with net.held():
        for number in range(6):
            alice.whisper("5")
            if number % 2:
                net.take_line()
    assert len(re.findall(r"alice: 5", " ".join(alice.query))) == 6


def test_a_result_reaches_a_player_who_has_picked_again_meanwhile(stage, net, alice, bob):
    stage.set("plugins.Undercut.commentary", "brief")
    begin(alice, bob)
    with net.held():
        play_round(alice, bob)
        alice.whisper("3")
    assert "Total: alice(7)" in alice.query[-1]


def test_a_line_to_both_players_is_not_in_limnorias_history(stage):
    stage.set("plugins.Undercut.commentary", "brief")
    net = stage.network("other", version="InspIRCd-3")
    ann, ben = net.user("ann"), net.user("ben")
    begin(ann, ben)
    assert "ann: 3" in play_round(ann, ben)[0]
    assert not any("ann: 3" in str(msg) for msg in net.irc.state.history)
