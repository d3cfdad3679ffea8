import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.stage import Stage
from tests.stage.play import begin, error, only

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


@pytest.mark.parametrize("game", ["Undercut", "Leviathan"])
def test_limnoria_can_tell_the_authors_and_the_valid_values(stage, alice, game):
    stage.load("Plugin")
    assert "by The Undercut and Leviathan authors" in only(alice.whisper(f"plugin author {game}"))
    for option, values in [
        ("commentary", "one of: auto, full, brief."),
        ("max_tables", "from 1 to 1000."),
        ("color", "on or off"),
    ]:
        assert values in only(alice.whisper(f"config help plugins.{game}.{option}"))


def test_help_can_be_the_syntax_alone(stage, net):
    stage.set("reply.showSimpleSyntax", True)
    assert (
        net.irc.getCallback("Undercut").getCommandHelp(["ucplay"]) == "ucplay [<opponent>] <number>"
    )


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


def test_supybot_plugin_doc_documents_each_plugin(tmp_path):
    script = Path(sys.executable).with_name("supybot-plugin-doc")
    command = [script, "--output-dir", tmp_path, CHECKOUT / "Undercut", CHECKOUT / "Leviathan"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=True)
    for game, command in [("Undercut", "ucstart"), ("Leviathan", "lvhand")]:
        page = (tmp_path / f"{game}.rst").read_text(encoding="utf-8")
        assert command in page and "commentary must be one of" in page
