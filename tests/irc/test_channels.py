"""Channels: who may set their options, their odd names, and being thrown out of them."""

import pytest

from .games import (
    BACK,
    DUELS,
    NO_FLOOD_GUARD,
    UndercutDuel,
    arrive,
    ask,
    await_bot,
    mark,
    option,
    settle,
    tell,
)

each_game = pytest.mark.parametrize("plugin", DUELS)
servers_with_ops = pytest.mark.parametrize("server", ["ngircd", "inspircd"], indirect=True)
STAY_OUT = {"supybot.plugins.Channel.alwaysRejoin": False}
on_ngircd = pytest.mark.parametrize("server", ["ngircd"], indirect=True)


@servers_with_ops
def test_an_op_sets_options_and_stops_tables_unless_the_owner_says_no(server, start_bot):
    op = server.client("op")
    bot = start_bot(server, plugins=["Undercut"], allow_games=False, settings=NO_FLOOD_GUARD)
    alice, bob, owner = arrive(server, "alice", "bob", "owner")
    tell(alice, ".ucstart", "Error: Undercut is off in #games")
    tell(alice, ".ucsetoption allow_game true", r"Error: That needs \+o")
    tell(op, ".ucsetoption allow_game true", "allow_game False-->True")
    UndercutDuel(alice, bob).start()
    tell(alice, ".ucstop", r"Error: That needs \+o")
    tell(op, ".ucstop", "op stops table 1.*no result")

    duel = UndercutDuel(alice, bob).start()
    ask(owner, "config plugins.Undercut.trust_channel_ops off", "succeeded")
    for command in (".ucstop", ".ucsetoption allow_game false"):
        tell(op, command, "Error: That needs the #games,op capability")
    duel.round()
    tell(owner, ".ucstop", "owner stops table 1")
    assert bot.errors == []


@on_ngircd
def test_the_right_comes_and_goes_with_the_mode(server, start_bot):
    op = server.client("op")
    start_bot(server, plugins=["Undercut"])
    alice, other = arrive(server, "a[", "a{")
    op.raw("MODE #games +o a[")
    op.sync()
    tell(other, ".ucsetoption goal 7", r"Error: That needs \+o")
    tell(alice, ".ucsetoption goal 7", "40-->7")
    op.raw("MODE #games -o a[")
    op.sync()
    tell(alice, ".ucsetoption goal 8", r"Error: That needs \+o")


@each_game
def test_a_set_option_and_an_unset_one_survive_a_kill(server, start_bot, plugin):
    bot = start_bot(server, plugins=[plugin])
    owner, prefix = server.client("owner"), DUELS[plugin].prefix
    for value, kept in (("45", 45), ("unset", 120)):
        tell(owner, f".{prefix}setoption grace {value}", f"-->{kept}")
        bot.restart(kill=True)
        tell(owner, f".{prefix}showoptions", rf"\bgrace={kept},")
    assert bot.errors == []


@on_ngircd
def test_channels_with_odd_names_have_games_and_leave_the_config_whole(server, start_bot):
    channels = ["#a.b", "#../a/b", "#spël-игра", "#a\\b", "#end\\"]
    bot = start_bot(server, plugins=["Undercut"], settings=NO_FLOOD_GUARD)
    owner = server.client("owner")
    duels = []
    for number, channel in enumerate(channels):
        alice, bob = (server.client(f"{nick}{number}", channel) for nick in ("alice", "bob"))
        owner.whisper(f"join {channel}")
        alice.expect(" JOIN ", sender="bot")
        if channel.endswith("\\"):
            refusal = tell(alice, ".ucsetoption goal 99", "Error: .*cannot store options")
            assert channel in refusal.text
        else:
            tell(alice, f".ucsetoption goal {50 + number}", f"40-->{50 + number}")
        duels.append(UndercutDuel(alice, bob).start().play(3))

    for kill in (False, True):
        marks = [mark(duel.players[0]) for duel in duels]
        bot.restart(kill=kill)
        for duel, since in zip(duels, marks):
            duel.players[0].wait_for(BACK, since=since, to=duel.channel)
    for duel, goal in zip(duels, (50, 51, 52, 53, 40)):
        tell(duel.players[0], ".ucshowoptions", f"undercut_goal={goal},")
        duel.finish()
    tell(owner, ".ucshowoptions", "undercut_goal=40,")
    assert bot.errors == []


def kick_bot(op):
    since = mark(op)
    op.raw(f"KICK {op.channel} bot")
    op.wait_for(r" KICK \S+ bot", since=since)


@on_ngircd
@each_game
def test_a_table_waits_for_a_kicked_bot(server, start_bot, plugin):
    op = server.client("op")
    bot = start_bot(server, plugins=[plugin], settings=STAY_OUT)
    alice, bob, owner = arrive(server, "alice", "bob", "owner")
    duel = DUELS[plugin](alice, bob).start().play(3)
    kick_bot(op)
    ask(duel.awaited, f"{duel.prefix}play 3", "Error: The game waits until I am back")
    assert duel.total in ask(owner, "join #games", BACK, "#games").text
    settle(owner)
    duel.finish()
    assert bot.errors == []


@on_ngircd
@each_game
def test_a_table_closes_without_a_result_if_the_bot_stays_out(server, start_bot, plugin):
    op = server.client("op")
    settings = {**STAY_OUT, option(plugin, "grace"): 1}
    bot = start_bot(server, plugins=[plugin], channels=["#games", "#other"], settings=settings)
    alice, bob = arrive(server, "alice", "bob")
    duel = DUELS[plugin](alice, bob).start().play(4)
    kick_bot(op)
    for player in (alice, bob):
        await_bot(player, "over, with no result", 0, player.nick)
        player.join("#other")
    DUELS[plugin](alice, bob).start().play(2)
    tell(alice, f".{duel.prefix}top", "Nobody has a rating yet")
    assert bot.errors == []


@pytest.mark.parametrize("server", ["inspircd"], indirect=True)
@pytest.mark.parametrize(
    ("plugin", "mode", "remedy"),
    [("Leviathan", "g", "ACCEPT bot"), ("Undercut", "R", "MODE bob -gR")],
)
def test_a_player_who_refuses_private_messages_is_told_what_to_do(
    server, start_bot, plugin, mode, remedy
):
    bot = start_bot(server, plugins=[plugin])
    alice, bob = arrive(server, "alice", "bob")
    prefix = DUELS[plugin].prefix
    bob.raw(f"MODE bob +{mode}")
    tell(alice, f".{prefix}start", "opens table")
    advice = tell(bob, f".{prefix}join", "bob: the server refuses my private messages").text
    assert f"/{remedy}".lower() in advice.lower()
    assert not bob.heard(" PRIVMSG ", sender="bot", to="bob")
    bob.raw(remedy)
    ask(bob, f"{prefix}status", "Total: ", "bob")
    assert len(alice.heard("refuses")) == 1
    # Limnoria itself logs the server's refusal.
    assert [error for error in bot.errors if 'command="477"' not in error] == []
