"""A bot with 1,000 live tables of each game, beside one with 100. The throttle is off."""

import resource
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from tests.irc.games import BACK, DUELS, UndercutDuel, mark, settle

from .crowd import CrowdedNgircd
from .rig import POLL, Rig, Row, cpu_seconds, ms, owner_does, ratio_row, resident_bytes

FEW, MANY = 100, 1000
TABLES_A_BATCH = 10
TABLES_A_CHANNEL = 5
# About the middle of a game.
MOVES_MADE = 10
BATCHES = 25
RESTORES = 3
# The clients mostly wait for the bot.
THREADS = 6
# Where the databases are while the tables are set up, which takes 25,000 commits.
IN_MEMORY = "/dev/shm"


def advance(duel):
    """Make the fewest moves that the bot announces, and return their number."""
    if isinstance(duel, UndercutDuel):
        duel.round()
        return 2
    duel.move()
    return 1


class Hall:
    """A bot whose channels are full of pairs of people."""

    def __init__(self, rig, tables):
        channels = [f"#games{number}" for number in range(tables // TABLES_A_CHANNEL)]
        server = rig.server(CrowdedNgircd)
        # A short poll would add the cost of idling to that of the moves.
        self.bot = rig.bot(server, {POLL: 1.0}, channels=channels)
        self.owner = server.client("owner", None)
        self.duels = {}
        in_memory = rig.enter_context(tempfile.TemporaryDirectory(dir=IN_MEMORY))
        for plugin in DUELS:
            owner_does(self.owner, "unload", [plugin])
            self._move_database(plugin, in_memory)
            owner_does(self.owner, "load", [plugin])

        def pairs_in(channel):
            nicks = [f"{channel[1:]}p{number}" for number in range(2 * TABLES_A_CHANNEL)]
            people = [server.client(nick, channel) for nick in nicks]
            return list(zip(people[::2], people[1::2]))

        before = resident_bytes(self.bot)
        self._pairs = list(map(pairs_in, channels))
        settle(self.owner)
        self.bytes_a_pair = (resident_bytes(self.bot) - before) / tables

    def _move_database(self, plugin, directory):
        link = self.bot.data / "gameroom" / f"{plugin.lower()}.sqlite3"
        place = Path(directory, link.name)
        if link.resolve() != place.resolve():
            shutil.move(link.resolve(), place)
            link.unlink(missing_ok=True)
            link.symlink_to(place)

    def seat_everybody(self, plugin):
        """Returns the growth of the bot's memory."""

        def seat(pairs):
            duels = [DUELS[plugin](*pair, seed).start() for seed, pair in enumerate(pairs)]
            for duel in duels:
                moves = 0
                while moves < MOVES_MADE:
                    moves += advance(duel)
            return duels

        before = resident_bytes(self.bot)
        with ThreadPoolExecutor(THREADS) as pool:
            self.duels[plugin] = [duel for duels in pool.map(seat, self._pairs) for duel in duels]
        assert not any(duel.state.outcome for duel in self.duels[plugin])
        return resident_bytes(self.bot) - before

    def seconds_a_move(self, plugin):
        """One batch: a few tables spread over the hall play on, and begin anew when they end."""
        duels = self.duels[plugin][:: len(self.duels[plugin]) // TABLES_A_BATCH]
        before = cpu_seconds(self.bot)
        moves = sum(map(advance, duels))
        spent = cpu_seconds(self.bot) - before
        for duel in duels:
            if duel.state.outcome:
                duel.start()
        settle(self.owner)
        return spent / moves

    def seconds_to_restore(self, plugin):
        """From `load` until every table has said that play goes on."""
        owner_does(self.owner, "unload", [plugin])
        self._move_database(plugin, self.bot.directory)
        listeners = [pairs[0][0] for pairs in self._pairs]
        marks = list(map(mark, listeners))
        sent = self.owner.whisper(f"load {plugin}")
        for listener, since in zip(listeners, marks):
            every_table_is_back(listener, since)
        settle(self.owner)
        return time.perf_counter() - sent


def every_table_is_back(listener, since):
    """Waits for it. A `ping` is answered while the outbox still waits for the server's PONG."""
    tables = 0
    while tables < TABLES_A_CHANNEL:
        line = listener.wait_for(BACK, 60, to=listener.channel, since=since)
        tables += line.text.count(BACK)
        since = listener.lines.index(line, since) + 1


def in_turn(halls, figure, plugin, repeats):
    """Each hall's samples, taken alternately."""
    return zip(*([figure(hall, plugin) for hall in halls] for _ in range(repeats)))


def measure():
    """1,000 tables of each game at once, with the throttle off"""
    # Two thousand sockets are more than many systems allow unasked.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with Rig() as rig:
        halls = small, large = Hall(rig, FEW), Hall(rig, MANY)
        for plugin in DUELS:
            small.seat_everybody(plugin)
            each = large.seat_everybody(plugin) / MANY
            yield Row(
                f"{plugin}: memory of a live table",
                f"{each / 1000:.1f} KB",
                f"{large.bytes_a_pair / 1000:.1f} KB for two people in a channel",
                "50 KB",
                each < 50_000,
            )
        # From the first restore on, the databases are on disk.
        for plugin in DUELS:
            few, many = map(median, in_turn(halls, Hall.seconds_to_restore, plugin, RESTORES))
            what = f"{plugin}: restoring and announcing {MANY:,} tables"
            # The garbage collector's passes grow with the heap. Quadratic work would show as 100.
            yield ratio_row(what, many, few, 2.5 * MANY / FEW, ms, f"for {FEW}")
        for plugin in DUELS:
            few, many = map(median, in_turn(halls, Hall.seconds_a_move, plugin, BATCHES))
            what = f"{plugin}: CPU time of a move, journal included"
            yield ratio_row(what, many, few, 1.5, ms, f"among {FEW} tables")
        assert small.bot.errors + large.bot.errors == []
