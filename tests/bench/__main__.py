"""Measures a real bot on loopback. docs/performance.md has the method."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.metadata import version

from tests.irc.servers import Ngircd

from .rig import machine

# Each part's module. These parts wait for the throttle or only count, so they run side by side.
TOGETHER = {
    "busy": "busy",
    "networks": "networks",
    "crowds": "crowds",
    "tournament": "games_night",
    "kills": "killing",
}
# These measure milliseconds or CPU time, so each has the machine to itself.
ALONE = {
    "pace": "pace",
    "leviathan": "thinking",
    "scale": "scale",
    "slow": "slow",
    "overhead": "overhead",
    "history": "history",
    "store": "store",
}
PARTS = {**TOGETHER, **ALONE}
# Every move is synced to disk, which would cost nothing where /tmp is in memory.
ON_DISK = "/var/tmp"


def report(name):
    """Run a part in this process, and return whether it met every target."""
    started = time.perf_counter()
    measure = import_module(f"{__package__}.{PARTS[name]}").measure
    rows = list(measure())
    print(f"\n### `{name}`: {measure.__doc__} ({time.perf_counter() - started:.0f} s)\n")
    print("| | measured | baseline | target | met |\n|---|--:|--:|--:|---|")
    for *cells, is_met in rows:
        verdict = {True: "yes", False: "**no**", None: ""}[is_met]
        print("|", " | ".join((*cells, verdict)), "|")
    return all(row.is_met is not False for row in rows)


def report_apart(name):
    """Do the same in a new process, since a part may take over Limnoria and the clock."""
    command = [sys.executable, "-m", __package__, "--bare", name]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    print(done.stdout, end="", flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--bare", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    names = arguments.names or PARTS
    for name in set(names) - set(PARTS):
        parser.error(f"there is no benchmark {name!r}. Name any of: {', '.join(PARTS)}")
    if sys.platform != "linux" or (Ngircd.missing() and set(names) - {"slow", "history"}):
        parser.error("the benchmarks need Linux and ngIRCd (on Debian: apt-get install ngircd)")
    tempfile.tempdir = ON_DISK
    if arguments.bare:
        return 0 if report(*names) else 1
    print(
        f"{machine()}, load {os.getloadavg()[0]:.1f} at the start;"
        f" Python {platform.python_version()}, Limnoria {version('limnoria')}.",
        flush=True,
    )
    with ThreadPoolExecutor(len(TOGETHER)) as pool:
        together = [name for name in TOGETHER if name in names]
        met = dict(zip(together, pool.map(report_apart, together)))
    met.update({name: report_apart(name) for name in ALONE if name in names})
    if missed := [name for name, is_met in met.items() if not is_met]:
        print(f"\nMissed a target, or failed: {', '.join(missed)}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
