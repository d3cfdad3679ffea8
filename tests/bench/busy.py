"""A bot with more to say than it may send, under Limnoria's default throttle and poll.

These bots mostly sleep, so every scene has one of its own and all run at the same time.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import mean
from typing import NamedTuple

from tests.irc.client import BOT
from tests.irc.games import UndercutDuel, arrive, mark, option
from tests.irc.queries import answer_prompts, start_match

from .pace import pings_a_minute, set_tables
from .rig import REGULARS, Rig, Row

SECONDS = 120
# Not counted: every table begins with a prompt in hand.
WARM_UP = 15
MOST_TABLES, TABLES_BESIDE_HELP = 8, 3
# Limnoria's flood guard allows 12 commands a minute.
ASKING_PAUSE = 5.1
# The moves a minute that each kind of commentary has to reach.
COMMENTARY = {"brief": 55, "full": 46}


class Play(NamedTuple):
    """The seconds that each move waited for the line that let play go on, in order."""

    waits: list

    @property
    def moves_a_minute(self):
        return 60 * len(self.waits) / SECONDS


def seat_pairs(server, tables, nicks=REGULARS):
    pairs = [arrive(server, *nicks[2 * table : 2 * table + 2]) for table in range(tables)]
    with ThreadPoolExecutor(tables) as pool:
        list(pool.map(lambda pair: start_match(*pair, timeout=SECONDS), pairs))
    return pairs


def play_leviathan(pairs):
    counted_from, waits = time.perf_counter() + WARM_UP, []
    with ThreadPoolExecutor(2 * len(pairs)) as pool:
        tables = [
            [pool.submit(answer_prompts, player, WARM_UP + SECONDS) for player in pair]
            for pair in pairs
        ]
    for first, second in tables:
        moves = sorted(first.result() + second.result(), key=lambda move: move.time)
        waits += [(now.time, now.prompt.time - last.time) for last, now in zip(moves, moves[1:])]
    return Play([wait for when, wait in sorted(waits) if when >= counted_from])


def reveal_times(duel, deadline):
    """In the channel, however long each takes."""
    listener, times = duel.players[0], []
    while time.perf_counter() < deadline:
        since = mark(listener)
        for player in duel.players:
            player.whisper("1")
        reveal = listener.wait_for(f"{listener.nick}: 1", SECONDS, to=duel.channel, since=since)
        times.append(reveal.time)
    return times


def play_undercut(duels):
    counted_from = time.perf_counter() + WARM_UP
    with ThreadPoolExecutor(len(duels)) as pool:
        tables = pool.map(lambda duel: reveal_times(duel, counted_from + SECONDS), duels)
    waits = [(now, now - last) for times in tables for last, now in zip(times, times[1:])]
    return Play([wait for when, wait in sorted(waits) if when >= counted_from])


def leviathan(server, tables, nicks=REGULARS):
    return play_leviathan(seat_pairs(server, tables, nicks))


def while_asking(people, command, answer, play, tables):
    """The play, and how many times the people asked and were answered meanwhile."""
    questions = 0
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play, tables)
        while people and not playing.done():
            for person in people:
                person.say(command)
                questions += 1
                time.sleep(ASKING_PAUSE / len(people))
    answers = len(people[0].heard(answer, sender=BOT)) if people else 0
    return playing.result(), questions, answers


def prompts_beside_rules(server, asks):
    people, pairs = arrive(server, "carol", "dave"), seat_pairs(server, TABLES_BESIDE_HELP)
    return while_asking(people if asks else [], ".lvrules", "<topic>", play_leviathan, pairs)


def reveals_beside_reviews(server, asks):
    people = arrive(server, "carol", "dave")
    reviewed = UndercutDuel(*people).start("20")
    while not reviewed.state.outcome:
        reviewed.round()
    duels = set_tables(server, TABLES_BESIDE_HELP)
    return while_asking(people if asks else [], ".ucreview", "habit", play_undercut, duels)


def measure():
    """Under load, with Limnoria's default throttle"""
    with Rig() as rig, ThreadPoolExecutor(max_workers=16) as pool:

        def start(commentary="full"):
            """Starts a bot, and returns the server that it is on."""
            server = rig.server()
            settings = {
                option("Leviathan", "max_tables"): MOST_TABLES,
                option("Leviathan", "commentary"): commentary,
            }
            rig.bot(server, settings, fast=False)
            return server

        told = {kind: pool.submit(leviathan, start(kind), MOST_TABLES) for kind in COMMENTARY}
        newcomers = [f"newcomer{number}" for number in range(2 * TABLES_BESIDE_HELP)]
        learning, knowing = (
            pool.submit(leviathan, start(), TABLES_BESIDE_HELP, nicks)
            for nicks in (newcomers, REGULARS)
        )
        helping = {
            what: [pool.submit(scene, start(), asks) for asks in (True, False)]
            for what, scene in (
                ("a prompt while two people ask `lvrules`", prompts_beside_rules),
                ("a reveal while two people ask `ucreview`", reveals_beside_reviews),
            )
        }
        limit = pool.submit(pings_a_minute, start(), False)

        for kind, target in COMMENTARY.items():
            pace = told[kind].result().moves_a_minute
            yield Row(
                f"Leviathan moves a minute, {MOST_TABLES} tables, `commentary {kind}`",
                f"{pace:.0f}",
                f"{limit.result():.0f} `ping`s",
                str(target),
                round(pace) >= target,
            )
        yield Row(
            f"the same at {TABLES_BESIDE_HELP} tables of newcomers, who get tips",
            f"{learning.result().moves_a_minute:.0f}",
            f"{knowing.result().moves_a_minute:.0f} between regulars",
        )
        for what, (asked, quiet) in helping.items():
            yield from help_rows(what, *asked.result(), quiet.result()[0])


def help_rows(what, asked, questions, answers, quiet):
    wait, usual = mean(asked.waits), mean(quiet.waits)
    yield Row(
        f"wait for {what}, mean",
        f"{wait:.1f} s ({wait / usual:.1f} ×)",
        f"{usual:.1f} s when nobody asks",
        "2 ×",
        wait <= 2 * usual,
    )
    third = len(asked.waits) // 3 or 1
    early, late = mean(asked.waits[:third]), mean(asked.waits[-third:])
    # The throttle makes every wait a whole number of seconds.
    yield Row(
        "the same, in the last third of the moves",
        f"{late:.1f} s",
        f"{early:.1f} s in the first",
        "+1 s",
        late <= early + 1,
    )
    yield Row(
        "whole answers meanwhile", str(answers), f"{questions} questions", "some", answers > 0
    )
