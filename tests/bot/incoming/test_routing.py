"""Games side by side. Undercut's picks and Nim's moves are both digits."""

import pytest

from tests.stage.play import begin, error


@pytest.fixture
def nim(stage):
    return stage.load("Nim", fresh_options=True)


@pytest.fixture(params=["Nim", "Undercut"], ids="{} loaded last".format)
def players(request, stage, nim, alice, bob):
    """Two who play both games, the first of them to move in Nim."""
    stage.reload(request.param)
    begin(alice, bob)
    begin(alice, bob, game="nim")
    return (alice, bob) if stage.tables("Nim")[0].names[0] == "alice" else (bob, alice)


def played(stage):
    """Undercut's waiting pick, and Nim's moves."""
    pending = stage.tables("Undercut")[0].position.pending
    return pending and pending[1], stage.tables("Nim")[0].position.takes


def test_a_digit_goes_to_nim_and_leaves_a_waiting_pick_alone(stage, players):
    players[0].whisper("ucplay 5")
    players[0].whisper("2")
    assert played(stage) == (5, (2,))


def test_a_digit_goes_to_undercut_when_nim_awaits_the_other(stage, players):
    players[1].whisper("2")
    assert played(stage) == (2, ())


def test_a_digit_that_the_awaiting_game_refuses_goes_to_no_other(stage, players):
    players[0].whisper("ucplay 1")
    assert "Take 1, 2 or 3" in error(players[0].whisper("5"))
    assert played(stage) == (1, ())


def test_the_bot_asks_when_both_games_await_the_sender(stage, players):
    assert "nimplay <move>, ucplay <move>" in error(players[0].whisper("2"))
    assert played(stage) == (None, ())
    players[0].whisper("nimplay 2")
    assert played(stage) == (None, (2,))


def test_a_digit_sent_twice_does_not_spill_into_the_other_game(stage, players):
    players[0].whisper("ucplay 5")
    players[0].whisper("2")
    error(players[0].whisper("2"))
    assert played(stage) == (5, (2,))


def test_a_games_own_hook_is_called_and_the_tables_still_see_the_event(stage, nim, alice, bob):
    begin(alice, bob, game="nim")
    joined = []
    type(nim).doJoin = lambda self, irc, msg: joined.append(msg.nick)
    alice.part()
    assert any("alice is back" in line for line in alice.join())
    assert joined == ["alice"]


def test_stray_text_goes_to_the_game_in_play_and_not_to_an_open_table(alice, bob):
    begin(alice, bob)
    alice.say(".lvstart")
    assert "from 1 to 5" in error(alice.whisper("what now"))
