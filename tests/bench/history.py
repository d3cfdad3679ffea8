"""The stats commands on a large history: python -m tests.bench.history [games]

Each is timed on a freshly opened store, with 100 games and with many. Two of the players have
each played about two games in five. A game ends every five minutes, up to the end of a month.
"""

import os
import random
import shutil
import statistics
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from gameroom.bot.commands.ratings_text import Lookup, Standings

from gameroom.rules import undercut
from gameroom.store import Player, Store
from gameroom.web import GamePages, Site
from gameroom.web.markup import join
from tests.store.games import ALICE, BOB, CAROL, HARD, NET, NOON, finished

BASELINE_GAMES = 100
OTHER_PLAYERS = 2000
REPEATS = 9
END_OF_A_MONTH = NOON + 364 * 86400


def random_record(rng):
    game = undercut.new_game()
    while game.awaited:
        game, _ = game.play(game.awaited[0], rng.randint(1, 5))
    return undercut.to_record(game)


def fill(path, games):
    rng = random.Random(1)
    records = [random_record(rng) for _ in range(50)]
    others = [Player(f"player{n}", f"account:player{n}") for n in range(OTHER_PLAYERS)]
    with closing(Store(path)) as store, store.transaction():
        store.history.add(finished(ALICE, CAROL, channel="#quiet"))
        for index in range(1, games):
            one, other = rng.sample(others, 2)
            pairs = (ALICE, BOB), (ALICE, one), (ALICE, HARD), (one, BOB), (one, other)
            (pair,) = rng.choices(pairs, (25, 10, 5, 15, 45))
            # All of alice's later games are hidden, which makes for the longest searches.
            hidden = ALICE in pair and index > games // 10
            game = finished(
                *pair,
                rng.choice((0, 1, None)),
                record=rng.choice(records),
                channel="#secret" if hidden else "#games",
                public=not hidden,
                ended_at=END_OF_A_MONTH - 300 * (games - index),
            )
            store.history.add(game)


def operations(store, path):
    standings = Standings(store.history, str, str)
    alice, bob, carol = (Lookup(one.name, [one.key]) for one in (ALICE, BOB, CAROL))
    site = Site("game", lambda: store.history.public, GamePages("Game", str, join, join))
    busiest = store.history.find(NET, bob.keys)
    last = store.history.game(store.history.last_game_in(NET, "#games"))
    month = last.ended_at
    return {
        "stats": lambda: standings.stats(NET, alice),
        "stats, found by name": lambda: standings.stats(NET, Lookup("alice", [])),
        "head to head": lambda: standings.head_to_head(NET, alice, bob),
        "top": lambda: standings.top(NET),
        "top of the busiest channel": lambda: standings.top(NET, channel="#games"),
        "top of a secret channel, from outside": lambda: standings.top(NET, channel="#secret"),
        "top of the month": lambda: standings.top(NET, month_of=month),
        "top of a channel's month": lambda: standings.top(NET, channel="#games", month_of=month),
        "top of an earlier month": lambda: standings.top(NET, month_of=month - 90 * 86400),
        "a player's latest games": lambda: standings.games_of(NET, alice, carol, None),
        "void the last game": lambda: standings.void(NET, [last.id], bool),
        "void the busiest player's first": lambda: standings.void(NET, [1], bool),
        "merge one game into the busiest": lambda: standings.merge(NET, carol, bob),
        "merge the two busiest": lambda: standings.merge(NET, alice, bob),
        "results against the computer": lambda: store.history.computer_results(NET, BOB.key),
        "replay by number": lambda: standings.replay(NET, 1, alice, None),
        "replay, the asker's last": lambda: standings.replay(NET, None, alice, "#games"),
        "replay, the channel's last": lambda: standings.replay(NET, None, Lookup("", []), "#quiet"),
        "forget, one game": lambda: standings.forget(NET, carol, "", []),
        "forget, the busiest player": lambda: standings.forget(NET, alice, "", []),
        "store a finished game": lambda: store.history.add(finished()),
        "open the database": lambda: Store(path).close(),
        "hide the busiest channel": lambda: store.history.set_secret(NET, "#games", True),
        "a channel stays public": lambda: store.history.set_secret(NET, "#games", False),
        "web: leaderboard": lambda: site.get("/game/"),
        "web: the busiest player": lambda: site.get(f"/game/players/{busiest.id}"),
    }


def milliseconds(operation):
    start = time.perf_counter()
    operation()
    return 1000 * (time.perf_counter() - start)


def moves_while_serving(store, serve):
    done = threading.Event()

    def visitor():
        while not done.is_set():
            serve()

    thread = threading.Thread(target=visitor)
    thread.start()
    times = []
    for move in range(100):
        time.sleep(0.005)
        times.append(milliseconds(lambda move=move: store.journal.save("table", {"move": move})))
    done.set()
    thread.join()
    return times


def measure(directory, games):
    original, path = directory / "original.sqlite3", directory / "copy.sqlite3"
    fill(original, games)

    def fresh():
        shutil.copy(original, path)
        # Or the first checkpoint would be charged for writing the whole copy to disk.
        with path.open("r+b") as file:
            os.fsync(file)
        return closing(Store(path))

    with fresh() as store:
        named = operations(store, path)
        serving = moves_while_serving(store, named["web: leaderboard"])
    times = {name: [] for name in named}
    for name in times:
        for _ in range(REPEATS):
            with fresh() as store:
                times[name].append(milliseconds(operations(store, path)[name]))
    return {**times, "store a move while pages are served": serving}, original.stat().st_size


def main(games=100_000):
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        baseline, small_size = measure(Path(small), BASELINE_GAMES)
        measured, size = measure(Path(large), games)
    print(f"| ms | {BASELINE_GAMES} games, median | {games:,} games, median | slowest |")
    print("|---|--:|--:|--:|")
    for name, times in measured.items():
        figures = statistics.median(baseline[name]), statistics.median(times), max(times)
        print("| {} | {:.2f} | {:.2f} | {:.2f} |".format(name, *figures))
    print(f"\nThe files take {small_size / 1e6:.1f} MB and {size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
