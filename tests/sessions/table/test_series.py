import pytest

from tests.stage.play import begin, error, only, play_round, to


def win(stage, winner, loser):
    line = only(play_round(winner, loser))
    return line, stage.wait(6)


def test_seats_swap_and_the_first_to_two_wins(stage, alice, bob):
    assert "(best of 3): alice against bob. Game 1." in begin(alice, bob, "5 best of 3")[0]
    line, next_game = win(stage, alice, bob)
    assert "Games won: alice 1, bob 0. Game 2 of at most 3 begins in 5 seconds." in line
    assert "rematch" not in line
    assert "bob against alice. Game 2." in next_game[0]
    stage.reload("Undercut")
    assert "Games won: bob 1, alice 1." in win(stage, bob, alice)[0]
    line, next_game = win(stage, alice, bob)
    assert "Games won: alice 2, bob 1. alice wins the series!" in line
    assert next_game == []
    assert "2 won, 1 lost" in only(alice.say(".ucstats"))
    assert "rematch of Undercut to 5 (best of 3)" in only(bob.say(".ucrematch"))


def test_it_ends_as_soon_as_it_is_decided(stage, alice, bob):
    begin(alice, bob, "5 bo3")
    win(stage, bob, alice)
    assert "bob wins the series" in win(stage, bob, alice)[0]


def test_ties_count_as_games(stage, alice, bob):
    begin(alice, bob, "5 bo2")
    play_round(alice, bob, (5, 5))
    stage.wait(6)
    assert "The series is a tie!" in only(play_round(alice, bob, (5, 5)))


@pytest.mark.parametrize("pause", [0, 6])
def test_resigning_loses_the_series_even_for_its_leader(stage, alice, bob, pause):
    begin(alice, bob, "5 bo5")
    play_round(alice, bob)
    stage.wait(pause)
    assert "bob wins the series" in only(alice.say(".ucleave"))
    assert stage.wait(10) == []
    assert "1 won, 0 lost" in only(alice.say(".ucstats"))


def test_between_games_nobody_is_free_and_no_pick_lands(stage, alice, bob, carol):
    begin(alice, bob, "5 bo3")
    play_round(alice, bob)
    assert "begins in a moment" in error(alice.whisper("3"))
    assert "at another table" in error(carol.say(".ucstart bob"))
    stage.reload("Undercut")
    assert "Game 2." in to("#games", stage.wait(6))[0]
    assert "Waiting for bob and alice" in only(alice.say(".ucstatus"))


def test_whoever_leaves_between_games_loses_the_series(stage, alice, bob):
    begin(alice, bob, "5 bo3")
    play_round(alice, bob)
    alice.quit()
    assert "bob wins the series" in stage.wait(126)[-1]


def test_a_stopped_game_ends_it(stage, alice, bob, owner):
    begin(alice, bob, "bo3")
    assert "The series ends with it." in only(owner.say(".ucstop"))
    assert stage.wait(10) == []


def test_against_the_computer_the_lead_changes_and_the_level_stays(stage, alice, monkeypatch):
    monkeypatch.setattr(stage.plugin().game, "choose", lambda *_: 4)
    alice.say(".ucstart cpu 5 bo3")
    alice.whisper("3")
    assert "cpu (easy) against alice" in stage.wait(6)[0]
    assert "alice wins the series! You go up to level 2" in only(alice.whisper("3"))


def test_best_of_two_goes_on_after_the_first_win(stage, alice, bob):
    begin(alice, bob, "5 bo2")
    assert "Game 2 of at most 2" in only(play_round(alice, bob))
    stage.wait(6)
    assert "The series is a tie!" in only(play_round(bob, alice))
