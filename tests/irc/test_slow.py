"""Slow games, notices and series on a real server with services."""

import re
import sqlite3
from contextlib import closing

import pytest

from gameroom.rules import leviathan

from .games import (
    BACK,
    HAND,
    NO_FLOOD_GUARD,
    LeviathanDuel,
    UndercutDuel,
    arrive,
    ask,
    await_bot,
    hand_in,
    mark,
    settle,
    tell,
)

DAY = 86400
# A first pick gets no answer for a while, but the same one again does.
PICK_TWICE = "3\r\nPRIVMSG bot :3"


@pytest.fixture
def services(start_server):
    return start_server("services", host_per_nick=True)


@pytest.fixture
def bot(services, start_bot):
    bot = start_bot(services, settings=NO_FLOOD_GUARD)
    yield bot
    assert bot.errors == []


def registered(server, *nicks):
    people = arrive(server, *nicks)
    for person in people:
        person.register()
    return people


def come_back(server, account, nick):
    """From another host, logged in before joining."""
    client = server.client(nick, None)
    client.identify(account)
    return client.join()


def restart_on_day(bot, day, **names):
    """Have the bot find that it has been running for so long, and perhaps give it new names."""
    bot.stop()
    for path in (bot.data / "gameroom").glob("*.sqlite3"):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("REPLACE INTO heartbeats VALUES ('test', ?)", (day * DAY,))
    bot.configure({f"supybot.{name}": value for name, value in names.items()})
    bot.start()


def test_days_pass_everybody_comes_and_goes_and_a_stranger_takes_the_nick(services, bot):
    watcher = services.client("watcher")
    duel = LeviathanDuel(*registered(services, "alice", "bob")).start("slow")
    accounts = duel.names
    for player in duel.players:
        player.quit()
    strangers = arrive(services, *accounts)
    for visit in range(3):
        restart_on_day(bot, 1.5 * (visit + 1), ident=f"bot{visit}")
        at = duel.state.awaited[0]
        player = duel.players[at] = come_back(services, accounts[at], f"guest{visit}")
        prompt = await_bot(player, HAND, 0, player.nick)
        assert hand_in(prompt) == duel.hand(player)
        assert re.search("3[56] hours left: lvplay", prompt.text)
        character = duel.hand(player)[0]
        for command in ("lvhand", f"lvplay {character}", f"lvleave {accounts[1 - at]}"):
            ask(strangers[at], command, "Error: ", accounts[at])
        duel.state, _ = duel.state.play(leviathan.parse_move(character), None)
        assert len(player.heard("Slow game with")) == 1
        player.whisper(character)
        settle(player)
        player.quit()

    late = duel.state.awaited[0]
    # The clock waits for the reminder, so the last day has to pass by itself.
    restart_on_day(bot, 7)
    settle(watcher)
    restart_on_day(bot, 8.1, nick="robot")
    watcher.wait_for("ran out of time.* wins", sender="robot", to="#games")
    winner = come_back(services, accounts[1 - late], "winner")
    winner.wait_for("ran out of time.* wins", sender="robot", to="winner")
    # The invitation, the first line and the last.
    assert len(watcher.heard(r"^:(ro)?bot!\S+ PRIVMSG", to="#games")) == 3
    assert not [line for each in strangers for line in each.heard(f"{HAND}|Slow game")]


def test_kills_lose_no_move_and_hand_out_no_days(services, bot):
    alice, bob = registered(services, "alice", "bob")
    UndercutDuel(alice, bob).start("slow", "10")
    restart_on_day(bot, 1.5)
    bot.restart(kill=True)
    ask(alice, PICK_TWICE, "Your pick is changed")
    bot.restart(kill=True)
    ask(bob, "ucstatus", r"Waiting for bob\. 3[56] hours left")

    # Whether or not the bot has read this pick when it dies, it counts once.
    bob.whisper("4")
    bot.restart(kill=True)
    if "Waiting for bob." in ask(bob, "ucstatus", "Waiting for", "bob").text:
        ask(bob, "4", "alice: 3")
    ask(bob, "ucstatus", r"alice\(7\), bob\(0\).* (3 days|71 hours) left", "bob")

    alice.whisper("3")
    ask(bob, "4", "alice wins")
    bot.restart(kill=True)
    ask(alice, "ucstats", "1 won, 0 lost")
    ask(alice, "ucplay bob 3", "Error: Your game has ended")


def test_somebody_who_is_away_is_not_called(services, bot):
    alice, bob, carol = arrive(services, "alice", "bob", "carol")
    for person in (bob, carol):
        tell(person, ".ucnotify on", "notices are on")
    bot.restart(kill=True)
    carol.raw("AWAY :asleep")
    carol.sync()
    line = tell(alice, ".ucstart", "is looking for a game", timeout=30)
    assert line.text.startswith("bob: ")


def test_a_series_outlasts_kills_within_and_between_its_games(services, bot):
    alice, bob = arrive(services, "alice", "bob")
    UndercutDuel(alice, bob).start("5", "bo3")
    alice.whisper("3")
    ask(bob, "4", "Games won: alice 1, bob 0", "#games")
    since = mark(alice)
    bot.restart(kill=True)
    alice.wait_for(r"bob against alice\. Game 2\.", to="#games", since=since)
    ask(alice, PICK_TWICE, "Your pick is changed")
    since = mark(alice)
    bot.restart(kill=True)
    alice.wait_for(rf"{BACK}.*Games won: bob 0, alice 1\.", since=since)
    ask(bob, "4", "alice wins the series", "#games")
    ask(alice, "ucstats", "2 won, 0 lost")
    assert len(alice.heard(re.escape("Game 2."), to="#games")) == 1
