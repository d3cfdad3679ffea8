"""Measures a real bot on loopback. docs/performance.md has the method."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from importlib.metadata import version

from tests.irc.botprocess import CHECKOUT
from tests.irc.servers import Ngircd

from . import busy, crowds, games_night, killing, networks, overhead, pace, scale, slow, thinking
from .rig import machine

MEASURES = {
    "pace": pace.measure,
    "busy": busy.measure,
    "networks": networks.measure,
    "crowds": crowds.measure,
    "tournament": games_night.measure,
    "leviathan": thinking.measure,
    "scale": scale.measure,
    "slow": slow.measure,
    "overhead": overhead.measure,
    "kills": killing.measure,
}
NAMES = (*MEASURES, "history")


def report(measure):
    """Returns whether every target was met."""
    rows = list(measure())
    print(f"\n### {measure.__doc__}\n")
    print("| | measured | baseline | target | met |\n|---|--:|--:|--:|---|")
    for *cells, is_met in rows:
        verdict = {True: "yes", False: "**no**", None: ""}[is_met]
        print("|", " | ".join((*cells, verdict)), "|", flush=True)
    return all(row.is_met is not False for row in rows)


def report_history():
    print("\n### The stats commands on a large history\n", flush=True)
    # Elsewhere, because importing Limnoria can leave files in the working directory.
    with tempfile.TemporaryDirectory() as directory:
        environment = {**os.environ, "PYTHONPATH": str(CHECKOUT)}
        command = [sys.executable, "-m", "tests.bench.history"]
        subprocess.run(command, cwd=directory, env=environment, check=True)
    return True


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    for name in set(names) - set(NAMES):
        parser.error(f"there is no benchmark {name!r}. Name any of: {', '.join(NAMES)}")
    if sys.platform != "linux" or (Ngircd.missing() and set(names) & set(MEASURES)):
        parser.error("the benchmarks need Linux and ngIRCd (on Debian: apt-get install ngircd)")
    print(
        f"{machine()}, load {os.getloadavg()[0]:.1f} at the start;"
        f" Python {platform.python_version()}, Limnoria {version('limnoria')}.",
        flush=True,
    )
    met = [report(MEASURES[name]) if name in MEASURES else report_history() for name in names]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
