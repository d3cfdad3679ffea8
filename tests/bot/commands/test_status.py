from dataclasses import replace

import pytest

from gameroom.bot.commands import leaderboard, replays, stats, status
from gameroom.rules.errors import GameError
from gameroom.text import plain
from tests.bot.commands.test_banning import call_of
from tests.stage.play import (
    begin,
    error,
    only,
    play_round,
)


def test_status_in_private_takes_a_channel(net, alice, bob, carol):
    net.bot_joins("#a")
    for user in (bob, carol):
        user.join("#a")
    alice.say(".ucstart")
    bob.say(".ucstart", "#a")
    assert plain(only(carol.whisper("ucstatus #a"))).startswith("Table 1, Undercut")
    assert "bob is waiting" in only(carol.whisper("ucstatus #A 1"))
    assert "#games 1, #a 1" in error(carol.whisper("ucstatus 1"))
    assert "alice is waiting" in only(carol.say(".ucstatus #1"))
    assert error(alice.whisper("ucstatus #a")) == error(alice.whisper("ucstatus #none"))
    assert "Ask in that channel" in error(carol.say(".ucstatus #a"))


@pytest.mark.parametrize("channel", ["#games", None])
def test_a_relayed_command_answers_the_same_whoever_is_behind_it(stage, net, owner, bob, channel):
    stage.set("plugins.Undercut.private_games", True)
    net.bot_joins("#secret")
    net.mode("+s", "#secret")
    for user in (owner, bob):
        user.join("#secret")
    begin(owner, bob, "5", channel="#secret")
    play_round(owner, bob)
    owner.whisper("ucstart cpu")
    stranger = net.user("stranger", channel=None)

    def answer(user, handler, words):
        try:
            return handler(replace(call_of(user, words, channel), is_relayed=True))
        except GameError as refusal:
            return str(refusal)

    for handler, asked in [
        (status.status, ["", "all", "owner", "cpu", "1", "#secret"]),
        (stats.stats, ["", "owner", "owner bob"]),
        (leaderboard.top, ["", "#secret", "#secret month"]),
        (replays.replay, ["", "1", "owner", "bob"]),
    ]:
        for words in asked:
            assert answer(owner, handler, words) == answer(stranger, handler, words), words


def test_status_shows_all_that_is_on(night, alice, bob):
    alice.say(".ucparty")
    for ask in (bob.say(".ucstatus"), bob.whisper("status"), bob.whisper("ucstatus #games")):
        assert only(ask).startswith("The party is in round 1 of 8.")
    night.open("ann")
    alice.say(".ucstart")
    assert [line.split()[:2] for line in bob.say(".ucstatus")] == [
        ["Table", "1,"],
        ["The", "party"],
        ["Tournament", "of"],
    ]
    assert only(bob.say(".ucstatus tournament")).startswith("Tournament of")
