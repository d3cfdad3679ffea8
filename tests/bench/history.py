"""The stats commands on a large history.

Each is typed to a Limnoria in this process, on a freshly opened database. Two of the players have
each played about two games in five. A game has ended every five minutes, up to the end of a month.
"""

import os
import random
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import tests.conftest  # noqa: F401  (opens Limnoria's registry)
from gameroom.rules import undercut
from gameroom.store import Store
from gameroom.store.values import Player
from gameroom.web.site import Site
from tests.stage import Stage
from tests.stage.play import closed_channel
from tests.store.games import ALICE, HARD, NET, NOON, finished
from Undercut.pages import PAGES

from .rig import Row, ms

BASELINE_GAMES, GAMES = 100, 100_000
OTHER_PLAYERS = 2000
REPEATS = 7
BOB, CAROL = Player("bob", "account:bob"), Player("carol", "account:carol")
END_OF_A_MONTH = NOON + 364 * 86400


def random_record(rng):
    game = undercut.new_game()
    while game.awaited:
        game, _ = game.play(game.awaited[0], rng.randint(1, 5))
    return undercut.to_record(game)


def fill(path, games):
    """Return the ids of the two busiest players."""
    rng = random.Random(1)
    records = [random_record(rng) for _ in range(50)]
    others = [Player(f"player{n}", f"account:player{n}") for n in range(OTHER_PLAYERS)]
    with closing(Store(path)) as store, store.transaction():
        store.history.add(finished(ALICE, CAROL, channel="#quiet"))
        store.history.add(finished(Player("erin", "account:erin"), BOB))
        for index in range(2, games):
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
        return [store.history.find(NET, [player.key]).id for player in (ALICE, BOB)]


def operations(stage, games, busiest):
    """Those that only read, and those that change the database."""
    net = stage.network(NET, accounts=True)
    alice, _, _, dave, owner = (
        net.user(nick, account=nick) for nick in ("alice", "bob", "carol", "dave", "owner")
    )
    closed_channel(net, alice)
    net.bot_joins("#quiet")
    dave.join("#quiet")
    site = Site("undercut", lambda: stage.plugin().storage.history.public, PAGES)

    def command(user, words, channel="#games"):
        def say():
            said = user.say(f".uc{words}", channel)
            assert said and "Error" not in said[0], (words, said)

        return say

    def page(path):
        def get():
            assert site.get(f"/undercut/{path}").status == 200

        return get

    readers = {
        "`ucstats`": command(alice, "stats"),
        "`ucstats` of somebody who is away": command(dave, "stats erin"),
        "`ucstats`, head to head": command(dave, "stats alice bob"),
        "`uctop`": command(dave, "top"),
        "`uctop` of the busiest channel": command(dave, "top #games"),
        "`uctop` of a secret channel, from outside": command(dave, "top #secret"),
        "`uctop` of a month": command(dave, "top 2026-12"),
        "`uctop` of a channel's month": command(dave, "top #games 2026-12"),
        "`uctop` of an earlier month": command(dave, "top 2026-10"),
        "`ucreplay` of a player's latest games": command(dave, "replay alice"),
        "`ucreplay` by number": command(dave, "replay 1"),
        "`ucreplay`, the asker's last": command(alice, "replay"),
        "`ucreplay`, the channel's last": command(dave, "replay", "#quiet"),
        "web: the leaderboard": page(""),
        "web: the busiest player, with most games hidden": page(f"players/{busiest[0]}"),
        "web: the busiest player with public games": page(f"players/{busiest[1]}"),
        "reloading the plugin": lambda: stage.reload("Undercut"),
    }
    writers = {
        "`ucvoid` of the last game": command(owner, f"void {games}"),
        "`ucvoid` of the busiest player's first": command(owner, "void 1"),
        "`ucmerge` of one game into the busiest": command(owner, "merge carol bob"),
        "`ucmerge` of the two busiest": command(owner, "merge alice bob"),
        "`ucforget` of one game": command(owner, "forget carol"),
        "`ucforget` of the busiest": command(owner, "forget alice"),
        "storing a finished game": lambda: stage.plugin().storage.history.add(finished(ALICE, BOB)),
        "hiding the busiest channel and showing it": lambda: (net.mode("+s"), net.mode("-s")),
    }
    return readers, writers


def times_with(games):
    """Each operation's times, and the size of the database."""
    with tempfile.TemporaryDirectory() as directory, Stage(Path(directory), ["Undercut"]) as stage:
        original = Path(directory, "original.sqlite3")
        readers, writers = operations(stage, games, fill(original, games))

        def reopen(as_it_was):
            stage.unload("Undercut")
            if as_it_was:
                path = shutil.copy(original, stage.data / "gameroom" / "undercut.sqlite3")
                # Or the first commit would be charged for writing the whole copy to disk.
                with path.open("r+b") as file:
                    os.fsync(file)
            stage.load("Undercut")

        def seconds(name, operation):
            reopen(as_it_was=name in writers)
            start = time.perf_counter()
            operation()
            return time.perf_counter() - start

        reopen(as_it_was=True)
        named = {**readers, **writers}
        times = {name: [seconds(name, named[name]) for _ in range(REPEATS)] for name in named}
        assert stage.errors == []
        return times, original.stat().st_size


def measure():
    """The stats commands at 100,000 games, beside 100"""
    (few, small), (many, large) = map(times_with, (BASELINE_GAMES, GAMES))
    for name, times in many.items():
        yield Row(name, f"{ms(median(times))} (slowest {ms(max(times))})", ms(median(few[name])))
    yield Row("size of the database", f"{large / 1e6:.1f} MB", f"{small / 1e6:.1f} MB")
