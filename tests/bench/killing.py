"""Kills a bot at random instants while four tables play flat out, and audits what it stored."""

import json
import shutil
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.irc.games import DUELS, BotGone, settle

from .rig import Rig, Row

TABLES = {f"#{plugin.lower()}{number}": plugin for plugin in DUELS for number in (1, 2)}
KILLS = 200
LONGEST_PLAY_SECONDS = 0.8
# One kill in this many falls while the bot starts, restores its games and rejoins.
STARTUP_KILL_EVERY = 5


@dataclass
class Findings:
    kills: int = 0
    kills_while_starting: int = 0
    acknowledged_moves: int = 0
    finished_games: int = 0
    # Moves that a kill caught between the journal and the announcement, which is allowed.
    stored_unannounced: int = 0
    lost: list = field(default_factory=list)
    miscounted: list = field(default_factory=list)


@dataclass
class Stored:
    """What the database holds about one channel."""

    tables: list
    records: list
    tallies: list


def read_stored(bot, plugin, channel, nicks):
    """From a copy, so that recovering the files is left to the bot."""
    name = f"{plugin.lower()}.sqlite3"
    with tempfile.TemporaryDirectory() as directory:
        for path in (bot.data / "gameroom").glob(f"{name}*"):
            shutil.copy(path, directory)
        with closing(sqlite3.connect(Path(directory, name))) as database:

            def column(sql, *values):
                return [row[0] for row in database.execute(sql, values)]

            tables = map(json.loads, column("SELECT data FROM journal"))
            records = column(
                "SELECT record FROM games JOIN records ON game = id WHERE channel = ? ORDER BY id",
                channel,
            )
            tallies = column(
                "SELECT wins + losses + ties FROM players WHERE name IN (?, ?)", *nicks
            )
    live = [table for table in tables if table["channel"] == channel and not table["outcome"]]
    return Stored(live, list(map(json.loads, records)), tallies)


class Ledger:
    """One pair's endless run of games, and all that the bot has acknowledged of it."""

    def __init__(self, duel):
        self.duel = duel
        self.finished = []
        self.is_open = False
        self.moves = 0

    def play_until_killed(self):
        duel = self.duel
        with suppress(BotGone):
            while True:
                if duel.state:
                    duel.move()
                    self.moves += 1
                    self._close_if_over()
                elif self.is_open:
                    duel.join()
                    self.is_open = False
                else:
                    duel.open()
                    self.is_open = True

    def audit(self, bot, findings):
        """The database must hold all that was acknowledged, and at most one step more."""
        duel = self.duel
        stored = read_stored(bot, duel.plugin, duel.channel, duel.names)
        states = [table["state"] for table in stored.tables if table["state"]]
        games = [duel.essence(duel.restore(saved)) for saved in (*stored.records, *states)]
        earlier, later = games[: len(self.finished)], games[len(self.finished) :]
        where = f"kill {findings.kills}, {duel.channel}"
        if len(later) > 1 or set(stored.tallies or [0]) != {len(stored.records)}:
            findings.miscounted.append(f"{where}: {len(self.finished)} games, but {stored}")
        elif earlier != self.finished or (self.is_open and not stored.tables):
            findings.lost.append(f"{where}: a game is missing from {stored}")
        elif duel.state and later != [duel.essence(duel.state)]:
            if later == [duel.essence(duel.hoped)]:
                findings.stored_unannounced += 1
            else:
                findings.lost.append(f"{where}: {duel.essence(duel.state)} is not {later}")
        self.finished = games[: len(stored.records)]
        self._resume_from(stored.tables)

    def _resume_from(self, tables):
        duel = self.duel
        saved = tables[0]["state"] if tables else None
        self.is_open = bool(tables) and saved is None
        duel.state = duel.hoped = saved and duel.restore(saved)
        if tables and tables[0]["seats"][0]["nick"] != duel.names[0]:
            duel.players.reverse()

    def _close_if_over(self):
        if self.duel.state.outcome:
            self.finished.append(self.duel.essence(self.duel.state))
            self.duel.state = self.duel.hoped = None


def kill_repeatedly(server, bot, kills, rng):
    """`bot` is running with NO_LIMITS in the channels of TABLES. Stops at the first fault."""
    findings = Findings()
    ledgers = []
    for number, (channel, plugin) in enumerate(TABLES.items()):
        players = (server.client(f"{nick}{number}", channel) for nick in ("alice", "bob"))
        ledgers.append(Ledger(DUELS[plugin](*players, seed=rng.random())))
    listener = server.client("listener", next(iter(TABLES)))
    seconds_to_start = 0.0
    with ThreadPoolExecutor(len(ledgers)) as pool:
        while findings.kills < kills and not (findings.lost or findings.miscounted):
            findings.kills += 1
            playing = []
            if findings.kills % STARTUP_KILL_EVERY == 0:
                findings.kills_while_starting += 1
                bot.start(wait=False)
                # Most of the first half goes on importing Limnoria.
                time.sleep(rng.uniform(0.5, 1) * seconds_to_start)
            else:
                if not bot.running:
                    before = time.perf_counter()
                    bot.start()
                    seconds_to_start = time.perf_counter() - before
                settle(listener)
                playing = [pool.submit(ledger.play_until_killed) for ledger in ledgers]
                time.sleep(rng.uniform(0, LONGEST_PLAY_SECONDS))
            bot.kill()
            for player in playing:
                player.result()
            for ledger in ledgers:
                ledger.audit(bot, findings)
    findings.acknowledged_moves = sum(ledger.moves for ledger in ledgers)
    findings.finished_games = sum(len(ledger.finished) for ledger in ledgers)
    return findings


def measure():
    """Kills at random instants"""
    with Rig() as rig:
        server = rig.server()
        bot = rig.bot(server, channels=TABLES)
        found = kill_repeatedly(server, bot, KILLS, Random())
        errors = bot.errors
    for fault in (*found.lost, *found.miscounted, *errors):
        print(fault, file=sys.stderr)
    yield Row(
        "kills",
        str(found.kills),
        f"{found.kills_while_starting} while starting",
        str(KILLS),
        found.kills == KILLS,
    )
    for what, faults, among in (
        ("acknowledged moves lost", found.lost, f"{found.acknowledged_moves:,} moves"),
        ("results not counted exactly once", found.miscounted, f"{found.finished_games:,} games"),
        ("errors in the bot's log", errors, f"{found.kills} runs"),
    ):
        yield Row(what, str(len(faults)), among, "0", not faults)
    yield Row(
        "moves stored but not yet announced, which is allowed",
        str(found.stored_unannounced),
        f"{found.kills - found.kills_while_starting} kills during play",
    )
