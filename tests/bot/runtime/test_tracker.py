import pytest

from tests.stage.play import begin, play_round

DAY = 86400


@pytest.mark.parametrize("how", ["reload", "reconnect"])
def test_a_slow_player_is_found_in_another_channel(stage, services, how):
    services.bot_joins("#b")
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    begin(ann, ben, "slow")
    ann.join("#b")
    ann.part()
    if how == "reload":
        stage.reload("Undercut")
    else:
        services.connect(["#games", "#b"])
    stage.wait(2 * DAY + 60)
    assert "left: ucplay ben" in ann.query[-1]
    assert len(ann.query) == 2


def test_a_hidden_return_counts_for_somebody_in_a_second_channel(stage, net, alice, bob):
    net.bot_joins("#other")
    alice.join("#other")
    begin(alice, bob)
    net.mode("+D")
    alice.part()
    stage.wait(125)
    assert stage.tables()[0].is_playing


def test_an_absence_passes_to_the_next_game_of_a_series(stage, alice, bob):
    stage.set("plugins.Undercut.move_timeout", 0)
    begin(alice, bob, "5 bo3")
    alice.whisper("3")
    alice.part()
    bob.whisper("4")
    assert "alice did not come back" in stage.wait(130)[-1]


def test_whoever_is_not_seen_after_a_restart_loses_nothing(stage, net, alice, bob):
    begin(alice, bob)
    play_round(alice, bob)
    stage.unload("Undercut")
    alice.quit()
    stage.load("Undercut")
    line = stage.wait(200)[-1]
    assert "I have not seen alice since I was restarted." in line
    assert "no result" in line
