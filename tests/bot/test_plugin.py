import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from supybot import i18n

from tests.stage import Stage
from tests.stage.play import begin, error, only, play_round

CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(("game", "prefix"), [("Undercut", "uc"), ("Leviathan", "lv")])
def test_each_plugin_works_alone(tmp_path, game, prefix):
    with Stage(tmp_path, games=[game]) as stage:
        alice, bob = stage.net.user("alice"), stage.net.user("bob")
        begin(alice, bob, game=prefix)
        assert "bob wins" in only(alice.say(f".{prefix}leave"))
        assert stage.errors == []


@pytest.mark.parametrize("game", ["Undercut", "Leviathan"])
def test_the_class_can_be_built_without_a_bot(stage, game):
    plugin = type(stage.net.irc.getCallback(game))(None)
    try:
        assert all("\n" in getattr(plugin, name).__doc__ for name in plugin.listCommands())
    finally:
        plugin.die()


@pytest.mark.parametrize("game", ["Undercut", "Leviathan"])
def test_a_folder_copied_alone_says_how_to_install_the_rest(tmp_path, game):
    shutil.copytree(CHECKOUT / game, tmp_path / game)
    command = [sys.executable, "-S", "-E", "-c", f"import {game}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "run `pip install .`" in result.stderr


def test_shared_and_own_strings_go_through_limnorias_translations(alice, bob, monkeypatch):
    for domain, english, french in [
        ("gameroom", "{name} wins!", "{name} gagne !"),
        ("gameroom", "Pick one whole number from 1 to 5, such as 3.", "De 1 à 5."),
        ("Undercut", "(undercut!)", "(coupé !)"),
    ]:
        monkeypatch.setitem(i18n.PluginInternationalization(domain).translations, english, french)
    begin(alice, bob, "5")
    assert error(alice.whisper("9")) == "Error: De 1 à 5."
    line = only(play_round(alice, bob))
    assert "(coupé !)" in line
    assert "alice gagne !" in line


def test_a_renamed_command_survives_a_reload(alice, bob, owner):
    begin(alice, bob)
    owner.whisper("rename Undercut ucleave giveup")
    try:
        assert any("succeeded" in line for line in owner.whisper("reload Undercut"))
        assert "bob wins" in only(alice.say(".giveup"))
    finally:
        owner.whisper("unrename Undercut")
    assert "not at a table" in error(alice.say(".ucleave"))


def test_supybot_test_runs_each_plugins_check(tmp_path):
    script = Path(sys.executable).with_name("supybot-test")
    command = [script, "--no-network", CHECKOUT / "Undercut", CHECKOUT / "Leviathan"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"Ran [2-9] tests", result.stdout + result.stderr)
