"""What the Undercut computer costs in time and memory: python -m tests.bench.undercut_speed"""

import lzma
import threading
import time
from random import Random
from statistics import mean

from gameroom.cpu.undercut import advise, equilibrium, hard, review
from gameroom.cpu.undercut.layout import SIZES, Layout
from gameroom.cpu.undercut.table import DATA, read_table, table_for, table_path
from gameroom.rules.undercut import VARIANTS, View

from .tournament import print_table
from .undercut_opponents import play, uniform


def cpu_seconds(work, *arguments):
    """Processor time, which a busy machine disturbs less than the clock."""
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def longest_pause(work, *arguments):
    """The longest that this thread takes to wake from a short sleep while another works."""
    worker = threading.Thread(target=work, args=arguments)
    longest, last = 0.0, time.perf_counter()
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return longest


def spin(seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        pass


def ms(seconds):
    return f"{seconds * 1000:.2g} ms" if seconds < 0.01 else f"{seconds * 1000:.0f} ms"


def loading():
    rows = []
    for variant in VARIANTS:
        path, layout = table_path(variant, DATA), Layout(variant, SIZES[variant])
        load = cpu_seconds(read_table, path, layout)
        rows.append(
            [
                variant,
                f"{path.stat().st_size / 1e6:.1f} MB",
                f"{2 * len(layout.pairs) * layout.size**2 / 1e6:.1f} MB",
                ms(load),
                ms(cpu_seconds(lzma.decompress, path.read_bytes())),
                ms(longest_pause(read_table, path, layout)),
                ms(longest_pause(spin, load)),
            ]
        )
    header = ["table", "file", "entries", "load", "xz alone", "longest pause", "with a plain loop"]
    print_table(header, rows)


def forget():
    equilibrium.analyse.cache_clear()
    hard._plan.cache_clear()


def moves():
    rows = []
    for variant, goal in ("undercut", 40), ("undercut", 1000), ("flaunt2", 200), ("flaunt1", 1000):
        table_for(variant)
        rng = Random(1)
        games = [play("perfect", uniform, View(variant, goal), 0, rng) for _ in range(5)]
        views = [
            View(variant, goal, game.rounds[:played])
            for game in games
            for played in range(len(game.rounds))
        ]
        row = [variant, goal, ms(mean(cpu_seconds(view.after, 3, 4) for view in views))]
        for level in "perfect", "hard":
            forget()
            row.append(ms(mean(cpu_seconds(advise, view, 0, level, rng) for view in views)))
        for work, cases, rest in (advise, views, (0, "hard", rng)), (review, games, (1,)):
            times = []
            for view in cases:
                forget()
                times.append(cpu_seconds(work, view, *rest))
            row.append(ms(max(times)))
        rows.append(row)
    header = ["variant", "goal", "a round of the rules", "perfect", "hard", "hard, cold", "review"]
    print_table(header, rows)


if __name__ == "__main__":
    loading()
    moves()
