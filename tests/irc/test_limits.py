"""Play under servers' stock limits: InspIRCd's own, and the others' through the relay."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from gameroom.cli.play.process import LOOPBACK, free_port

from .client import BOT
from .games import UndercutDuel, arrive, await_bot, option, tell
from .limits import FloodCount
from .pickers import ASK_AGAIN, pick_for
from .queries import answer_prompts, start_match
from .relay import Relay

on_ngircd = pytest.mark.parametrize("server", ["ngircd"], indirect=True)


def test_the_relays_count_passes_ten_lines_and_then_none_for_twelve_seconds():
    count = FloodCount()
    assert [count.admits(100) for _ in range(11)] == [True] * 10 + [False]
    assert [count.admits(100 + second) for second in range(1, 13)] == [False] * 11 + [True]


@on_ngircd
def test_the_bot_stays_connected_under_the_limits_of_ircu(server, start_bot):
    with Relay(server, like="ircu") as relay:
        start_bot(relay, plugins=["Leviathan"])
        players = arrive(server, "alice", "bob")
        for topic in ("", "kit"):
            players[0].say(f".lvrules {topic}")
        start_match(*players, timeout=90)
        with ThreadPoolExecutor(len(players)) as pool:
            moves = sum(map(len, pool.map(lambda player: answer_prompts(player, 20), players)))
    assert relay.excess_floods == 0
    assert relay.most_unread > 0
    assert moves > 1


@on_ngircd
def test_a_pick_that_solanum_dropped_is_asked_for_again(server, start_bot):
    with Relay(server, like="solanum") as relay:
        settings = {option("Undercut", "move_timeout"): 10}
        bot = start_bot(relay, plugins=["Undercut"], settings=settings)
        alice, bob, carol = arrive(server, "alice", "bob", "carol")
        UndercutDuel(alice, bob).start()
        for _ in range(14):
            carol.raw(f"NOTICE {BOT} :noise")
        carol.sync()
        for player, pick in ((alice, "3"), (bob, "4")):
            player.whisper(pick)
        for player, pick in ((alice, "3"), (bob, "4")):
            await_bot(player, ASK_AGAIN, 0, player.nick, timeout=40)
            player.whisper(pick)
        await_bot(carol, r"Total: alice\(7\)", 0, "#games")
    assert relay.dropped >= 2
    assert bot.errors == []


@on_ngircd
def test_tables_beyond_unrealircds_four_recipients_are_played_in_the_channel(server, start_bot):
    with Relay(server, like="unreal") as relay:
        settings = {option("Undercut", "commentary"): "brief"}
        bot = start_bot(relay, plugins=["Undercut"], settings=settings)
        players = arrive(server, *(f"p{number}" for number in range(6)))
        for host, guest in zip(players[::2], players[1::2]):
            tell(host, f".ucstart {guest.nick}", "challenges you", timeout=60)
            tell(guest, ".ucjoin", f"{host.nick} against {guest.nick}", timeout=60)
        await_bot(players[-1], "p5: Round 1", 0, "#games", timeout=90)
        for player in players[-2:]:
            player.whisper("1")
        await_bot(players[-1], r"Total: p4\(1\), p5\(1\)", 0, "#games", timeout=60)
    # Limnoria itself logs the server's refusal.
    assert [error for error in bot.errors if 'command="439"' not in error] == []


def test_play_goes_on_under_inspircds_stock_limits(start_server, start_bot):
    server = start_server("inspircd", stock_limits=True)
    bot = start_bot(
        server, plugins=["Undercut"], settings={option("Undercut", "commentary"): "brief"}
    )
    players = arrive(server, "alice", "bob")
    UndercutDuel(*players).start("1000", timeout=60)
    with ThreadPoolExecutor(len(players)) as pool:
        played = list(pool.map(lambda player: pick_for(player, 20), players))
    assert all(len(reveals) > 5 for reveals, _ in played)
    assert all(player.heard(" QUIT ", sender=BOT) == [] for player in players)
    assert bot.errors == []


def test_a_busy_http_port_is_reported_for_the_game(server, start_bot):
    with socket.create_server((LOOPBACK, port := free_port())):
        settings = {option("Undercut", "web"): True, "supybot.servers.http.port": port}
        bot = start_bot(server, plugins=["Undercut"], settings=settings)
        bot.wait_for_log("Cannot serve the pages of Undercut")
    UndercutDuel(*arrive(server, "alice", "bob")).start().round()
