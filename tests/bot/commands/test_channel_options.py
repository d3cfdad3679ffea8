import pytest
from supybot import conf, ircdb, registry, world

from tests.stage.play import (
    begin,
    closed_channel,
    error,
    only,
    play_round,
)


def shown(user, channel="#games"):
    line = only(user.whisper(f"ucshowoptions {channel}"))
    return dict(pair.split("=") for pair in line.split(", "))


@pytest.mark.parametrize("name", ["goal", "target_score", "GOAL"])
def test_goal_means_the_goal_of_the_channels_variant(alice, bob, owner, name):
    owner.say(".ucsetoption variant flaunt")
    assert only(owner.say(f".ucsetoption {name} 7")) == "Set flaunt1_goal 40-->7 for #games."
    begin(alice, bob)
    assert "alice wins" in only(play_round(alice, bob))


def test_a_table_keeps_the_goal_that_it_opened_with(alice, bob, owner):
    begin(alice, bob, "10")
    owner.say(".ucsetoption goal 5")
    assert "wins" not in only(play_round(alice, bob))
    assert "alice wins" in only(play_round(alice, bob))


@pytest.mark.parametrize("setter", [".ucsetoption {} {}", ".config channel plugins.Undercut.{} {}"])
def test_unset_returns_to_the_default_and_follows_it(stage, alice, owner, setter):
    owner.say(setter.format("undercut_goal", 9))
    assert shown(alice)["undercut_goal"] == "9"
    owner.say(".ucsetoption undercut_goal UNSET")
    assert shown(alice)["undercut_goal"] == "40"
    stage.set("plugins.Undercut.undercut_goal", 33)
    assert "Undercut to 33" in only(alice.say(".ucstart"))


def test_options_do_not_leak_between_channels_or_networks(stage, alice, owner):
    elsewhere = stage.network("other").user("alice")
    owner.say(".ucsetoption #other max_tables 2")
    owner.say(".ucsetoption max_tables 3")
    assert shown(owner, "#other")["max_tables"] == "2"
    assert shown(alice)["max_tables"] == "3"
    assert shown(owner, "#third")["max_tables"] == "5"
    assert shown(elsewhere)["max_tables"] == "5"


@pytest.mark.parametrize("word", ["no", "off", "False", "0"])
def test_no_means_no(alice, owner, word):
    owner.say(f".ucsetoption allow_game {word}")
    assert "is off" in error(alice.say(".ucstart"))


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("", "allow_game, max_tables"),
        ("colour on", "allow_game, max_tables"),
        ("allow_game", "on or off"),
        ("allow_game maybe", "on or off"),
        ("goal 0", "1 to 1000"),
        ("goal 1001", "1 to 1000"),
        ("goal 0x10", "1 to 1000"),
        ("goal 4 5", "1 to 1000"),
        ("variant chess", "undercut, flaunt1"),
        ("debug true", "There is no option"),
    ],
)
def test_a_bad_setting_says_what_is_valid_and_changes_nothing(owner, words, why):
    before = shown(owner)
    assert why in error(owner.say(f".ucsetoption {words}"))
    assert shown(owner) == before


def test_config_refuses_what_setoption_refuses(owner):
    assert "1 to 1000" in error(owner.say(".config channel plugins.Undercut.undercut_goal 0"))


def test_who_may_set_options(stage, net, alice, bob):
    assert "needs +o" in error(alice.say(".ucsetoption goal 9"))
    net.mode("+o alice")
    assert only(alice.say(".ucsetoption goal 9")).startswith("Set")
    assert "needs +o in #other" in error(alice.say(".ucsetoption #other goal 9"))
    assert "whole bot" in error(alice.say(".ucsetoption private_games on"))
    stage.set("plugins.Undercut.trust_channel_ops", False)
    assert "#games,op" in error(alice.say(".ucsetoption goal 8"))

    user = ircdb.users.newUser()
    try:
        user.name = "bob"
        user.addHostmask("bob!*@*")
        user.addCapability("#games,op")
        ircdb.users.setUser(user)
        assert only(bob.whisper("ucsetoption #games goal 8")).startswith("Set")
    finally:
        ircdb.users.delUser(user.id)


def test_an_ops_lookalike_on_an_ascii_server_is_no_op(stage):
    net = stage.network("ascii", casemapping="ascii")
    net.user("a[")
    net.mode("+o a[")
    assert "needs +o" in error(net.user("a{", "x@x.example").say(".ucsetoption goal 9"))


def test_the_owner_sets_bot_wide_options_too(owner):
    assert only(owner.say(".ucsetoption moves_per_minute 0")).endswith("for the whole bot.")
    assert conf.supybot.plugins.Undercut.moves_per_minute() == 0


def test_in_private_the_channel_must_be_named(owner):
    assert "Name the channel" in error(owner.whisper("ucsetoption goal 9"))


@pytest.mark.parametrize("channel", ["#end\\", "+plus"])
def test_a_channel_that_the_registry_cannot_hold_is_refused_by_name(owner, channel):
    assert channel in error(owner.say(f".ucsetoption {channel} goal 9"))
    assert shown(owner, channel)["undercut_goal"] == "40"


@pytest.mark.parametrize("flush", [True, False])
def test_a_set_value_is_written_at_once_unless_flushing_is_off(stage, owner, monkeypatch, flush):
    path = stage.data / "bot.conf"
    path.touch()
    monkeypatch.setattr(world, "registryFilename", str(path))
    stage.set("flush", flush)
    owner.say(".ucsetoption goal 9")
    assert ("undercut_goal.\\:test.#games: 9" in path.read_text()) == flush


def test_a_value_that_cannot_be_written_is_no_success(stage, owner, monkeypatch):
    monkeypatch.setattr(world, "registryFilename", str(stage.data / "gone" / "bot.conf"))
    assert "cannot write my config file" in error(owner.say(".ucsetoption goal 9"))


def test_an_owners_option_needs_no_channel_in_private(owner, alice):
    assert only(owner.whisper("ucsetoption private_games on")).endswith("for the whole bot.")
    assert "Its owner sets it" in error(alice.whisper("ucsetoption private_games off"))


def test_no_grace_is_explained_when_it_is_set(stage, alice, bob, owner):
    assert "loses it at once" in only(owner.say(".ucsetoption grace 0"))
    begin(alice, bob)
    assert "bob wins" in only(alice.part())


def test_invented_channels_take_no_room_in_the_registry(owner):
    assert shown(owner, "#invented")["grace"] == "120"
    node = conf.supybot.plugins.Undercut.grace
    assert "#invented" not in {*node._children, *node.get(":test")._children}


def test_the_options_of_a_secret_channel_are_those_of_one_that_does_not_exist(net, alice, bob):
    closed_channel(net, bob)
    for ask in (alice.whisper, bob.say):
        assert error(ask(".ucshowoptions #secret")) == error(ask(".ucshowoptions #none"))
    assert shown(bob, "#secret")["grace"] == "120"
    assert shown(net.user("out", channel=None))["grace"] == "120"


def test_a_stored_option_that_is_gone_does_not_stop_the_plugin(stage, alice, monkeypatch):
    for name in ("voice_players", "voice_players.#games"):
        monkeypatch.setitem(registry._cache, f"supybot.plugins.Undercut.{name}", "True")
    stage.unload("Undercut")
    stage.load("Undercut", fresh_options=True)
    assert "against" in alice.say(".ucstart cpu")[0]
    assert not [msg for msg in stage.net.sent if msg.command == "MODE" and "+v" in msg.args]
