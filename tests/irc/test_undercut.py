"""Whole games of Undercut over real servers."""

import re
from itertools import cycle

from gameroom.cli.play.botconfig import PREFIX_SETTING
from gameroom.cpu.undercut import LEVELS
from gameroom.rules import undercut

from .games import (
    NO_FLOOD_GUARD,
    UndercutDuel,
    arrive,
    ask,
    await_bot,
    mark,
    option,
    settle,
    tell,
    total,
)

PLUGINS = ["Undercut"]


def test_each_variant_is_played_to_its_end(any_server, start_bot):
    bot = start_bot(any_server, plugins=PLUGINS, settings=NO_FLOOD_GUARD)
    alice, bob = arrive(any_server, "alice", "bob")
    for seed, variant in enumerate(undercut.VARIANTS):
        duel = UndercutDuel(alice, bob, seed).start(variant)
        assert duel.state == undercut.new_game(variant)
        duel.finish()
    tally = tell(alice, ".ucstats alice bob", "against bob").text
    assert sum(map(int, re.findall(r"\d+", tally))) == len(undercut.VARIANTS)
    assert bot.errors == []


def test_the_computer_plays_each_variant_and_level(any_server, start_bot):
    bot = start_bot(any_server, plugins=PLUGINS)
    alice = any_server.client("alice")
    for variant, level in zip(undercut.VARIANTS, cycle(LEVELS)):
        tell(alice, f".ucstart {variant} cpu {level}", rf"alice against cpu \({level}\)")
        view = undercut.new_game(variant).public
        while not view.outcome:
            pick = undercut.PICKS[2 * len(view.rounds) % 5]
            line = ask(alice, pick, f"alice: {pick}", "#games", timeout=60).text
            view = view.after(pick, int(re.search(r"cpu: (\d)", line)[1]))
            assert total(("alice", "cpu"), view.scores) in line
        assert {0: "alice wins", 1: "cpu wins", None: "a tie"}[view.outcome.winner] in line
    assert bot.errors == []


def test_a_brisk_game_on_one_host_passes_the_flood_guard_in_one_line_a_round(server, start_bot):
    bot = start_bot(server, plugins=PLUGINS)
    alice, bob = arrive(server, "alice", "bob")
    duel = UndercutDuel(alice, bob).start("200")
    since = mark(alice)
    while not duel.state.outcome:
        duel.round()
    rounds = len(duel.state.public.rounds)
    assert rounds >= 30
    settle(alice)
    assert len(alice.heard(sender="bot", to="#games", since=since)) == rounds

    # The guard was on all along.
    for _ in range(13):
        bob.say(".ping")
    bob.wait_for("You've given me .* commands within the last", sender="bot")
    assert bot.errors == []


def test_a_bot_without_a_prefix_teaches_commands_that_work(server, start_bot):
    start_bot(server, plugins=PLUGINS, settings={PREFIX_SETTING: '""'})
    alice, bob = arrive(server, "alice", "bob")
    invitation = tell(alice, "bot: ucstart 5", "opens table").text
    join = re.search(r"Type (.+?) to play", invitation)[1]
    assert join == "bot: ucjoin"
    tell(bob, join, "alice against bob")
    alice.whisper("2")
    ending = ask(bob, "3", "alice wins", "#games").text
    tell(bob, re.search(r"Type (.+?) to play again", ending)[1], "bob wants a rematch")


def test_nicks_with_brackets_and_bars_can_be_challenged(any_server, start_bot):
    bot = start_bot(
        any_server, plugins=PLUGINS, settings={"supybot.commands.nested.pipeSyntax": True}
    )
    alice = any_server.client("alice")
    for nick in ("tux[m]", "a|b"):
        guest = any_server.client(nick)
        UndercutDuel(alice, guest).start("10", nick).finish()
        assert guest.heard(f"{re.escape(nick)}: alice challenges you")
    assert bot.errors == []


def test_a_silent_player_is_warned_once_and_then_forfeits(server, start_bot):
    bot = start_bot(server, plugins=PLUGINS, settings={option("Undercut", "move_timeout"): 3})
    alice, bob = arrive(server, "alice", "bob")
    tell(bob, ".ucstart", "opens table")
    since = mark(alice)
    # In one write, so that no delay on this side can make alice late too.
    alice.raw("PRIVMSG #games :.ucjoin\r\nPRIVMSG bot :3")
    ending = await_bot(alice, "The game is over", since).text
    assert "bob ran out of time" in ending
    assert "alice wins" in ending
    assert len(alice.heard(":bob: .* left to move", since=since)) == 1
    assert bot.errors == []
