"""By default the channel follows one game between people."""

import pytest

from tests.stage.play import begin, only, play_round, to


@pytest.fixture(autouse=True)
def default(stage):
    for game in ("Undercut", "Leviathan"):
        option = stage.plugin(game).options.by_channel["commentary"]
        stage.set(f"plugins.{game}.commentary", option.default)


@pytest.fixture
def others(net):
    return net.user("cy"), net.user("dee")


def test_a_game_against_the_computer_gives_the_channel_two_lines(net, alice):
    alice.say(".ucstart cpu 20")
    while net.stage.tables()[0].is_playing:
        assert "Total: " in only(to("alice", alice.whisper("3")) or alice.query[-1:])
    first, last = to("#games", net.said)
    assert ("against cpu" in first, "is over" in last) == (True, True)


@pytest.mark.parametrize("game", ["uc", "lv"])
def test_the_oldest_game_between_people_is_followed_and_then_the_next(alice, bob, others, game):
    alice.say(f".{game}start")
    bob.say(".ucstart cpu" if game == "lv" else ".lvstart cpu")
    bob.say(f".{game}join")
    begin(*others)
    assert {line.to for line in play_round(*others)} == {"cy", "dee"}
    alice.say(f".{game}leave")
    assert only(play_round(*others)).to == "#games"


def test_unloading_a_game_passes_the_channel_on(stage, alice, bob, others):
    begin(alice, bob, game="lv")
    begin(*others)
    stage.unload("Leviathan")
    assert only(play_round(*others)).to == "#games"


def test_a_tournament_has_one_game_to_watch(stage, net, alice, bob, others):
    alice.say(".uctournament open")
    for user in (bob, *others):
        user.say(".uctournament join")
    alice.say(".uctournament begin")
    stage.wait(6)
    assert len(to("#games", play_round(alice, bob) + play_round(*others))) == 1
