"""The pace of play under Limnoria's default throttle of one line a second.

These bots mostly sleep, so every scene has one of its own and all run at the same time.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from typing import NamedTuple

from tests.irc.games import UndercutDuel, arrive, ask, mark

from .rig import POLL, Rig, Row, ms, ping_seconds, ratio_row

SECONDS = 60
THOUGHT = (0.2, 0.8)
DEFAULT_POLL, SHORT_POLL = 1.0, 0.05
BYSTANDER_PAUSE = (2, 4)
REVEALS = 21
# Long enough for the throttle to let the next line through at once.
IDLE_SECONDS = 1.2
# No game gets there within SECONDS.
GOAL = "1000"


class Pace(NamedTuple):
    rounds_a_minute: float
    lines_a_round: float
    pings: list


def per_minute(times):
    return 60 * (len(times) - 1) / (times[-1] - times[0])


def set_tables(server, count):
    pairs = (arrive(server, f"alice{number}", f"bob{number}") for number in range(count))
    return [UndercutDuel(*pair, seed).start(GOAL, timeout=60) for seed, pair in enumerate(pairs)]


def keep_playing(duel, thinks, deadline):
    """The times of the reveals."""
    times = []
    while time.perf_counter() < deadline:
        times.append(duel.round(THOUGHT if thinks else (0, 0)).time)
    return times


def play(server, tables, thinks, with_bystander=False):
    duels = set_tables(server, tables)
    listener = server.client("listener")
    time.sleep(IDLE_SECONDS)
    since, deadline = mark(listener), time.perf_counter() + SECONDS
    with ThreadPoolExecutor(tables) as pool:
        reveals = [pool.submit(keep_playing, duel, thinks, deadline) for duel in duels]
        rng, pings = Random(0), []
        while with_bystander and time.perf_counter() < deadline - max(BYSTANDER_PAUSE):
            time.sleep(rng.uniform(*BYSTANDER_PAUSE))
            pings.append(ping_seconds(listener))
    times = [future.result() for future in reveals]
    listener.sync()
    in_channel = listener.heard(" PRIVMSG ", sender="bot", to=listener.channel, since=since)
    in_private = [
        line
        for duel in duels
        for player in duel.players
        for line in player.heard(sender="bot", to=player.nick)
        if line.time > deadline - SECONDS
    ]
    lines = len(in_channel) + len(in_private)
    return Pace(sum(map(per_minute, times)), lines / sum(map(len, times)), pings)


def pings_a_minute(server, thinks):
    """The most that a plugin with one line a round could do, for players just as slow."""
    client, rng, times = server.client("alice"), Random(0), []
    deadline = time.perf_counter() + SECONDS
    while time.perf_counter() < deadline:
        delays = [rng.uniform(*THOUGHT) for _ in range(2)]
        time.sleep(max(delays) if thinks else 0)
        times.append(ask(client, "ping", "pong").time)
    return per_minute(times)


def reveals_and_pings(server):
    """Taken in turn, each with an idle queue: after the players' copies of the last reveal."""
    (duel,) = set_tables(server, 1)
    first, second = duel.players
    reveals, pings = [], []
    for _ in range(REVEALS):
        time.sleep(IDLE_SECONDS)
        pings.append(ping_seconds(second))
        time.sleep(IDLE_SECONDS / 2)
        first.whisper("3")
        time.sleep(IDLE_SECONDS / 2)
        since = mark(second)
        sent = second.whisper("5")
        reveals.append(second.wait_for("Total: ", since=since).time - sent)
        for player in duel.players:
            player.expect("Total: ", to=player.nick)
    return median(reveals), median(pings)


def measure():
    """Pace, with Limnoria's default throttle"""
    with Rig() as rig, ThreadPoolExecutor(max_workers=16) as pool:

        def scene(act, *arguments, poll=DEFAULT_POLL):
            server = rig.server()
            rig.bot(server, {POLL: poll}, fast=False)
            return pool.submit(act, server, *arguments)

        crowded = scene(play, 5, False, True)
        thoughtful = {
            poll: (
                scene(play, 5, True, poll=poll),
                scene(play, 1, True, poll=poll),
                scene(pings_a_minute, True, poll=poll),
            )
            for poll in (DEFAULT_POLL, SHORT_POLL)
        }
        five, one = scene(play, 5, False), scene(play, 1, False)
        limit, idle = scene(pings_a_minute, False), scene(reveals_and_pings)

        yield from quick_rows(one.result(), five.result(), limit.result())
        waits, (reveal, idle_ping), commit = (
            crowded.result().pings,
            idle.result(),
            rig.commit_seconds(),
        )
        baseline = f"for a `ping` and a bare commit of {ms(commit)}"
        what = "second pick to reveal, idle queue, median"
        yield ratio_row(what, reveal, idle_ping + commit, 3, ms, baseline)
        yield Row(
            "a bystander's `ping` while five tables play, median",
            f"{median(waits):.1f} s (slowest {max(waits):.1f} s)",
            f"{60 / limit.result():.1f} s a line; idle {ms(idle_ping)}",
            "3 s",
            median(waits) <= 3,
        )
        for poll, (five, one, limit) in thoughtful.items():
            for tables, pace in (("one table", one), ("five tables", five)):
                yield Row(
                    f"rounds a minute with thought, {tables}, poll {poll:g} s",
                    f"{pace.result().rounds_a_minute:.0f}",
                    f"{limit.result():.0f} `ping`s, as thoughtful",
                )


def quick_rows(one, five, limit):
    yield Row(
        "bot lines in a round of quick picks",
        f"{one.lines_a_round:.2f}",
        "1 for a `ping`",
        "1",
        one.lines_a_round <= 1,
    )
    for tables, pace, target in (("one table", one, 55), ("five tables in a channel", five, 140)):
        yield Row(
            f"rounds a minute, {tables}",
            f"{pace.rounds_a_minute:.0f}",
            f"{limit:.0f} `ping`s",
            str(target),
            round(pace.rounds_a_minute) >= target,
        )
