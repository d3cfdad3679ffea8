import pytest

from tests.stage.play import begin, error, only


def calls(stage, seconds=16):
    return [line for line in stage.wait(seconds) if "is looking for" in line]


def test_the_setting_is_by_channel_and_game_and_is_kept(stage, bob):
    assert "off in #games" in only(bob.say(".ucnotify"))
    assert "on in #games" in only(bob.say(".ucnotify on"))
    stage.reload("Undercut")
    assert "on in #games" in only(bob.whisper("ucnotify #games"))
    assert "off in #other" in only(bob.whisper("ucnotify #other"))
    assert "off in #games" in only(bob.say(".lvnotify"))
    assert "off in #games" in only(bob.say(".ucnotify off"))
    assert "on or off" in error(bob.say(".ucnotify maybe"))
    assert "Join #other first" in error(bob.whisper("ucnotify #other on"))


def test_one_line_calls_those_who_are_here_and_free(stage, net, alice, bob, carol):
    dave, erin, gone = (net.user(nick) for nick in ("dave", "erin", "gone"))
    for user in (alice, bob, carol, dave, erin, gone):
        user.say(".ucnotify on")
    carol.say(".lvstart cpu")
    dave.is_away = True
    gone.part()
    alice.say(".ucstart")
    assert calls(stage, 14) == []
    line = only(calls(stage, 2))
    assert line.startswith("bob, erin: ")
    assert line.endswith("Type .ucjoin 1 to play.")


@pytest.mark.parametrize("then", [".ucleave", ".ucjoin cpu"])
def test_a_table_that_is_no_longer_empty_calls_nobody(stage, alice, bob, then):
    bob.say(".ucnotify on")
    alice.say(".ucstart")
    alice.say(then)
    assert calls(stage) == []


def test_a_challenge_calls_nobody(stage, alice, bob, carol):
    carol.say(".ucnotify on")
    alice.say(".ucstart bob")
    assert calls(stage) == []


def test_nobody_is_called_twice_in_an_hour_by_either_game(stage, alice, bob):
    bob.say(".ucnotify on")
    bob.say(".lvnotify on")
    heard = []
    for game, pause in (("uc", 0), ("uc", 0), ("lv", 3500), ("uc", 100)):
        stage.wait(pause)
        stage.reload("Undercut")
        alice.say(f".{game}start")
        heard.append(len(calls(stage)))
        alice.say(f".{game}leave")
    assert heard == [1, 0, 0, 1]


def test_forgetting_ends_the_subscription(alice, bob):
    begin(alice, bob)
    bob.say(".ucleave")
    bob.say(".ucnotify on")
    bob.say(".ucforget")
    assert "off in #games" in only(bob.say(".ucnotify"))
