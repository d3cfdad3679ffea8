"""A bot with 5,000 waiting slow games of Leviathan, beside ones with 500 and with none.

It runs on the tests' stage, whose pretend server can have thousands of users with accounts. The
figures are CPU time, and include that server's on both sides.
"""

import json
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import tests.conftest  # noqa: F401  (opens Limnoria's registry)
from gameroom.sessions.options import MOST_SLOW_GAMES_EACH
from tests.stage import Stage

from .overhead import TALK
from .rig import Row, ms, ratio_row

GAMES = 5000
CHANNELS = [f"#games{number}" for number in range(20)]
# Six people who all play each other have the most games allowed.
CIRCLE = MOST_SLOW_GAMES_EACH + 1
MOVES_MADE = 10
STARTS = 3
BATCHES = 15
VISITS = 100


def pairings():
    """The channel and the two nicks of each game."""
    pairs = [(one, other) for one in range(CIRCLE) for other in range(one)]
    for game in range(GAMES):
        circle, pair = divmod(game, len(pairs))
        yield CHANNELS[circle % len(CHANNELS)], [f"p{circle}x{at}" for at in pairs[pair]]


def in_mid_game(stage, net):
    """The journal's row of a slow game that has really been played so far."""
    people = {nick: net.user(nick, account=nick) for nick in ("alice", "bob")}
    people["alice"].say(".lvstart slow")
    people["bob"].say(".lvjoin")
    for _ in range(MOVES_MADE):
        (table,) = stage.tables("Leviathan")
        mover = table.awaited[0]
        people[mover.nick].whisper(f"lvplay {table.position.view(table.index(mover)).hand[0]}")
    stage.unload("Leviathan")
    with closing(database(stage)) as journal:
        row = json.loads(journal.execute("SELECT data FROM journal").fetchone()[0])
    assert len(row["state"]["moves"]) == MOVES_MADE
    return row


def database(stage):
    return sqlite3.connect(stage.data / "gameroom" / "leviathan.sqlite3")


def copies(row):
    for number, (channel, nicks) in enumerate(pairings(), 101):
        seats = [
            {**seat, "nick": nick, "account": nick, "key": f"account:{nick}", "mask": mask(nick)}
            for seat, nick in zip(row["seats"], nicks)
        ]
        yield str(number), json.dumps({**row, "channel": channel, "number": number, "seats": seats})


def mask(nick, host="home"):
    return f"{nick}@{host}.example"


def fill(net, host):
    """Every player is in the channel of their games. `host` is home if nobody's has changed."""
    net.disconnect()
    net.users.clear()
    for nick, channel in {nick: where for where, nicks in pairings() for nick in nicks}.items():
        net.user(nick, mask(nick, host), nick, channel)


def seconds_to_start(stage, net, rows, host):
    """From loading the plugin until the bot has joined its channels and found every player."""
    stage.unload("Leviathan")
    with closing(database(stage)) as journal, journal:
        journal.execute("DELETE FROM journal")
        journal.executemany("INSERT INTO journal (table_id, data) VALUES (?, ?)", rows)
    fill(net, host)
    before = time.process_time()
    stage.load("Leviathan")
    net.connect(CHANNELS)
    spent = time.process_time() - before
    tables = stage.tables("Leviathan")
    assert len(tables) == len(rows)
    assert all(seat.presence.is_tracked for table in tables for seat in table.seats)
    return spent


def seconds_a_visit(net):
    before = time.process_time()
    for number in range(VISITS):
        visitor = net.user(f"visitor{number}", account=f"visitor{number}", channel=CHANNELS[0])
        visitor.part(CHANNELS[0])
    spent = time.process_time() - before
    del net.users[-VISITS:]
    return spent / VISITS


def seconds_a_line(net):
    talker, lines = net.users[0], TALK[:200]
    before = time.process_time()
    for text in lines:
        talker.say(text, CHANNELS[0])
    return (time.process_time() - before) / len(lines)


def rows_on(stage):
    net = stage.network("services", accounts=True)
    rows = list(copies(in_mid_game(stage, net)))
    for what, host in (("as they left", "home"), ("under a new host", "elsewhere")):
        samples = [
            [seconds_to_start(stage, net, each, host) for each in (rows[: GAMES // 10], rows)]
            for _ in range(STARTS)
        ]
        few, many = map(median, zip(*samples))
        what = f"starting, with all {len(net.users):,} players in the channels {what}"
        yield ratio_row(what, many, few, 10, ms, f"with {GAMES // 10} games")
    idle = stage.network("idle", connect=False, accounts=True)
    fill(idle, "home")
    idle.connect(CHANNELS)
    for what, figure in (("a stranger's join and part", seconds_a_visit), ("talk", seconds_a_line)):
        samples = [(figure(net), figure(idle)) for _ in range(BATCHES)]
        many, none = map(median, zip(*samples))
        ratio = median(first / second for first, second in samples)
        measured = f"{1e6 * many:.0f} µs ({ratio:.2f} ×)"
        yield Row(what, measured, f"{1e6 * none:.0f} µs with none", "1.2 ×", ratio <= 1.2)
    assert stage.errors == []


def measure():
    """CPU time with 5,000 waiting slow games of Leviathan"""
    with tempfile.TemporaryDirectory() as directory, Stage(Path(directory), ["Leviathan"]) as stage:
        return list(rows_on(stage))
