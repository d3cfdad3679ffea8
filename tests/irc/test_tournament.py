import re
import sqlite3
import time
from contextlib import closing
from itertools import combinations
from random import Random

from .entrants import Entrant
from .games import NO_FLOOD_GUARD, arrive, tell


def test_a_tournament_outlasts_being_killed(server, start_bot):
    bot, rng = start_bot(server, settings=NO_FLOOD_GUARD), Random(0)
    ann, *others = clients = arrive(server, "ann", "bob", "cyd", "dee")
    tell(ann, ".uctournament open 8", "opens a tournament")
    for client in others:
        tell(client, ".uctournament join", f"{client.nick} joins")
    for client in clients:
        Entrant(client, (0, 0.1))
    tell(ann, ".uctournament begin", "tournament begins")
    for _ in range(2):
        ann.wait_for("The game is over", 30, since=len(ann.lines))
        time.sleep(rng.uniform(0, 0.02))
        bot.restart(kill=True)
    last_line = ann.wait_for("Standings: ", 60).searchable
    assert sum(map(int, re.findall(r"\((\d+)\)", last_line.partition("Standings")[2]))) == 12
    with closing(sqlite3.connect(bot.data / "gameroom" / "undercut.sqlite3")) as sql:
        pairs = sql.execute("SELECT first, second FROM games LEFT JOIN pairings ON game = id")
        assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations(range(4), 2))
    assert bot.errors == []
