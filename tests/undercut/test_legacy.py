import os
import pickle
import shutil
from pathlib import Path

import pytest

from tests.stage.play import begin, only, play_round
from Undercut.legacy import read_options

SAMPLES = Path(__file__).parents[1] / "cases" / "legacy-options"


@pytest.fixture
def folder(stage):
    stage.set("plugins.Undercut.allow_game", False)
    (stage.data / "undercut").mkdir()
    return stage.data / "undercut"


def test_the_old_plugins_files_are_imported_and_left_alone(stage, folder):
    shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    stage.reload("Undercut")
    alice = stage.network("example").user("alice")
    games = only(alice.say(".ucshowoptions"))
    assert "allow_game=True" in games
    assert "flaunt2_goal=100" in games
    assert "allow_game=False" in only(alice.network.user("owner").whisper("ucshowoptions #unset"))
    assert "flaunt2_goal=200" in only(stage.net.user("bob").say(".ucshowoptions"))
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_goal_stored_as_a_string_ends_the_game(stage, folder, alice, bob):
    data = pickle.dumps({"allow_game": True, "undercut_goal": "7"})
    (folder / "test.#games.options").write_bytes(data)
    stage.reload("Undercut")
    begin(alice, bob)
    assert "alice wins" in only(play_round(alice, bob))


def test_values_set_or_unset_since_are_kept(stage, folder, owner):
    owner.say(".ucsetoption flaunt1_goal 11")
    data = pickle.dumps({"flaunt1_goal": 99, "flaunt2_goal": 99, "flaunt3_goal": 99})
    (folder / "test.#games.options").write_bytes(data)
    stage.reload("Undercut")
    owner.say(".ucsetoption flaunt2_goal unset")
    stage.reload("Undercut")
    shown = only(owner.say(".ucshowoptions"))
    assert "flaunt1_goal=11, flaunt2_goal=200, flaunt3_goal=99" in shown


def test_bad_values_and_bad_files_do_not_stop_the_rest(stage, folder, owner):
    (folder / "test.#a.options").write_bytes(b"\x80\x04junk")
    (folder / "test.#b.options").write_bytes(b"")
    (folder / "test.bot.options").write_bytes(pickle.dumps({"allow_game": True}))
    values = {"allow_game": "no", "undercut_goal": "lots", "flaunt1_goal": 12, "flaunt3_goal": None}
    (folder / "test.#c.d.options").write_bytes(pickle.dumps(values))
    stage.reload("Undercut")
    shown = only(owner.whisper("ucshowoptions #c.d"))
    assert "allow_game=False" in shown
    assert "undercut_goal=40, flaunt1_goal=12" in shown


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol_reads_the_same(protocol):
    same = "100"
    values = {"allow_game": True, "a": same, "b": same, "c": 70000, "d": None, "e": False}
    assert read_options(pickle.dumps(values, protocol)) == values


@pytest.mark.parametrize("protocol", [0, 2, 4])
def test_a_pickle_cannot_run_code(tmp_path, protocol):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    with pytest.raises(ValueError, match="more than plain options"):
        read_options(pickle.dumps({"allow_game": Trap()}, protocol))
    assert not (tmp_path / "sprung").exists()
