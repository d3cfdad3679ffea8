"""The shipped tables: their format, and loading them on first use.

A file is an xz stream of little-endian 16-bit numbers in the order of `Layout`. A value never
falls as the opponent's need grows, so each row is stored as its rises, which compress well.
"""

from __future__ import annotations

import lzma
import sys
import threading
from array import array
from itertools import accumulate
from pathlib import Path

from gameroom.rules.errors import GameError
from gameroom.rules.undercut import View

from .layout import SIZES, Layout

SCALE = 65534  # even, so that a level position is exactly one half
DATA = Path(__file__).with_name("data")


class Table:
    def __init__(self, layout: Layout, entries: array[int]) -> None:
        self.layout = layout
        self._entries = entries

    def value(self, need: int, other_need: int, run: int, other_run: int) -> float:
        """Look up a position. Runs are numbered by `Layout.steps`; needs are 1 to its size."""
        if run < other_run:
            return 1 - self.value(other_need, need, other_run, run)
        size = self.layout.size
        pair = run * (run + 1) // 2 + other_run
        return self._entries[(pair * size + need - 1) * size + other_need - 1] / SCALE


def table_path(variant: str, folder: Path) -> Path:
    return folder / f"{variant}.xz"


def read_table(path: Path, layout: Layout) -> Table:
    """Read and check a table, a row at a time, so that other threads keep running."""
    entries = array("H")
    try:
        with lzma.open(path, format=lzma.FORMAT_XZ) as stream:
            for _ in range(len(layout.pairs) * layout.size):
                rises = array("H", stream.read(2 * layout.size))
                if len(rises) < layout.size:
                    raise ValueError("too short")
                if sys.byteorder == "big":
                    rises.byteswap()
                entries.fromlist(list(accumulate(rises)))
            # Reading to the end is also what makes xz verify its checksum.
            if stream.read(1):
                raise ValueError("too long")
    except (OSError, EOFError, ValueError, OverflowError, lzma.LZMAError) as error:
        raise GameError(
            "The computer's table {name} is missing or damaged. The bot's owner can mend it by"
            " reinstalling the plugin, or with: python -m gameroom.cpu.undercut.build {variant}",
            name=path.name,
            variant=layout.variant,
        ) from error
    return Table(layout, entries)


_loaded: dict[str, Table] = {}
_loading = {variant: threading.Lock() for variant in SIZES}


def is_ready(view: View) -> bool:
    """Whether advice and reviews can be had without loading a table first."""
    return view.variant in _loaded


def table_for(variant: str) -> Table:
    """Load a table once, on any thread. A failure is not remembered, so a mended file works."""
    with _loading[variant]:
        if variant not in _loaded:
            layout = Layout(variant, SIZES[variant])
            _loaded[variant] = read_table(table_path(variant, DATA), layout)
        return _loaded[variant]
