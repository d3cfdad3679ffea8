"""A table keeps its terms and its deadlines, also when a game's wording raises."""

from contextlib import contextmanager
from unittest import mock

import pytest

from tests.stage import CHANNEL
from tests.stage.play import begin, error, play_round, to


def public(lines):
    return " ".join(to(CHANNEL, lines))


def test_the_computer_seated_in_private_has_the_level_of_the_tables_channel(stage, alice, owner):
    owner.say(".ucsetoption cpu_level easy")
    alice.say(".ucstart")
    assert "cpu (easy)" in public(alice.whisper("ucjoin cpu"))


def test_the_others_absence_does_not_hold_a_seat_beyond_their_return(stage, alice, bob):
    begin(alice, bob)
    play_round(alice, bob)
    alice.part()
    stage.wait(110)
    bob.part()
    stage.wait(60)
    assert stage.tables()[0].is_playing
    said = public(bob.join() + stage.wait(1))
    assert "alice did not come back" in said and "bob wins" in said


def test_a_rematch_with_somebody_forgotten_names_nobody(alice, bob):
    begin(alice, bob)
    play_round(alice, bob)
    alice.say(".ucleave")
    alice.say(".ucforget")
    refusal = error(bob.say(".ucrematch"))
    assert "no recent game" in refusal
    assert "*" not in refusal and "alice" not in refusal


@pytest.fixture
def players(stage, alice, bob):
    """At a game of Nim, by seat."""
    stage.load("Nim", fresh_options=True)
    begin(alice, bob, game="nim")
    return (alice, bob) if stage.tables("Nim")[0].names[0] == "alice" else (bob, alice)


@contextmanager
def broken(stage, name, method):
    with mock.patch.object(stage.plugin(name).wording, method, side_effect=ZeroDivisionError):
        yield
    logged = [line for line in stage.errors if not line.startswith("Exception id")]
    assert logged and all("ZeroDivisionError" in line for line in logged)
    stage.errors.clear()


def is_waiting(stage, name):
    (room,), (table,) = stage.rooms(name), stage.tables(name)
    return table.is_playing and len(room.alarms._set) == 1


def test_a_move_that_cannot_be_told_is_refused_and_costs_no_time(stage, players):
    first, second = players
    with broken(stage, "Nim", "narrate"):
        for _ in range(3):
            stage.wait(170)
            assert "Your move was not made" in error(first.whisper("2"))
            assert is_waiting(stage, "Nim")
    stage.wait(170)
    assert f"{first.nick} takes 2. Stones left: 19." in public(first.whisper("2"))
    assert f"{second.nick} ran out of time" in public(stage.wait(181))


def test_no_clock_runs_against_a_player_who_cannot_be_prompted(stage, players):
    first, second = players
    with broken(stage, "Nim", "prompt"):
        assert "takes 2" in public(first.whisper("2"))
        stage.wait(400)
        assert is_waiting(stage, "Nim")
    assert any("how many you take" in line for line in to(second.nick, stage.wait(21)))
    assert "Stones left: 16." in public(second.whisper("3"))
    assert f"{first.nick} ran out of time" in public(stage.wait(181))


def test_the_computer_moves_again_if_its_move_could_not_be_told(stage, alice):
    alice.say(".ucstart cpu easy")
    with broken(stage, "Undercut", "narrate"):
        alice.whisper("3")
        stage.wait(400)
        assert is_waiting(stage, "Undercut")
    assert "alice: 3" in public(stage.wait(21))
