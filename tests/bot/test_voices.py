import pytest

from tests.stage.play import begin, play_round


@pytest.fixture
def modes(stage, net):
    """Returns the bot's new MODE lines, once the server has carried them out."""
    for game in ("Undercut", "Leviathan"):
        stage.set(f"plugins.{game}.voice_players", True)
    net.mode("+o bot")
    done = []

    def modes():
        sent = [msg.args[1:] for msg in net.sent if msg.command == "MODE" and len(msg.args) > 2]
        new = [" ".join(args) for args in sent[len(done) :]]
        done.extend(new)
        for change in new:
            net.mode(change)
        return new

    return modes


def test_players_are_voiced_while_they_play(stage, net, alice, bob, modes):
    net.mode("+v bob")
    begin(alice, bob, "5")
    assert modes() == ["+v alice"]
    alice.rename("alicia")
    stage.wait(100)
    assert modes() == []
    play_round(alice, bob)
    stage.wait(61)
    assert modes() == ["-v alicia"]


@pytest.mark.parametrize("lack", ["option", "ops"])
def test_it_needs_the_option_and_ops(stage, net, alice, bob, modes, lack):
    net.mode("-o bot") if lack == "ops" else stage.set("plugins.Undercut.voice_players", False)
    begin(alice, bob)
    assert modes() == []


def test_an_ops_own_choice_stands(stage, net, alice, bob, modes):
    begin(alice, bob, "5")
    assert modes() == ["+vv alice bob"]
    for change in ("-v alice", "-v bob", "+v bob"):
        net.mode(change)
    play_round(alice, bob)
    stage.wait(61)
    assert modes() == []


def test_voices_are_taken_back_after_a_crash(stage, net, alice, bob, carol, modes):
    net.mode("+v carol")
    begin(alice, bob, "5")
    modes()
    play_round(alice, bob)
    stage.unload("Undercut")
    bob.rename("robert")
    stage.load("Undercut")
    stage.wait(61)
    assert modes() == ["-vv alice robert"]


def test_a_voice_lasts_through_the_other_game(stage, alice, bob, modes):
    begin(alice, bob, "5")
    modes()
    begin(alice, bob, game="lv")
    play_round(alice, bob)
    stage.wait(100)
    assert modes() == []
    alice.say(".lvleave")
    stage.wait(61)
    assert modes() == ["-vv alice bob"]


def test_entrants_and_a_partys_players_are_voiced(alice, bob, carol, modes):
    alice.say(".uctournament open")
    bob.say(".uctournament join")
    assert modes() == []
    alice.say(".uctournament begin")
    assert modes() == ["+vv alice bob"]
    carol.say(".ucparty")
    carol.whisper("3")
    assert modes() == ["+v carol"]
