import sys
import threading
from random import SystemRandom

import pytest

from gameroom.bot.runtime.thinker import Thinker
from gameroom.rules.errors import GameError
from tests.stage.play import begin, error, only, play_round, to


def play_out(player):
    for _ in range(100):
        line = only(player.whisper("3"))
        if "The game is over" in line:
            return line
    raise AssertionError("the game did not end")


@pytest.fixture
def slow_computer(stage, monkeypatch):
    """The computer thinks on the worker, until the event is set."""
    go, game = threading.Event(), stage.plugin().game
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
    monkeypatch.setattr(stage.plugin().game, "choose", lambda view, *_: views.append(view) or 3)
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
    assert isinstance(stage.plugin().rng, SystemRandom)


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

    monkeypatch.setattr(stage.plugin().game, "choose", choose)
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


@pytest.fixture
def slow_review(stage, alice, bob, monkeypatch):
    """alice has asked for the review of a game, which goes on until the event is set."""
    go, cpu = threading.Event(), sys.modules["Undercut.review"].cpu
    review = cpu.review
    monkeypatch.setattr(cpu, "review", lambda *args: go.wait(10) and review(*args))
    begin(alice, bob, "5")
    play_round(alice, bob, (5, 4))
    stage.waits_for_computer = False
    assert alice.whisper("ucreview") == []

    def finish():
        go.set()
        stage.waits_for_computer = True
        return [line for line in stage.net.feed() if "bad luck" in line]

    yield finish
    go.set()


def test_a_review_holds_up_no_computer(stage, carol, slow_review, monkeypatch):
    moved, game = threading.Event(), stage.plugin().game
    monkeypatch.setattr(game, "chooses_at_once", lambda *_: False)
    monkeypatch.setattr(game, "choose", lambda *_: moved.set() or 2)
    carol.say(".ucstart cpu")
    carol.whisper("3")
    assert moved.wait(5)
    assert only(slow_review()).to == "alice"


def test_a_review_that_is_asked_for_twice_comes_once(alice, slow_review):
    alice.whisper("ucreview")
    assert len(slow_review()) == 1


def test_a_review_follows_its_asker_to_a_new_nick(net, alice, slow_review):
    alice.rename("al")
    net.user("alice", mask="other@elsewhere.example")
    assert only(slow_review()).to == "al"


def test_a_review_is_not_sent_to_whoever_has_taken_the_nick(net, alice, slow_review):
    alice.quit()
    net.user("alice", mask="other@elsewhere.example")
    assert slow_review() == []


def test_a_review_is_dropped_by_a_reload(stage, slow_review):
    stage.unload("Undercut")
    stage.load("Undercut")
    assert slow_review() == []


def test_a_game_played_elsewhere_is_reviewed_in_private(stage, net, alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob)
    net.bot_joins("#other")
    alice.join("#other")
    assert {line.to for line in alice.say(".ucreview", "#other")} == {"alice"}
    stage.set("plugins.Undercut.private_games", True)
    alice.whisper("ucstart cpu")
    play_out(alice)
    assert {line.to for line in alice.say(".ucreview")} == {"alice"}


def test_a_job_that_can_wait_stands_still_while_another_works(stage):
    thinker, order = Thinker("test"), []
    asking, release, done = (threading.Event() for _ in range(3))

    def urgent(keep_going):
        release.wait(10)
        order.append("urgent")

    def patient(keep_going):
        asking.set()
        order.append(("patient", keep_going()))
        done.set()

    thinker.submit(1, urgent, lambda: True, lambda _: None)
    thinker.submit(2, patient, lambda: True, lambda _: None, can_wait=True)
    assert asking.wait(10)
    assert not done.wait(0.05)
    release.set()
    assert done.wait(10)
    thinker.close()
    assert order == ["urgent", ("patient", True)]
