import lzma
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from gameroom.cpu.undercut import advise, equilibrium, is_ready, table
from gameroom.cpu.undercut.position import NO_RUN, Position
from gameroom.rules.errors import GameError
from gameroom.rules.undercut import VARIANTS, View

SHIPPED = table.table_path("flaunt1", table.DATA).read_bytes()


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Where the flaunt1 table is looked for, with nothing loaded yet."""
    monkeypatch.setattr(table, "DATA", tmp_path)
    monkeypatch.setattr(table, "_loaded", {})
    equilibrium.analyse.cache_clear()
    return table.table_path("flaunt1", tmp_path)


def opening_value(variant="flaunt1"):
    return advise(View(variant, 40), 0, "perfect", Random(0)).value


@pytest.mark.parametrize("variant", VARIANTS)
def test_sampled_entries_follow_from_their_successors(variant):
    loaded, rng = table.table_for(variant), Random(5)
    runs, size = loaded.layout.runs, loaded.layout.size
    checked = 0
    while checked < 400:
        needs = rng.randint(1, size), rng.randint(1, size)
        numbers = rng.randrange(len(runs)), rng.randrange(len(runs))
        position = Position(variant, *needs, *(runs[number] for number in numbers))
        analysis = equilibrium.analyse(position)
        if analysis.exact:
            entry = loaded.value(*needs, *numbers)
            assert entry == pytest.approx(analysis.value, abs=3e-5), position
            checked += 0 < entry < 1


def test_streaks_of_ones_share_one_square_in_flaunt2():
    runs = table.table_for("flaunt2").layout.runs
    assert NO_RUN in runs
    assert 1 not in [run.pick for run in runs]


def test_the_tables_fit_in_six_megabytes():
    files = list(table.DATA.iterdir())
    assert {file.name for file in files} == {f"{variant}.xz" for variant in VARIANTS}
    assert sum(file.stat().st_size for file in files) <= 6_000_000


def flipped(place):
    damaged = bytearray(SHIPPED)
    damaged[place] ^= 1
    return damaged


DAMAGE = {
    "missing": lambda path: None,
    "a folder": lambda path: path.mkdir(),
    "empty": lambda path: path.write_bytes(b""),
    "not xz": lambda path: path.write_bytes(b"not a table"),
    "cut short": lambda path: path.write_bytes(SHIPPED[:-1]),
    "a bit of the data": lambda path: path.write_bytes(flipped(len(SHIPPED) // 2)),
    "a bit of the checksum": lambda path: path.write_bytes(flipped(-32)),
    "too few entries": lambda path: path.write_bytes(lzma.compress(bytes(800))),
    "too many entries": lambda path: path.write_bytes(SHIPPED + lzma.compress(bytes(2))),
    "values above 1": lambda path: path.write_bytes(lzma.compress(b"\xff" * 800)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_says_how_to_mend_it(path, damage):
    DAMAGE[damage](path)
    with pytest.raises(GameError, match=r"flaunt1\.xz.*gameroom\.cpu\.undercut\.build flaunt1"):
        opening_value()
    assert not is_ready(View("flaunt1", 40))


def test_a_mended_table_works_without_a_restart(path):
    with pytest.raises(GameError, match="missing or damaged"):
        opening_value()
    path.write_bytes(SHIPPED)
    assert opening_value() == 0.5
    assert is_ready(View("flaunt1", 1000))
    assert not is_ready(View("flaunt3", 40))


def test_threads_share_one_load_and_other_variants_do_not_wait(path, monkeypatch):
    path.write_bytes(SHIPPED)
    path.with_name("undercut.xz").write_bytes(
        Path(table.__file__).with_name("data").joinpath("undercut.xz").read_bytes()
    )
    read_table, reads = table.read_table, []
    started, released = threading.Event(), threading.Event()

    def held_back(path, layout):
        reads.append(layout.variant)
        if layout.variant == "flaunt1":
            started.set()
            assert released.wait(60)
        return read_table(path, layout)

    monkeypatch.setattr(table, "read_table", held_back)
    with ThreadPoolExecutor(3) as pool:
        waiting = [pool.submit(opening_value) for _ in range(3)]
        assert started.wait(60)
        assert not is_ready(View("flaunt1", 40))
        assert opening_value("undercut") == 0.5
        released.set()
        assert [value.result() for value in waiting] == [0.5] * 3
    assert reads == ["flaunt1", "undercut"]


def test_importing_loads_neither_a_table_nor_numpy():
    script = (
        "import sys, gameroom.cpu.undercut as cpu;"
        "print(len(cpu.table._loaded), 'numpy' in sys.modules)"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).split() == [
        b"0",
        b"False",
    ]
