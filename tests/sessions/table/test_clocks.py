import pytest

from tests.stage.play import begin, only, play_round, to


def test_one_warning_and_then_the_forfeit(stage, alice, bob):
    begin(alice, bob)
    play_round(alice, bob)
    alice.whisper("3")
    stage.wait(149)
    warnings = stage.wait(30)
    assert warnings == ["bob: 30 seconds left to move."] * 2
    assert [line.to for line in warnings] == ["#games", "bob"]
    line = only(stage.wait(2))
    assert line.startswith("bob ran out of time. Total: alice(7), bob(0).")
    assert "alice wins! Ratings" in line


def test_if_both_are_silent_there_is_no_result(stage, alice, bob):
    begin(alice, bob)
    play_round(alice, bob)
    _, line = to("#games", stage.wait(181))
    assert "no result" in line
    assert "Ratings" not in line


def test_an_earlier_moves_or_games_timer_does_nothing(stage, alice, bob):
    begin(alice, bob, "10")
    for _ in range(2):
        assert stage.wait(140) == []
        play_round(alice, bob)
    begin(alice, bob)
    assert stage.wait(140) == []


def test_changing_a_pick_gains_no_time_for_anybody(stage, alice, bob):
    begin(alice, bob)
    for pick in "123":
        alice.whisper(pick)
        said = stage.wait(61)
    assert "alice wins" in said[-1]


def test_zero_turns_the_limits_off(stage, alice, bob, carol):
    stage.set("plugins.Undercut.move_timeout", 0)
    stage.set("plugins.Undercut.join_timeout", 0)
    begin(alice, bob)
    carol.say(".ucstart")
    assert stage.wait(10**6) == []


def test_a_table_that_nobody_joins_closes(stage, alice):
    alice.say(".ucstart")
    assert stage.wait(299) == []
    assert only(stage.wait(2)) == "Nobody has joined alice. The table is closed."


def test_the_clock_starts_when_the_last_prompt_is_sent(stage, net, alice, bob):
    alice.say(".ucstart")
    with net.held():
        bob.say(".ucjoin")
        net.take_line()
        net.take_line()
        stage.wait(1000)
    assert net.said[-1].to == "bob"
    assert stage.wait(149) == []
    assert "30 seconds left" in only(to("#games", stage.wait(2)))


def test_a_late_warning_still_leaves_its_thirty_seconds(stage, net, alice, bob):
    begin(alice, bob)
    with net.held():
        stage.wait(400)
    assert "30 seconds left" in net.said[-1]
    assert stage.wait(29) == []
    assert "no result" in only(stage.wait(2))


def test_time_that_the_bot_was_away_counts_against_nobody(stage, net, alice, bob):
    begin(alice, bob)
    alice.whisper("3")
    stage.wait(140)
    net.disconnect()
    stage.wait(10**5)
    assert net.connect()[0].startswith("I am back")
    assert stage.wait(140) == []
    assert "Total: alice(7)" in only(bob.whisper("4"))


def test_nobody_forfeits_while_the_server_is_silent(stage, net, alice, bob):
    begin(alice, bob)
    alice.whisper("3")
    net.is_silent = True
    stage.wait(260)
    net.is_silent = False
    stage.wait(29)
    assert "Total: alice(7)" in only(bob.whisper("4"))


@pytest.mark.parametrize(("before", "frozen"), [(0, 1000), (5, 185), (160, 1000)])
def test_nobody_forfeits_because_the_bot_was_frozen(stage, alice, bob, before, frozen):
    begin(alice, bob)
    alice.whisper("3")
    stage.wait(before)
    stage.jump(frozen)
    stage.wait(10)
    assert "Total: alice(7)" in only(bob.whisper("4"))


def test_coming_and_going_cannot_stall_a_game(stage, net, alice, bob):
    begin(alice, bob)
    alice.whisper("3")
    for _ in range(5):
        bob.part()
        stage.wait(100)
        bob.join()
    assert any("alice wins" in line for line in to("#games", net.said))


def test_a_channel_that_is_not_joined_again_loses_its_tables(stage, net, alice, bob):
    begin(alice, bob)
    net.disconnect()
    net.connect(channels=())
    stage.wait(290)
    assert stage.tables()[0].is_playing
    assert "no result" in only(to("alice", stage.wait(20)))
    stage.wait(601)
    assert not (stage.tables() or stage.room().outbox)


def test_a_network_that_never_returns_loses_its_tables_after_a_week(stage, net, alice, bob):
    begin(alice, bob)
    net.disconnect()
    stage.wait(6 * 86400)
    assert stage.tables()
    stage.wait(2 * 86400)
    assert not (stage.tables() or stage.room().alarms._set)


@pytest.mark.parametrize(("returns", "is_over"), [(2, False), (3, True)])
def test_a_return_gives_a_new_clock_twice_in_a_turn(stage, alice, bob, returns, is_over):
    begin(alice, bob)
    bob.whisper("3")
    for _ in range(returns):
        stage.wait(100)
        alice.part()
        alice.join()
    assert ("ran out of time" in " ".join(stage.wait(100))) is is_over
