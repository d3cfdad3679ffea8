"""What the benchmarks of a real bot share: the processes, their meters and the report's rows."""

import os
import re
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from gameroom.store import Store
from gameroom.store.values import Player
from tests.irc.botprocess import Bot
from tests.irc.games import DUELS, NO_FLOOD_GUARD, mark, option
from tests.irc.servers import Ngircd
from tests.store.games import HARD, finished

# All the clients share one host and outrun any person. Clocks run, but never out.
NO_LIMITS = {
    **NO_FLOOD_GUARD,
    **{option(plugin, "moves_per_minute"): 0 for plugin in DUELS},
    **{option(plugin, "move_timeout"): 86400 for plugin in DUELS},
}
POLL = "supybot.drivers.poll"
# Every bot knows these as past their first games of Leviathan, in which a tip costs a line.
REGULARS = [f"regular{number}" for number in range(16)]


class Row(NamedTuple):
    what: str
    measured: str
    baseline: str
    target: str = ""
    # None for a figure that is only reported.
    is_met: bool = None


class Rig(ExitStack):
    """Starts servers and bots in a temporary directory, and stops them all at the end."""

    def __init__(self):
        super().__init__()
        self.directory = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._numbers = count()

    def server(self, kind=Ngircd, **options):
        return self.enter_context(kind(self._subdirectory("server"), **options))

    def bot(self, server, settings=(), **options):
        # An installed plugin has its bytecode, whatever the caller's environment says.
        environment = {
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(self.directory / "bytecode"),
        }
        settings = {**NO_LIMITS, **dict(settings)}
        directory = self._subdirectory("bot")
        bot = Bot(directory, server, settings=settings, environment=environment, **options)
        with (
            closing(Store(bot.data / "gameroom" / "leviathan.sqlite3")) as store,
            store.transaction(),
        ):
            for nick in 2 * REGULARS:
                store.history.add(finished(Player(nick, f"nick:{nick}"), HARD, network="test"))
        return self.enter_context(bot)

    def commit_seconds(self):
        """What this disk takes for a bare SQLite commit with full sync, the median of several."""
        path, times = self.directory / "bare.sqlite3", []
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = EXTRA")
            for version in range(1, 22):
                start = time.perf_counter()
                database.execute(f"PRAGMA user_version = {version}")
                times.append(time.perf_counter() - start)
        return median(times)

    def _subdirectory(self, name):
        return self.directory / f"{name}{next(self._numbers)}"


def cpu_seconds(bot):
    """Of all its threads, in the kernel too. Unlike /proc/PID/stat, this counts nanoseconds."""
    threads = Path(f"/proc/{bot.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def resident_bytes(bot):
    pages = Path(f"/proc/{bot.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE")


def seconds_to_answer(client, text, answer):
    """From sending `text` in private to the answer's arrival."""
    since = mark(client)
    sent = client.whisper(text)
    return client.wait_for(answer, 120, sender="bot", to=client.nick, since=since).time - sent


def ping_seconds(client):
    return seconds_to_answer(client, "ping", ":pong$")


def owner_does(owner, command, plugins):
    """The seconds that it takes to load or to unload these plugins."""
    return sum(seconds_to_answer(owner, f"{command} {name}", "succeeded") for name in plugins)


def ratio_row(what, measured, baseline, most, shown, of=""):
    """A row whose target is at most so many times its baseline. `shown` words a figure."""
    return Row(
        what,
        f"{shown(measured)} ({measured / baseline:.2f} ×)",
        f"{shown(baseline)} {of}".strip(),
        f"{most:g} ×",
        measured <= most * baseline,
    )


def ms(seconds):
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else os.uname().machine}, {os.cpu_count()} cores"
