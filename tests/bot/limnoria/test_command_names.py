"""Limnoria's own controls, and the plugins that run commands for somebody."""

import pytest
from supybot import callbacks, conf

from gameroom.bot.commands import catalogue
from gameroom.bot.commands.call import Command
from tests.stage.play import begin, error, only, play_round


@pytest.fixture
def boss(stage, owner):
    """The owner, whose controls end with the test."""
    yield owner
    commands = conf.supybot.commands
    callbacks.Plugin._disabled.d.clear()
    commands.disabled().clear()
    for node in (commands.renames, commands.defaultPlugins):
        for name, _ in node.getValues(fullNames=False):
            if name.lower().startswith(("undercut", "leviathan", "uc")):
                node.unregister(name)


def order(boss, *lines):
    for line in lines:
        assert "succeeded" in only(boss.say(f".{line}"))


def history(net):
    return " ".join(f"{msg} {msg.tags}" for msg in net.irc.state.history)


@pytest.mark.parametrize("how", ["disable ucstart", "disable Undercut ucstart"])
def test_a_disabled_command_neither_runs_nor_is_hinted_at(stage, boss, alice, how):
    order(boss, how)
    assert "not a valid command" in error(alice.say(".ucstart cpu"))
    assert only(alice.say(".ucstatus")) == "There is no table here."
    for line in (".undercut ucstart cpu", ".uchelp", ".ucleave", ".help Undercut"):
        assert "ucstart" not in only(alice.say(line))
    assert not stage.tables()
    order(boss, how.replace("disable", "enable"))
    assert ".ucstart" in only(alice.say(".ucstatus"))


def test_hints_and_the_inbox_follow_a_rename(stage, net, boss, alice):
    order(boss, "rename Undercut ucstart duel")
    assert "Type .duel to open" in only(alice.say(".ucstatus"))
    assert "Type duel in a channel" in net.irc.getCallback("Undercut").getPluginHelp()
    assert "not a valid command" in error(alice.say(".ucstart cpu"))
    net.user("bob[m]")
    alice.say(".duel bob[m]")
    assert only(stage.tables()).names == ("alice", "bob[m]")


def test_a_games_own_errors_follow_too(boss, alice, bob):
    begin(alice, bob, game="lv")
    order(boss, "rename Leviathan lvrules howto")
    said = " ".join(alice.whisper("eh") + bob.whisper("eh"))
    assert "howto moves" in said
    assert "lvrules" not in said


def test_a_renamed_move_stays_secret_and_under_control(stage, net, boss, alice, bob):
    begin(alice, bob)
    order(boss, "rename Undercut ucplay pick")
    assert "Total: alice(7)" in only(play_round(alice, bob, ("pick 3", "4")))
    error(alice.whisper("ucplay 2"))
    assert "pick 3" not in history(net)
    assert "ucplay 2" not in history(net)
    order(boss, "disable pick")
    assert "disabled pick" in error(alice.whisper("3"))


@pytest.mark.parametrize("plugin", ["Aka", "Alias"])
def test_an_alias_can_have_the_old_name(stage, boss, alice, plugin):
    stage.load(plugin)
    order(boss, "rename Undercut ucstart duel", f'{plugin} add ucstart "duel cpu"')
    assert "alice against cpu" in alice.say(".ucstart")[0]
    order(boss, f"{plugin} remove ucstart")


def test_defaultplugin_decides_between_two_commands_of_one_name(stage, boss, alice):
    stage.load("Aka")
    order(boss, 'aka add ucstart "ping"')
    assert "Aka and Undercut" in error(alice.say(".ucstart"))
    order(boss, "defaultplugin ucstart Aka")
    assert only(alice.say(".ucstart")) == "pong"
    assert "Type .undercut ucstart to" in only(alice.say(".ucstatus"))
    assert "alice against cpu" in alice.say(".undercut ucstart cpu")[0]
    order(boss, "defaultplugin ucstart Undercut")
    assert "pong" not in error(alice.say(".ucstart"))


def test_a_longer_alias_never_hears_a_move(stage, boss, alice, bob):
    stage.load("Aka")
    begin(alice, bob)
    order(boss, 'aka add "ucplay 3" "ping"')
    assert "Total: alice(7)" in only(play_round(alice, bob, ("ucplay 3", "4")))


@pytest.mark.parametrize("command", ["uctop", "ucstatus", "ucrules", "ucstats bob", "uchelp"])
def test_other_plugins_can_run_what_is_public(stage, boss, bob, carol, command):
    begin(boss, bob, "5")
    play_round(boss, bob)
    for plugin in ("Scheduler", "MessageParser", "Aka", "Conditional", "Utilities"):
        stage.load(plugin)
    typed = carol.say(f".{command}")
    order(boss, f'messageparser add hello "{command}"', f'aka add peek "{command}"')
    order(
        boss,
        'messageparser add howdy "peek"',
        f'messageparser add hiya "cif true \\"{command}\\" x"',
    )
    boss.say(f'.scheduler add 60 "{command}"')
    assert stage.wait(61) == carol.say("hello") == carol.say("hiya") == typed
    assert carol.say("howdy") == carol.say(".peek")
    assert typed[0] in carol.say(".peek")[0]


def test_a_relayed_call_sees_nothing_of_the_senders(stage, net, boss, bob):
    stage.load("Scheduler")
    net.mode("+s")
    begin(boss, bob, "5")
    play_round(boss, bob)
    begin(boss, bob)
    for command, secret in (
        ("ucstatus", "Round 1"),
        ("ucstatus bob", "Round 1"),
        ("ucreplay 1", "bob("),
    ):
        assert secret in boss.whisper(command)[0]
        boss.whisper(f'scheduler add 11 "{command}"')
        assert secret not in only(stage.wait(12))


def test_a_relayed_call_does_not_count_as_speaking(stage, boss, bob):
    stage.load("Scheduler")
    begin(boss, bob)
    boss.say('.scheduler add 11 "ucstatus"')
    before = only(stage.tables()).seats[0].presence
    assert "Error" not in only(stage.wait(12))
    assert only(stage.tables()).seats[0].presence == before


def test_a_handler_is_told_who_really_asks(stage, boss, monkeypatch):
    def tell(call):
        """takes no arguments"""
        return [f"{call.is_relayed} {call.who.nick} {call.is_op('#games')} {call.words}"]

    assert catalogue.FOR_EVERY_GAME["tournament"].relays
    monkeypatch.setitem(catalogue.FOR_EVERY_GAME, "tournament", Command(tell, relays=True))
    stage.reload("Undercut")
    stage.load("Aka")
    stage.load("Scheduler")
    order(boss, 'aka add night "uctournament open"')
    assert only(boss.say(".uctournament open")) == "False owner True ['open']"
    boss.say('.scheduler add 60 "night"')
    for said in (boss.say(".night"), stage.wait(61)):
        assert only(said) == "owner: True * False ['open']"


@pytest.mark.parametrize("command", ["ucstart cpu", "ucjoin", "ucrematch", "ucsetoption grace 0"])
def test_what_acts_for_a_person_is_not_relayed(stage, boss, command):
    stage.load("Scheduler")
    boss.say(f'.scheduler add 60 "{command}"')
    assert "yourself" in error(stage.wait(61))


def test_a_scheduled_command_outlasts_a_restart(stage, net, boss):
    stage.load("Scheduler")
    typed = boss.say(".uctop")
    boss.say('.scheduler add 60 "uctop"')
    stage.reload("Scheduler")
    net.disconnect()
    net.connect()
    assert stage.wait(61) == typed


def test_hints_that_are_written_out_follow_a_rename(stage, boss, alice, bob):
    order(boss, "rename Leviathan lvhand cards", "rename Leviathan lvforget erase")
    begin(alice, bob, "5")
    play_round(alice, bob)
    assert ".erase" in " ".join(alice.say(".ucforget"))
    room = stage.room("Leviathan")
    scene = room.scene_in("#games")
    assert room.wording.blind_prompt(scene).endswith("/msg bot cards")


def test_a_banned_person_opens_nothing_through_an_alias(stage, boss, alice):
    stage.load("Aka")
    order(boss, 'aka add night "uctournament open"')
    boss.say(".ucban alice")
    assert "banned" in error(alice.say(".night"))
