"""Each leak is tried with the stock plugin that would cause it."""

import re

import pytest

from tests.stage.play import (
    begin,
    error,
    only,
    to,
)

CHARACTER = re.compile(r"\b[AEPRS]\d\d?[XY]\b")


@pytest.fixture
def games(stage, alice, bob):
    stage.load("Utilities")
    begin(alice, bob)
    begin(alice, bob, game="lv")


@pytest.mark.parametrize(
    "text",
    ["echo [lvhand]", "tell bob [lvhand]", "echo [lvhint]", "echo [ucleave]", "echo [ucplay 1]"],
)
def test_nesting_captures_nothing_and_changes_nothing(stage, games, alice, text):
    before = [table.state for game in ("Undercut", "Leviathan") for table in stage.tables(game)]
    assert "yourself" in error(alice.say(f".{text}"))
    assert "yourself" in error(alice.whisper(text))
    after = [table.state for game in ("Undercut", "Leviathan") for table in stage.tables(game)]
    assert after == before


def test_what_is_public_can_be_nested(games, alice):
    assert only(alice.say(".echo [ucstatus]")).startswith("Undercut to 40. Round 1.")


@pytest.mark.parametrize("action", ["lvhand", "ucleave", "lvleave", "ucplay 5", "ucforget"])
def test_a_trigger_cannot_act_in_a_players_name(stage, games, alice, owner, action):
    stage.load("MessageParser")
    assert "succeeded" in only(owner.say(f'.messageparser add hello "{action}"'))
    assert "yourself" in error(alice.say("hello"))


def test_a_scheduled_command_cannot_act_on_whoever_has_the_nick_by_then(stage, net, bob):
    stage.load("Scheduler")
    stage.set("capabilities", ["-owner", "-admin", "-trusted"])
    plotter = net.user("alice", "plotter@plotter.example")
    assert "Event" in only(plotter.say('.scheduler add 60 "ucleave"'))
    plotter.quit()
    begin(net.user("alice"), bob)
    assert "yourself" in error(stage.wait(61))


def test_a_command_sent_over_from_another_network_is_refused(stage, games, net, alice):
    stage.load("Network")
    other = stage.network("other")
    alice.rename("owner")
    start = len(net.said)
    said = other.user("owner").whisper("network command test ucleave") + net.said[start:]
    assert "yourself" in error(said)


def test_sedregex_finds_no_private_move(stage, net, games, alice, carol):
    if hasattr(stage.load("SedRegex"), "unaddressedRegexps"):
        pytest.skip("this SedRegex does not answer in private")
    stage.set("plugins.SedRegex.enable", True)
    stage.set("plugins.SedRegex.processTimeout", 10.0)
    alice.whisper("ucplay 3")
    alice.whisper("R6Y hide")
    said = carol.whisper("alice: s/$/!/") + carol.whisper("bot: s/hand/!/")
    net.user("dave").whisper("ping")
    assert any("say: ping" in line for line in carol.whisper("dave: s/$/!/"))
    assert not [line for line in said if "ucplay" in line or CHARACTER.search(line)]


def test_neither_the_log_nor_the_history_holds_a_move_or_a_hand(stage, net, games, alice, bob):
    alice.whisper("ucplay 3")
    for player in (alice, bob):
        card = CHARACTER.search(only(player.whisper("lvhand")))[0]
        player.whisper(f"{card} hide")
    private = [str(msg) for msg in net.irc.state.history if not msg.channel]
    assert len(private) > 5
    assert not [line for line in (*stage.log, *private) if CHARACTER.search(line)]
    assert not [line for line in (*stage.log, *private) if "ucplay" in line]


def test_a_hand_on_its_way_follows_its_player_and_not_the_nick(net, games, alice):
    with net.held():
        alice.whisper("lvhand")
        alice.rename("alicia")
        net.user("alice", "thief@thief.example")
        start = len(net.said)
    assert only(net.said[start:]).to == "alicia"


@pytest.mark.parametrize("how", ["quit", "part"])
def test_a_hand_on_its_way_is_dropped_when_its_player_goes(net, games, alice, how):
    with net.held():
        alice.whisper("lvhand")
        getattr(alice, how)()
        start = len(net.said)
    assert not to("alice", net.said[start:])


HOSTILE = [
    '"a\\r\\nQUIT :bye"',
    '"\\x01VERSION\\x01"',
    "\x01VERSION",
    "é" * 230,
    '"\\ud800"',
    "{0} %s",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_nothing_typed_makes_a_second_command_a_ctcp_or_a_long_line(stage, net, owner, text):
    start = len(net.sent)
    for game in ("Undercut", "Leviathan"):
        for command in net.irc.getCallback(game).listCommands():
            owner.say(f".{command} {text}")
            owner.whisper(f"{command} #{text} {text}")
    assert len(net.sent) - start > 50
    for msg in net.sent[start:]:
        line = str(msg).encode()
        assert msg.command in ("PRIVMSG", "NOTICE", "PING")
        assert not re.search(rb"[\x00\x01\r\n]", line[:-2])
        assert len(line) + len(net.irc.prefix) + 2 <= 512


def test_an_alias_can_start_a_game_but_not_resign_one(stage, alice, owner):
    stage.load("Aka")
    owner.say('.aka add duel "ucstart cpu"')
    owner.say('.aka add hello "ucleave"')
    assert "alice against cpu" in alice.say(".duel")[0]
    assert "yourself" in error(alice.say(".hello"))


@pytest.mark.parametrize("alias", ["cif true ucleave x", "cif true ucforget x"])
def test_an_alias_cannot_hide_its_nesting(stage, games, alice, owner, alias):
    stage.load("Aka")
    stage.load("Conditional")
    owner.say(f'.aka add hello "{alias}"')
    assert "yourself" in error(alice.say(".hello"))


def test_an_alias_cannot_take_the_name_of_a_move(stage, games, alice, bob, owner):
    stage.load("Aka")
    owner.say('.aka add 3 "echo picked three"')
    owner.say('.aka add 8ball "echo ask again"')
    assert alice.whisper("3") == []
    assert only(alice.whisper("8ball")) == "ask again"
    assert "Total: alice(7)" in only(bob.whisper("4"))


@pytest.mark.parametrize("how", ["rename", "join"])
def test_a_hand_on_its_way_is_dropped_when_another_is_seen_with_the_nick(
    net, games, alice, carol, how
):
    alice.part()
    with net.held():
        alice.whisper("lvhand")
        alice.quit()
        if how == "rename":
            carol.rename("alice")
        else:
            net.user("alice", "thief@thief.example")
        start = len(net.said)
    assert not to("alice", net.said[start:])


def test_a_hand_sent_to_an_away_player_is_not_in_the_history(net, alice, bob):
    net.feed(f":alice!{alice.mask} AWAY :lunch")
    begin(alice, bob, game="lv")
    alice.part()
    alice.whisper("lvhand")
    assert "Your hand:" in alice.query[-1]
    assert not any("Your hand:" in str(msg) for msg in net.irc.state.history)
