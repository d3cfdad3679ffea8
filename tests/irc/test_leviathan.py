"""Whole games of Leviathan over a real server, by players who know only what they are told."""

import re
from random import Random

import pytest

from gameroom.rules.leviathan import VARIANTS

from .games import UndercutDuel, await_bot, hand_in, mark, tell

TURN = r"(\w+) to (?:lead|answer)\.$"
END = r"The game is over\."


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_is_played_to_its_end_beside_undercut(server, start_bot, variant):
    no_limit = {f"supybot.plugins.{game}.moves_per_minute": 0 for game in ("Undercut", "Leviathan")}
    bot, rng = start_bot(server, settings=no_limit), Random(variant)
    players = {nick: server.client(nick) for nick in ("alice", "bob")}
    alice, bob = players.values()
    undercut = UndercutDuel(alice, bob).start("1000")
    tell(alice, f".lvstart {variant}", "opens table")
    marks = {nick: mark(player) for nick, player in players.items()}
    line = tell(bob, ".lvjoin", "Leviathan.* against ")
    names = re.search(r": (\w+) against (\w+)\.", line.text).groups()
    for nick, player in players.items():
        await_bot(player, "Your hand:", marks[nick], nick)

    extras = {nick: [" opposite", " hide", " trap side"] for nick in players}
    while not re.search(END, line.searchable):
        nick = re.search(TURN, line.searchable)[1]
        prompt = await_bot(players[nick], "Your hand:", marks[nick], nick)
        undercut.round()
        move = rng.choice(hand_in(prompt)) + (extras[nick].pop() if extras[nick] else "")
        marks = {nick: mark(player) for nick, player in players.items()}
        players[nick].whisper(move)
        line = await_bot(alice, f"{TURN}|{END}", marks["alice"], "#games")

    heard = " ".join(each.text for each in alice.heard(sender="bot", to="#games"))
    points = dict.fromkeys(names, 0)
    for nick, start in re.findall(r"(\w+) gets a head start of (\d+)", heard):
        points[nick] += int(start)
    for sentence in heard.split(". "):
        for gain in re.findall(r" \+(\d+) ", sentence):
            points[sentence.split()[0]] += int(gain)
    assert "Total: {}({}), {}({}). The game is over.".format(*sum(points.items(), ())) in heard
    assert "Your hand" not in heard
    assert alice.heard("Error:") == bob.heard("Error:") == bot.errors == []
    assert undercut.total in tell(alice, ".ucstatus", "Total").text
