"""People who seem to be gone and are there, and connections that seem alive and are dead."""

import time

import pytest

from .client import BOT
from .games import BACK, UndercutDuel, arrive, ask, await_bot, mark, option, settle

on_ngircd = pytest.mark.parametrize("server", ["ngircd"], indirect=True)

GRACE = 3
# The longest that a silent connection keeps its seat from a new one.
GHOST_SECONDS = 20
CTCP_PING = r" PRIVMSG \S+ :PING"


@on_ngircd
def test_a_new_connection_gets_the_seat_of_a_dead_one(server, start_bot):
    bot = start_bot(server, plugins=["Undercut"], settings={option("Undercut", "move_timeout"): 6})
    ghost, bob = arrive(server, "alice", "bob")
    alice = server.client("alice_", ident="alice")
    duel = UndercutDuel(ghost, bob).start()
    bob.whisper("5")
    reveal = ask(alice, "3", "Total: |The game is over", "#games", timeout=GHOST_SECONDS + 5)
    assert "alice_: 3, bob: 5" in reveal.text
    assert ghost.heard(CTCP_PING, sender=BOT)
    duel.players[0], duel.state = alice, duel.state.play(0, 3)[0].play(1, 5)[0]
    duel.round()
    assert alice.heard("Error:") == bot.errors == []


@on_ngircd
def test_a_new_connection_gets_no_seat_that_answers_nor_the_opponents(server, start_bot):
    """Both in one test, because each has to outwait the bot."""
    bot = start_bot(server, plugins=["Undercut"], channels=["#games", "#shared"])
    alice, bob = arrive(server, "alice", "bob")
    alice_too = server.client("alice_", ident="alice")
    carol, dave, dave_too = arrive(server, "carol", "dave", "dave_", channel="#shared", ident="us")
    duels = [UndercutDuel(alice, bob).start(), UndercutDuel(carol, dave).start()]
    for player in (bob, carol, alice_too, dave_too):
        player.whisper("3")
    question = alice.wait_for(CTCP_PING, sender=BOT)
    alice.raw(f"NOTICE {BOT} :{question.params[-1]}")
    time.sleep(GHOST_SECONDS)
    for duel in duels:
        first, second = duel.players
        assert not first.heard("Total: ")
        late = first if first is alice else second
        ask(late, "1", rf"\b{late.nick}: 1", duel.channel)
    assert bot.errors == []


@pytest.fixture
def seat_on_inspircd(start_server, start_bot):
    """Gives a server, its operator, who has +o where the bot has not, and a game under way."""
    bots = []

    def seat(mode=None, **modules):
        server = start_server("inspircd", **modules)
        op = server.client("owner")
        settings = {option("Undercut", "grace"): GRACE}
        bots.append(start_bot(server, plugins=["Undercut"], settings=settings))
        if mode:
            op.mode(mode)
        duel = UndercutDuel(*arrive(server, "alice", "bob")).start()
        duel.round()
        return op, duel

    yield seat
    assert [error for bot in bots for error in bot.errors] == []


def assert_outlasts_the_grace(duel):
    duel.round()
    time.sleep(GRACE + 1)
    assert not duel.players[1].heard("The game is over")
    duel.round()


def test_a_new_host_without_chghost_keeps_the_seat(seat_on_inspircd):
    op, duel = seat_on_inspircd(modules=["hostcycle"], without=["ircv3_chghost"])
    op.oper()
    op.raw("CHGHOST alice cloaked.test")
    op.wait_for(" QUIT ", sender="alice")
    op.wait_for(r"@cloaked\.test JOIN ", sender="alice")
    assert_outlasts_the_grace(duel)


def test_a_rejoin_that_the_server_hides_keeps_the_seat(seat_on_inspircd):
    op, duel = seat_on_inspircd("+D", modules=["delayjoin"])
    alice = duel.players[0]
    alice.part()
    op.wait_for(" PART ", sender="alice")
    since = mark(op)
    alice.join()
    assert_outlasts_the_grace(duel)
    assert not op.heard(" JOIN ", since=since)


def test_a_reload_in_an_auditorium_keeps_the_seats(seat_on_inspircd):
    op, duel = seat_on_inspircd("+u", modules=["auditorium"])
    assert not duel.players[0].heard(" JOIN ", sender="bob")
    ask(op, "reload Undercut", "succeeded")
    await_bot(op, BACK, 0, "#games")
    settle(op)
    assert_outlasts_the_grace(duel)
