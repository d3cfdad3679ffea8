"""Leviathan's lines a move, and the bot's wits while the computer thinks. The throttle is off."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

from tests.irc.games import LeviathanDuel, arrive, hand_in, mark, settle
from tests.irc.queries import PROMPT

from .rig import REGULARS, Rig, Row, cpu_seconds, ms, ping_seconds

GAMES = 10
OPPONENTS = 5
ALONE_SECONDS, BUSY_SECONDS = 10, 25


def lines_to(player, target, since, pattern=""):
    player.sync()
    return len(player.heard(f" PRIVMSG .*{pattern}", sender="bot", to=target, since=since))


def rows_between_people(server):
    players = arrive(server, *REGULARS[:2], channel="#people")
    moves = in_channel = in_private = prompts = 0
    for seed in range(GAMES):
        duel = LeviathanDuel(*players, seed).start()
        marks = list(map(mark, players))
        while not duel.state.outcome:
            duel.move()
            moves += 1
        settle(players[0])
        in_channel += lines_to(players[0], duel.channel, marks[0])
        for player, since in zip(players, marks):
            in_private += lines_to(player, player.nick, since)
            prompts += lines_to(player, player.nick, since, PROMPT)
    for what, lines, has_target in (
        ("channel lines", in_channel, True),
        ("prompts", prompts, True),
        ("other private lines", in_private - prompts, False),
    ):
        yield Row(
            f"{what} a move, between people",
            f"{lines / moves:.2f}",
            f"{lines} lines for {moves} moves",
            *(("1", lines <= moves) if has_target else ()),
        )


def play_the_computer(player, deadline):
    """Game after game, at once on each turn. Returns the person's moves and the channel's lines."""
    moves = lines = 0
    while time.perf_counter() < deadline:
        player.sync()
        player.skip()
        player.say(".lvstart cpu hard")
        line = player.expect(PROMPT, 60)
        since = mark(player)
        while line.matches(PROMPT):
            player.whisper(hand_in(line)[0])
            moves += 1
            line = player.expect(f"{PROMPT}|The game is over", 60, to=player.nick)
        lines += lines_to(player, player.channel, since)
    return moves, lines


def row_against_computer(server):
    player = server.client("carol", "#people")
    moves, lines = play_the_computer(player, time.perf_counter() + ALONE_SECONDS)
    return Row(
        "channel lines for a move and the `hard` computer's reply",
        f"{lines / moves:.2f}",
        f"{lines} lines for {moves} moves; 2 each if none were shared",
    )


def rows_while_thinking(server, bot, idle_server, commit):
    """An idle bot is asked in turn, which shows what is due to the machine."""
    players = [server.client(f"dave{number}", f"#cpu{number}") for number in range(OPPONENTS)]
    bystanders = [each.client("erin", None) for each in (server, idle_server)]
    rng, samples = Random(0), []
    with ThreadPoolExecutor(OPPONENTS) as pool:
        before, deadline = cpu_seconds(bot), time.perf_counter() + BUSY_SECONDS
        games = [pool.submit(play_the_computer, player, deadline) for player in players]
        while time.perf_counter() < deadline:
            time.sleep(rng.uniform(0.05, 0.1))
            samples.append(list(map(ping_seconds, bystanders)))
        load = (cpu_seconds(bot) - before) / BUSY_SECONDS
    for game in games:
        game.result()
    busy, idle = zip(*samples)
    during = f"`ping` while five `hard` players think ({load:.0%} of a core), median"
    for what, figure in ((during, median), ("the same, 99th percentile", percentile_99)):
        yield Row(what, ms(figure(busy)), f"{ms(figure(idle))} for an idle bot")
    # A `ping` can arrive just behind a move and its reply at every table, each synced to disk.
    most = 0.1 + 2 * OPPONENTS * commit
    yield Row(
        f"the same, slowest of {len(busy)}",
        ms(max(busy)),
        f"{ms(max(idle))} for an idle bot",
        f"{ms(most)}: 100 ms and {2 * OPPONENTS} bare commits",
        max(busy) <= most,
    )


def percentile_99(values):
    return quantiles(values, n=100, method="inclusive")[-1]


def measure():
    """Leviathan, with the throttle off"""
    with Rig() as rig:
        server = rig.server()
        channels = ["#people", *(f"#cpu{number}" for number in range(OPPONENTS))]
        bot = rig.bot(server, channels=channels)
        yield from rows_between_people(server)
        yield row_against_computer(server)
        idle_server = rig.server()
        rig.bot(idle_server)
        yield from rows_while_thinking(server, bot, idle_server, rig.commit_seconds())
        assert bot.errors == []
