"""Build the shipped tables: python -m gameroom.cpu.undercut.build [variant ...]"""

from __future__ import annotations

import argparse
import lzma
from collections.abc import Sequence
from pathlib import Path

from .layout import SIZES, Layout
from .table import DATA, SCALE, table_path

# Tells xz that the data comes in units of two bytes.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 3, "lp": 1, "pb": 1}]


def write_table(path: Path, layout: Layout) -> None:
    import numpy as np

    from .induction import solve_table

    rounded = np.rint(solve_table(layout) * SCALE)
    # Two equal values that lie halfway between entries may round apart, the wrong way.
    entries = np.maximum.accumulate(rounded, axis=2)
    if (entries - rounded).max() > 1:
        raise ArithmeticError("A value falls as the opponent's need grows.")
    rises = np.diff(entries, axis=2, prepend=0).astype("<u2")
    partial = path.with_suffix(".partial")
    partial.write_bytes(lzma.compress(rises.tobytes(), filters=_FILTERS))
    partial.replace(path)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m gameroom.cpu.undercut.build",
        description="Solve Undercut and the Flaunts, and write the computer's tables.",
    )
    known = ", ".join(SIZES)
    parser.add_argument("variants", nargs="*", metavar="variant", help=f"{known}; default: all")
    parser.add_argument("--folder", type=Path, default=DATA, help="default: the package's own")
    options = parser.parse_args(arguments)
    for variant in options.variants:
        if variant not in SIZES:
            parser.error(f"{variant} is not a variant. Choose from {known}.")
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        for variant in options.variants or SIZES:
            path = table_path(variant, options.folder)
            write_table(path, Layout(variant, SIZES[variant]))
            print(f"{path}: {path.stat().st_size:,} bytes", flush=True)
    except ModuleNotFoundError as error:
        parser.exit(1, f"Building needs {error.name}. Install it with: pip install numpy\n")
    except OSError as error:
        parser.exit(1, f"Cannot write the tables: {error}. Choose another place with --folder.\n")


if __name__ == "__main__":
    main()
