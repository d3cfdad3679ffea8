"""A clock runs only against somebody who was told of their turn, and whose move would be taken."""

import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from .client import BOT
from .games import LeviathanDuel, UndercutDuel, arrive, ask, await_bot, mark, option, settle, tell
from .queries import PROMPT, answer_prompts, first_character

pytestmark = pytest.mark.parametrize("server", ["ngircd"], indirect=True)

OVER = "The game is over"
TOPICS = "kinds moves points run alike pattern streak kit challenge extras zero opposite hide"


def test_moves_get_through_after_a_player_has_read_many_rules(server, start_bot):
    bot = start_bot(server, plugins=["Leviathan"])
    duel = LeviathanDuel(*arrive(server, "alice", "bob")).start()
    for topic in TOPICS.split():
        duel.awaited.say(f".lvrules {topic}")
    bot.wait_for_log("Ignoring .* command flood")
    duel.play(4)
    assert bot.errors == []


def test_moves_get_through_when_a_neighbour_has_tripped_the_flood_guard(server, start_bot):
    bot = start_bot(server, plugins=["Undercut"])
    alice, bob, neighbour = arrive(server, "alice", "bob", "carol")
    duel = UndercutDuel(alice, bob).start()
    for _ in range(13):
        neighbour.whisper("ping")
    bot.wait_for_log(r"Ignoring \*!\*@.* command flood")
    duel.round()
    assert bot.errors == []


@pytest.mark.parametrize("expiry", ["", "300"])
def test_an_ignore_that_a_person_set_holds(server, start_bot, expiry):
    start_bot(server, plugins=["Undercut"])
    alice, bob, owner = arrive(server, "alice", "bob", "owner")
    UndercutDuel(alice, bob).start()
    ask(owner, f"admin ignore add alice!*@* {expiry}", "succeeded")
    for player in (alice, bob):
        player.whisper("3")
        player.sync()
    settle(owner)
    assert not owner.heard("Total: ")
    ask(owner, "admin ignore remove alice!*@*", "succeeded")
    ask(alice, "5", "alice: 5", "#games")


def test_play_goes_on_in_private_when_the_bot_is_muted(server, start_bot):
    op = server.client("op")
    bot = start_bot(
        server, plugins=["Leviathan"], settings={option("Leviathan", "move_timeout"): 6}
    )
    duel = LeviathanDuel(*arrive(server, "alice", "bob")).start()
    op.mode("+m")
    leader, since = duel.awaited, mark(op)
    await_bot(leader, "left to move", 0, leader.nick)
    with ThreadPoolExecutor() as pool:
        moves = pool.map(lambda player: answer_prompts(player, 30, until=OVER), duel.players)
    assert [len(each) for each in moves] == [10, 10]
    for player in duel.players:
        (last_line,) = player.heard(OVER, to=player.nick)
        assert re.search(r"Total: .*( wins|a tie)", last_line.text)
        assert not player.heard("ran out of time")
    assert not op.heard(sender=BOT, since=since)
    # Limnoria itself logs the server's refusal.
    assert [error for error in bot.errors if 'command="404"' not in error] == []


@pytest.mark.parametrize(("numeric", "speaks"), [(439, True), (707, False)])
def test_a_hand_that_the_server_dropped_is_sent_again(server, relay, start_bot, numeric, speaks):
    start_bot(relay, plugins=["Leviathan"], settings={option("Leviathan", "move_timeout"): 3})
    players = dict(zip(("alice", "bob"), arrive(server, "alice", "bob")))
    relay.refused.update(dict.fromkeys(players, numeric))
    tell(players["alice"], ".lvstart", "opens table")
    heading = tell(players["bob"], ".lvjoin", r"\w+ to lead")
    leader = players[re.search(r"(\w+) to lead", heading.text)[1]]
    await_bot(leader, rf"{leader.nick}\b[^|]*/msg {BOT}", 0, "#games")
    time.sleep(4)
    assert not leader.heard(f"Your hand|{OVER}")

    relay.refused.clear()
    if speaks:
        leader.whisper("hello")
    prompt = await_bot(leader, PROMPT, 0, leader.nick, timeout=10 if speaks else 30)
    character = first_character(prompt)
    ask(leader, character, f"{leader.nick} leads {character}", "#games")


def test_a_move_that_waited_while_the_bot_was_stopped_is_in_time(server, start_bot):
    bot = start_bot(server, plugins=["Undercut"], settings={option("Undercut", "move_timeout"): 6})
    alice, bob, carol = arrive(server, "alice", "bob", "carol")
    UndercutDuel(alice, bob).start()
    ask(bob, "5", "alice: .* left to move", "#games")
    os.kill(bot.pid, signal.SIGSTOP)
    try:
        for _ in range(15):
            carol.say("and so on " * 40)
        carol.sync()
        alice.whisper("3")
        time.sleep(5)
    finally:
        os.kill(bot.pid, signal.SIGCONT)
    assert "alice: 3" in await_bot(carol, f"Total: |{OVER}", 0, "#games").text
    settle(carol)
    assert carol.heard(OVER) == bot.errors == []


def test_grace_0_forfeits_at_once_and_says_so_when_it_is_set(server, start_bot):
    start_bot(server, plugins=["Undercut"])
    alice, bob, owner = arrive(server, "alice", "bob", "owner")
    tell(owner, ".ucsetoption grace 0", "120-->0")
    await_bot(owner, "at once", 0, "#games")
    UndercutDuel(alice, bob).start().round()
    alice.part()
    await_bot(bob, "bob wins", 0, "#games")
