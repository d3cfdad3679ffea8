"""What the plugins cost a bot that is busy with other things. The throttle is off."""

from statistics import median

from tests.irc.botprocess import CHECKOUT
from tests.irc.games import DUELS, arrive, option, settle

from .rig import (
    POLL,
    Rig,
    Row,
    cpu_seconds,
    ms,
    owner_does,
    ratio_row,
    resident_bytes,
    seconds_to_answer,
)

EMPTY = ("EmptyOne", "EmptyTwo")
EMPTY_SOURCE = """
from supybot import callbacks, conf

conf.registerPlugin(__name__)
Class = type(__name__, (callbacks.Plugin,), {})
"""
LOADS = 7
BATCHES = 21
TALK = [
    "morning all",
    "has anybody tried the new release yet? it seems much quicker to me",
    "3",
    "dave: see the second paragraph of the manual, it is all there",
    "that was a close game :)",
] * 200


def bot_without_games(rig, server):
    directory = rig.directory / "plugins"
    for name in EMPTY:
        (directory / name).mkdir(parents=True, exist_ok=True)
        (directory / name / "__init__.py").write_text(EMPTY_SOURCE)
    settings = {POLL: 1.0, **{option(plugin, "allow_game"): True for plugin in DUELS}}
    return rig.bot(server, settings, plugins=(), plugin_directories=(CHECKOUT, directory))


def loading(rig, server, owner):
    """The CPU time and the bytes that a new bot needs for both games, and for its own start."""
    bot = bot_without_games(rig, server)
    settle(owner)
    cpu, size = cpu_seconds(bot), resident_bytes(bot)
    owner_does(owner, "load", DUELS)
    cost = cpu_seconds(bot) - cpu, resident_bytes(bot) - size, cpu, size
    bot.kill()
    return cost


def loading_rows(rig):
    server = rig.server()
    owner = server.client("owner", None)
    # The first leaves the bytecode.
    _, *samples = (loading(rig, server, owner) for _ in range(1 + LOADS))
    cpu, size, own_cpu, own_size = map(median, zip(*samples))
    yield ratio_row("loading both plugins, CPU time", cpu, own_cpu, 2, ms, "for Limnoria's start")
    yield ratio_row("loading both plugins, memory", size, own_size, 0.5, megabytes, "for Limnoria")


def megabytes(size):
    return f"{size / 1e6:.1f} MB"


def talk_row(rig):
    """One process takes both parts in turn, because two of them differ by more than the target."""
    server = rig.server()
    bot = bot_without_games(rig, server)
    owner, carol, alice, bob = arrive(server, "owner", "carol", "alice", "bob")
    owner_does(owner, "load", DUELS)
    for plugin in DUELS:
        seconds_to_answer(owner, f"config plugins.{plugin}.commentary full", "succeeded")
    for kind in DUELS.values():
        kind(alice, bob).start().play(2)
    owner_does(owner, "unload", DUELS)

    def seconds_a_line(plugins):
        owner_does(owner, "load", plugins)
        settle(carol)
        before = cpu_seconds(bot)
        carol.raw("\r\n".join(f"PRIVMSG {carol.channel} :{text}" for text in TALK))
        settle(carol)
        spent = cpu_seconds(bot) - before
        owner_does(owner, "unload", plugins)
        return spent / len(TALK)

    samples = [(seconds_a_line(DUELS), seconds_a_line(EMPTY)) for _ in range(BATCHES)]
    ours, empty = map(median, zip(*samples))
    ratio = median(first / second for first, second in samples)
    assert bot.errors == []
    return Row(
        "CPU time of a line of other talk, beside live tables",
        f"{1e6 * ours:.0f} µs ({ratio - 1:+.1%})",
        f"{1e6 * empty:.0f} µs with two empty plugins",
        "+5%",
        ratio <= 1.05,
    )


def measure():
    """The cost to the rest of the bot"""
    with Rig() as rig:
        yield from loading_rows(rig)
        yield talk_row(rig)
