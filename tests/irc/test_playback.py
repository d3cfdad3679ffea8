"""Lines that a bouncer or a channel's history delivers late, twice or never."""

import time

import pytest

from .games import BACK, LeviathanDuel, UndercutDuel, arrive, await_bot, mark, option, settle, tell
from .queries import PROMPT
from .servers import Znc


@pytest.fixture
def behind_znc(start_server, start_bot):
    server = start_server("ngircd")
    return server, start_bot(start_server("znc", server=server), settings=dict(Znc.LOGIN))


def start_with_history(start_server, start_bot, *without):
    without = ["ircv3_batch", "ircv3_labeledresponse", *without]
    server = start_server("inspircd", modules=["chanhistory"], without=without)
    server.client("op").mode("+H 50:3600")
    return server, start_bot(server)


@pytest.fixture
def with_history(start_server, start_bot):
    return start_with_history(start_server, start_bot)


@pytest.fixture
def with_undated_history(start_server, start_bot):
    return start_with_history(start_server, start_bot, "ircv3_servertime")


@pytest.mark.parametrize("setting", ["behind_znc", "with_history", "with_undated_history"])
def test_an_old_command_does_not_run_again_after_a_restart(request, setting):
    server, bot = request.getfixturevalue(setting)
    alice, bob = arrive(server, "alice", "bob")
    UndercutDuel(alice, bob).start().round()
    tell(alice, ".ucleave", "bob wins")
    duel = UndercutDuel(alice, bob).start()
    duel.round()
    since = mark(alice)
    bot.restart()
    alice.wait_for(f"{BACK}|The game is over", since=since)
    settle(alice)
    assert not alice.heard("The game is over|Error:|opens table", since=since)
    duel.round()
    assert bot.errors == []


@pytest.mark.parametrize("command", ["", "lvplay "])
def test_a_move_that_a_bouncer_held_is_asked_for_again_and_not_repeated(behind_znc, command):
    server, bot = behind_znc
    duel = LeviathanDuel(*arrive(server, "alice", "bob")).start().play(2)
    player = duel.awaited
    move = f"{duel.hand(player)[0]} hide"
    bot.stop()
    player.whisper(command + move)
    since = mark(player)
    bot.start()
    await_bot(player, PROMPT, since, player.nick)
    settle(player)
    assert not player.heard(f"{move}|Error:", since=since)
    assert move not in bot.log
    duel.play(2)
    assert bot.errors == []


@pytest.fixture
def hurried(server, relay, start_server, start_bot):
    """Two players and their duel with a short clock. The relay is between ZNC and the server."""
    settings = {**dict(Znc.LOGIN), option("Undercut", "move_timeout"): 4}
    start_bot(start_server("znc", server=server, through=relay), settings=settings)
    alice, bob = arrive(server, "alice", "bob")
    duel = UndercutDuel(alice, bob).start()
    duel.round()
    settle(alice)
    return alice, bob, duel


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
def test_no_clock_runs_while_the_bouncer_has_lost_its_server(relay, hurried):
    # ZNC goes on answering the bot's PINGs meanwhile.
    alice, _, duel = hurried
    relay.is_cut = True
    alice.wait_for(" QUIT ", sender="bot")
    time.sleep(5)
    since = mark(alice)
    relay.is_cut = False
    assert BACK in alice.wait_for(f"{BACK}|The game is over", since=since).text
    settle(alice)
    duel.round()


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
def test_an_outage_that_the_bouncer_has_not_noticed_costs_no_game(relay, hurried):
    alice, bob, _ = hurried
    relay.is_frozen, since = True, mark(alice)
    alice.whisper("1")
    bob.whisper("1")
    time.sleep(6)
    relay.is_frozen = False
    alice.wait_for("Total: |ran out of time", since=since)
    settle(alice)
    assert not alice.heard("ran out of time")
