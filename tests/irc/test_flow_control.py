"""The bot keeps to the limits of its server, the wishes of its channels and its owner's options."""

import resource
from http.client import HTTPConnection

import pytest

from gameroom.cli.play.process import LOOPBACK

from .botprocess import CHECKOUT
from .client import BOT
from .games import (
    NO_FLOOD_GUARD,
    LeviathanDuel,
    UndercutDuel,
    arrive,
    ask,
    await_bot,
    mark,
    option,
    settle,
    tell,
)

on_ngircd = pytest.mark.parametrize("server", ["ngircd"], indirect=True)
on_inspircd = pytest.mark.parametrize("server", ["inspircd"], indirect=True)

HISTORY_PLUGIN = '''
from supybot import callbacks, conf

conf.registerPlugin("History")


class History(callbacks.Plugin):
    def dump(self, irc, msg, args):
        """takes no arguments"""
        with open("history.txt", "w") as file:
            file.writelines(f"{each.args} {each.tags}\\n" for each in irc.state.history)
        irc.replySuccess()


Class = History
'''


@on_ngircd
def test_play_goes_before_help(server, start_bot):
    settings = {**NO_FLOOD_GUARD, "supybot.protocols.irc.throttleTime": 0.2}
    bot = start_bot(server, settings=settings)
    alice, bob, *readers = arrive(server, "alice", "bob", "carol", "dave")
    duel = UndercutDuel(alice, bob).start()
    for reader in readers:
        for topic in ("", "kit", "challenge", "run", "trap", "motion", "pattern", "rest"):
            reader.say(f".lvrules {topic}")
        reader.sync()
    since = mark(alice)
    reveal = duel.round()
    assert alice.heard(sender=BOT, to="#games", since=since).index(reveal) <= 4
    assert bot.errors == []


@on_ngircd
def test_no_answer_is_cut_by_more(server, start_bot):
    start_bot(server, settings={"supybot.reply.mores.length": 100})
    alice = server.client("alice")
    tell(alice, ".lvshowoptions", "moves_per_minute=")
    tell(alice, ".lvrules", "<topic>")
    assert not alice.heard("more message")


@on_ngircd
@pytest.mark.parametrize("command", ["disable #games Undercut", "lobotomy add #games"])
def test_a_silenced_channel_hears_nothing_and_its_game_ends_in_private(server, start_bot, command):
    bot = start_bot(server, plugins=["Undercut"])
    alice, bob, owner = arrive(server, "alice", "bob", "owner")
    UndercutDuel(alice, bob).start("10")
    ask(owner, f"channel {command}", "succeeded")
    since = mark(owner)
    for total in (r"alice\(5\), bob\(1\)", r"alice\(10\), bob\(2\)\..*alice wins"):
        alice.whisper("5")
        bob.whisper("1")
        for player in (alice, bob):
            await_bot(player, f"Total: {total}", 0, player.nick)
    for player in (alice, bob):
        ask(player, "ucrematch", "Error:", player.nick)
    settle(owner)
    assert owner.heard(sender=BOT, to="#games", since=since) == bot.errors == []


@on_ngircd
@pytest.mark.parametrize("mode", "qa")
def test_a_founder_and_an_admin_count_as_ops(server, start_bot, mode):
    start_bot(server, plugins=["Undercut"])
    oper, alice = arrive(server, "oper", "alice")
    oper.oper()
    oper.mode(f"+{mode} alice")
    assert "40-->7" in tell(alice, ".ucsetoption goal 7", "-->|Error:").text
    oper.mode(f"-{mode} alice")
    tell(alice, ".ucsetoption goal 8", "Error:")


@on_inspircd
def test_a_command_for_the_ops_alone_starts_nothing_in_the_channel(server, start_bot):
    bot = start_bot(server, plugins=["Undercut"])
    alice, bob = arrive(server, "alice", "bob")
    alice.say(".ucstart", "@#games")
    settle(alice)
    assert not bob.heard(" PRIVMSG ", sender=BOT)
    tell(bob, ".ucstatus", "no table")
    assert bot.errors == []


@on_ngircd
@pytest.mark.parametrize(
    ("name", "value", "command", "answer"),
    [
        ("withNotice", True, ".ucshowoptions", "NOTICE #games :.*allow_game="),
        ("inPrivate", True, ".ucshowoptions", "(NOTICE|PRIVMSG) alice :allow_game="),
        ("error.inPrivate", True, ".ucleave", "(NOTICE|PRIVMSG) alice :Error:"),
        ("withNickPrefix", False, ".ucleave", "PRIVMSG #games :Error:"),
    ],
)
def test_answers_follow_the_reply_options(server, start_bot, name, value, command, answer):
    start_bot(server, plugins=["Undercut"], settings={f"supybot.reply.{name}": value})
    alice = server.client("alice")
    alice.say(command)
    assert alice.wait_for("allow_game=|Error:", sender=BOT).matches(answer)


@on_ngircd
def test_public_games_are_hidden_only_while_their_channel_is_secret(server, start_bot):
    op = server.client("owner")
    settings = {**NO_FLOOD_GUARD, option("Undercut", "web"): True}
    bot = start_bot(server, plugins=["Undercut"], settings=settings)
    players = arrive(server, "alice", "bob")

    def shown():
        settle(op)
        return [game for game in (1, 2) if status_of(bot, f"/undercut/games/{game}") == 200]

    UndercutDuel(*players).start("10").finish()
    assert shown() == [1]
    op.mode("+s")
    UndercutDuel(*players).start("10").finish()
    assert shown() == []
    op.mode("-s")
    assert shown() == [1]
    for change, games in (("+s", []), ("-s", [1])):
        ask(op, "unload Undercut", "succeeded")
        op.mode(change)
        ask(op, "load Undercut", "succeeded")
        assert shown() == games
    assert bot.errors == []


def status_of(bot, path):
    connection = HTTPConnection(LOOPBACK, bot.http_port, timeout=15)
    try:
        connection.request("GET", path)
        return connection.getresponse().status
    finally:
        connection.close()


@on_inspircd
def test_a_hand_sent_to_an_away_player_is_not_in_limnorias_history(server, start_bot, tmp_path):
    (tmp_path / "History").mkdir()
    (tmp_path / "History" / "__init__.py").write_text(HISTORY_PLUGIN)
    plugins = ["Leviathan", "History"]
    bot = start_bot(server, plugins=plugins, plugin_directories=(CHECKOUT, tmp_path))
    alice, bob = arrive(server, "alice", "bob")
    alice.raw("AWAY :at lunch")
    LeviathanDuel(alice, bob).start().play(2)
    settle(bob)
    ask(bob, "dump", "succeeded")
    history = (bot.directory / "history.txt").read_text()
    assert "at lunch" in history
    assert "Your hand:" not in history


@on_ngircd
def test_nicks_that_only_rfc1459_confuses_are_two_people(server, start_bot):
    bot = start_bot(server, plugins=["Undercut"])
    alice = server.client("alice")
    square, curly = server.client("t[m]", ident="square"), server.client("t{m}", ident="curly")
    assert "t{m}: alice challenges you" in tell(alice, ".ucstart t{m}", "").text
    tell(square, ".ucjoin alice", "Error:")
    UndercutDuel(alice, curly).join().round()
    assert bot.errors == []


@on_ngircd
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_an_option_that_cannot_be_saved_is_not_reported_as_set(server, start_bot):
    bot = start_bot(server, plugins=["Undercut"])
    owner = server.client("owner")
    tell(owner, ".ucsetoption goal 7", "40-->7")
    # As on a full disk, a write fails in the middle of the file.
    room = bot.config_file.stat().st_size // 2
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, room))
    assert "Error:" in tell(owner, ".ucsetoption goal 8", "").text
    bot.restart(kill=True)
    tell(owner, ".ucshowoptions", "undercut_goal=7,")
