import threading
from random import SystemRandom

import pytest

from gameroom.rules.errors import GameError
from tests.stage.play import begin, error, only, to


def play_out(player):
    for _ in range(100):
        line = only(player.whisper("3"))
        if "The game is over" in line:
            return line
    raise AssertionError("the game did not end")


@pytest.fixture
def slow_computer(stage, monkeypatch):
    """The computer thinks on the worker, until the event is set."""
    go, game = threading.Event(), stage.service().game
    monkeypatch.setattr(game, "chooses_at_once", lambda *_: False)
    monkeypatch.setattr(game, "choose", lambda *_: go.wait(10) and 2)
    stage.waits_for_computer = False
    yield go
    go.set()


@pytest.mark.parametrize("variant", ["undercut", "flaunt1", "flaunt2", "flaunt3"])
def test_a_game_against_the_computer_counts_in_a_tally_and_no_rating(alice, variant):
    assert "alice against cpu (perfect)" in alice.say(f".ucstart cpu perfect {variant}")[0]
    assert "Ratings" not in play_out(alice)
    rating, tally = alice.say(".ucstats")
    assert "no rated game" in rating
    assert "Against the perfect computer" in tally
    assert "cpu (perfect)" in alice.say(".ucrematch")[0]


def test_the_default_level_is_an_option(alice, bob, owner):
    assert "cpu (easy)" in alice.say(".ucstart cpu")[0]
    owner.say(".ucsetoption cpu_level hard")
    assert "cpu (hard)" in bob.say(".ucstart bot")[0]


@pytest.mark.parametrize("words", ["easy", "bot: easy", "cpu, easy", "goal 50 EASY"])
def test_other_ways_to_ask_for_the_computer(alice, words):
    assert "cpu (easy)" in alice.say(f".ucstart {words}")[0]


def test_a_level_that_is_somebodys_nick_is_a_challenge(net, alice):
    net.user("Easy")
    assert only(alice.say(".ucstart easy")).startswith("Easy: alice challenges")


@pytest.mark.parametrize("words", ["cpu", "1 cpu", "1 CPU easy"])
def test_the_old_forms_seat_the_computer_at_your_own_table_only(alice, bob, words):
    alice.say(".ucstart")
    assert "your own table" in error(bob.say(f".ucjoin {words}"))
    bob.say(".ucstart")
    assert "your own table" in error(bob.say(".ucjoin 1 cpu"))
    assert "alice against cpu" in alice.say(f".ucjoin {words}")[0]


def test_private_games_are_the_owners_to_allow_and_are_capped(stage, net, owner):
    alice, bob = net.user("alice", channel=None), net.user("bob", channel=None)
    assert "Join a channel" in error(alice.whisper("ucstart cpu"))
    owner.part()
    advice = error(owner.whisper("ucstart cpu"))
    assert advice.endswith("ucsetoption private_games on")
    stage.set("plugins.Undercut.private_games", True)
    stage.set("plugins.Undercut.max_private_games", 1)
    assert "only the computer" in error(alice.whisper("ucstart"))
    alice.whisper("ucstart cpu")
    assert "the limit is 1" in error(bob.whisper("ucstart cpu"))
    assert " ucrematch" in play_out(alice)
    assert not to("#games", net.said)


def test_a_person_called_cpu_is_not_the_computer(net, alice):
    namesake = net.user("cpu")
    alice.say(".ucstart cpu")
    assert "not at a table" in error(namesake.whisper("ucplay 3"))
    assert "not at a table" in error(namesake.say(".ucleave"))
    namesake.say(".ucstart cpu")
    assert "cpu/easy(" in only(namesake.whisper("3"))


def test_the_computer_is_never_shown_the_pending_pick(stage, alice, monkeypatch):
    views = []
    monkeypatch.setattr(stage.service().game, "choose", lambda view, *_: views.append(view) or 3)
    for pick in "15":
        alice.say(".ucstart cpu")
        alice.whisper(pick)
        alice.say(".ucleave")
    assert len(views) == 2
    assert views[0] == views[1]


def test_live_games_draw_from_the_systems_random_source(stage):
    stage.unload("Undercut")
    stage.rng = None
    stage.load("Undercut")
    assert isinstance(stage.service().rng, SystemRandom)


def test_a_move_that_comes_after_its_game_is_dropped(stage, net, alice, slow_computer):
    alice.say(".ucstart cpu")
    assert alice.whisper("3") == []
    alice.say(".ucleave")
    alice.say(".ucstart cpu")
    slow_computer.set()
    stage.waits_for_computer = True
    assert net.feed() == []
    assert only(alice.whisper("5")).startswith("alice: 5, cpu: 2")


def test_a_computer_that_was_thinking_moves_after_a_reload(stage, net, alice, slow_computer):
    alice.say(".ucstart cpu")
    alice.whisper("1")
    stage.unload("Undercut")
    slow_computer.set()
    stage.waits_for_computer = True
    stage.load("Undercut")
    assert only([line for line in net.said if "//" in line]).count("alice: 1 (undercut!)") == 1


def test_a_computer_that_cannot_move_says_why_and_frees_the_player(stage, alice, monkeypatch):
    def choose(*_):
        raise GameError("The table is damaged.")

    monkeypatch.setattr(stage.service().game, "choose", choose)
    alice.say(".ucstart cpu")
    line = only(alice.whisper("3"))
    assert "The table is damaged." in line
    assert "no result" in line


def test_hints_are_private_and_only_against_the_computer(alice, bob, carol):
    begin(alice, bob)
    assert "only for games against the computer" in error(alice.say(".uchint"))
    carol.say(".ucstart cpu")
    line = only(carol.say(".uchint"))
    assert line.to == "carol"
    assert line.startswith("Hint: pick ")


def test_a_game_against_the_computer_ends_when_its_person_is_gone(stage, alice):
    alice.say(".ucstart cpu")
    alice.quit()
    assert "cpu wins" in only(stage.wait(121))
