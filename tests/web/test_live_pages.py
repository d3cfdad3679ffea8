"""From a game on a real bot to its page."""

import json
import re

import pytest

from gameroom.rules import leviathan

from .pages import fetch, main_of, rows, text

CHANNEL = "#<b>&\"'"


@pytest.fixture
def bot(server, start_bot):
    return start_bot(server, channels=[CHANNEL])


@pytest.fixture
def owner(server, bot):
    owner = server.client("owner")
    for game in ("Undercut", "Leviathan"):
        command(owner, f"config supybot.plugins.{game}.web True")
        command(owner, f"config supybot.plugins.{game}.web_url {bot.web_url}")
    return owner


@pytest.fixture
def players(server, owner):
    return server.client("alice").join(CHANNEL), server.client("tux[m]").join(CHANNEL)


def command(owner, line):
    owner.whisper(line)
    owner.expect("The operation succeeded")


def sit_down(players, start, join):
    first, second = players
    since = first.skip()
    first.say(start)
    first.expect(join, sender="bot")
    second.say(f".{join}")
    first.wait_for(" PRIVMSG ", sender="bot", to=first.nick, since=since)


def play_undercut(players):
    """The last line of a game that alice wins 7 to 0."""
    sit_down(players, ".ucstart 5", "ucjoin")
    for player, pick in zip(players, "34"):
        player.whisper(pick)
    return players[0].expect("alice wins").searchable


def link_in(line):
    return re.search(r"http://\S+", line)[0]


def test_the_last_line_links_to_a_page_that_lasts_until_unloading(bot, owner, players):
    url = link_in(play_undercut(players))
    assert url == f"{bot.web_url}/undercut/games/1"
    page = main_of(fetch(url))
    assert text(page.find("h1")) == "alice wins"
    assert CHANNEL in text(page)
    board = rows(main_of(fetch(f"{bot.web_url}/undercut/")).find("section"))
    assert [row[1:3] for row in board] == [
        ["alice unverified", "1662?"],
        ["tux[m] unverified", "1338?"],
    ]

    command(owner, "unload Undercut")
    assert fetch(url).status == 404
    assert fetch(f"{bot.web_url}/leviathan/").status == 200
    command(owner, "unload Leviathan")
    with pytest.raises(ConnectionRefusedError):
        fetch(url)
    for line in ("load Undercut", "reload Undercut"):
        command(owner, line)
        assert fetch(url).status == 200
    assert bot.errors == []


def test_a_game_of_leviathan_appears_only_when_it_is_over(bot, players):
    empty = fetch(f"{bot.web_url}/leviathan/").body
    sit_down(players, ".lvstart", "lvjoin")
    hand = re.findall(r"[AEPRS]\d+[XY]", players[0].wait_for("Your hand:").searchable)
    assert fetch(f"{bot.web_url}/leviathan/").body == empty
    assert fetch(f"{bot.web_url}/leviathan/games/1.json").status == 404

    players[0].say(".lvleave")
    url = link_in(players[0].expect("http://").searchable)
    assert text(main_of(fetch(url)).find("h1")) == "tux[m] wins: alice resigned"
    record = json.loads(fetch(f"{url}.json").body)
    view = leviathan.from_record(record).view(record["players"].index("alice"))
    assert set(map(str, view.hand)) <= set(hand)


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
def test_a_channel_that_turns_secret_leaves_the_web(bot, owner, players):
    url = link_in(play_undercut(players))
    assert fetch(url).status == 200
    owner.whisper(f"ircquote MODE {CHANNEL} +s")
    players[0].expect(r" MODE \S+ :?\+s")
    assert "http" not in play_undercut(players)
    assert fetch(url).status == 404
    assert "alice" not in text(main_of(fetch(f"{bot.web_url}/undercut/")))
