import sys
from random import Random

import pytest

from gameroom.cpu.undercut import build, equilibrium
from gameroom.cpu.undercut.equilibrium import analyse
from gameroom.cpu.undercut.layout import Layout
from gameroom.cpu.undercut.position import position_after
from gameroom.cpu.undercut.table import read_table
from gameroom.rules.undercut import VARIANTS

from .positions import random_views


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_small_table_built_now_agrees_with_the_shipped_one(variant, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "SIZES", {variant: 18})
    build.main(["--folder", str(tmp_path)])
    assert [path.name for path in tmp_path.iterdir()] == [f"{variant}.xz"]
    small = read_table(tmp_path / f"{variant}.xz", Layout(variant, 18))
    for view in random_views(variant, 18, Random(6), games=40):
        position = position_after(view, len(view.rounds), 0)
        with monkeypatch.context() as patch:
            patch.setattr(equilibrium, "table_for", {variant: small}.get)
            built = analyse.__wrapped__(position)
        assert built.exact
        assert built.value == pytest.approx(analyse(position).value, abs=3e-5)


def test_an_unknown_variant_is_refused_before_anything_is_built(tmp_path, capsys):
    with pytest.raises(SystemExit):
        build.main(["flaunt1", "chess", "--folder", str(tmp_path)])
    assert "undercut, flaunt1, flaunt2, flaunt3" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_without_numpy_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(SystemExit):
        build.main(["--folder", str(tmp_path)])
    assert "pip install numpy" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_reported(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        build.main(["--folder", str(tmp_path / "file")])
    assert "--folder" in capsys.readouterr().err
