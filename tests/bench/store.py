"""Play while something else uses the database. The throttle is off."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from statistics import median

from tests.irc.games import UndercutDuel, arrive, option, settle
from tests.web.pages import fetch

from .history import GAMES, fill
from .rig import Rig, Row, ms, ping_seconds, ratio_row, seconds_to_answer

SECONDS = 15
VISITORS = 2
TABLES, TABLES_A_CHANNEL = 40, 5
LOCKINGS = 5
GOAL = "1000"


def database_of(bot):
    return bot.data / "gameroom" / "undercut.sqlite3"


def play_beside(duel, *chores):
    """Play while each chore is done over and over.

    Returns the seconds from each round's picks to its reveal, how many rounds were never revealed,
    and how many chores were done.
    """
    waits, failed, is_over = [], 0, threading.Event()

    def repeat(chore):
        count = 0
        while not is_over.is_set():
            chore()
            count += 1
        return count

    with ThreadPoolExecutor() as pool:
        counts = [pool.submit(repeat, chore) for chore in chores]
        deadline = time.perf_counter() + SECONDS
        try:
            while time.perf_counter() < deadline:
                if duel.state.outcome:
                    duel.start(GOAL)
                sent = time.perf_counter()
                waits.append(duel.round().time - sent)
        except AssertionError:
            failed += 1
        finally:
            is_over.set()
    return waits, failed, sum(count.result() for count in counts)


def sharing_rows(rig):
    server = rig.server()
    bot = rig.bot(server, {option("Undercut", "web"): True})
    bot.stop()
    database_of(bot).unlink()
    busiest = fill(database_of(bot), GAMES)
    bot.start()
    owner, *pair = arrive(server, "owner", "ann", "ben")
    duel = UndercutDuel(*pair).start("1")
    duel.round()
    duel.start(GOAL)
    # The slowest pages, and a game's.
    pages = cycle(("", *(f"players/{player}" for player in busiest), f"games/{GAMES + 1}"))

    def visit():
        assert fetch(f"{bot.web_url}/undercut/{next(pages)}").status == 200

    def copies():
        return list(bot.directory.rglob("undercut.sqlite3.????-??-??.backup"))

    def flush():
        """The bot begins a backup at a `flush`, unless it has today's."""
        seconds_to_answer(owner, "flush", "succeeded")
        time.sleep(0.5)
        bot.process.wait_until(copies, "make a backup")

    def back_up():
        for copy in copies():
            copy.unlink()
        flush()

    flush()
    for what, unit, chores, usual_chores, usually in (
        (f"{VISITORS} visitors read pages flat out", "pages", [visit] * VISITORS, [], "with none"),
        ("one backup follows another", "backups", [back_up], [flush], "with only its `flush`"),
    ):
        usual, usual_failures, _ = play_beside(duel, *usual_chores)
        waits, failures, done = play_beside(duel, *chores)
        failures += usual_failures + len(bot.errors)
        among = f"{len(waits):,} rounds, {done:,} {unit}"
        yield Row(f"moves that fail while {what}", str(failures), among, "0", not failures)
        for name, figure in (("median", median), ("slowest", max)):
            yield Row(f"a round then, {name}", ms(figure(waits)), f"{ms(figure(usual))} {usually}")
    bot.kill()


def locked_rows(rig):
    server = rig.server()
    channels = [f"#games{number}" for number in range(TABLES // TABLES_A_CHANNEL)]
    bot = rig.bot(server, channels=channels)
    pairs = [
        arrive(server, f"ann{number}", f"ben{number}", channel=channels[number % len(channels)])
        for number in range(TABLES)
    ]
    for pair in pairs:
        UndercutDuel(*pair).start(GOAL)
    bystander = server.client("carol", None)

    def picks_and_ping(tables):
        """The seconds from the first pick to the answer to a `ping` that follows the last."""
        players = [player for pair in pairs[:tables] for player in pair]
        start = time.perf_counter()
        for player in players:
            player.whisper("1")
        for player in players:
            player.sync()
        ping_seconds(bystander)
        spent = time.perf_counter() - start
        settle(bystander)
        return spent

    def while_locked(tables):
        # After a write has succeeded, the bot waits for a lock again.
        picks_and_ping(1)
        errors = len(bot.errors)
        with closing(sqlite3.connect(database_of(bot), isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            spent = picks_and_ping(tables)
        assert len(bot.errors) > errors, "the bot never met the lock"
        return spent

    samples = [
        (while_locked(TABLES), while_locked(TABLES // 10), picks_and_ping(TABLES))
        for _ in range(LOCKINGS)
    ]
    many, few, free = map(median, zip(*samples))
    what = f"`ping` after picks at {TABLES} tables, while another program holds the database"
    yield ratio_row(what, many, few, 3, ms, f"at {TABLES // 10} tables")
    yield Row("the same, with the database free", ms(free), f"{ms(many)} while it is held")


def measure():
    """Play beside web pages and backups at 100,000 games, and beside another program"""
    with Rig() as rig:
        yield from sharing_rows(rig)
        yield from locked_rows(rig)
