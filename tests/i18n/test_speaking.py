"""The bot in another language."""

import re
from importlib import import_module
from random import Random

import pytest
from supybot import conf

from gameroom.games import GAMES
from gameroom.rules import leviathan, undercut
from gameroom.text import clauses, size, unformatted
from tests.stage import CHANNEL
from tests.stage.network import BOT_PREFIX
from tests.stage.play import only, to

from . import catalogues, pseudo

NOT_SEATED = "You are not at a table."
# What players type is the same in every language, and so are names and the total.
KEPT = {
    *" ".join((*leviathan.EXTRAS, *leviathan.VARIANTS, *undercut.VARIANTS)).split(),
    *(trigger for triggers in leviathan.TRIGGERS.values() for trigger in triggers),
    *("open", "mon", "cpu", "easy", "normal", "hard", "perfect", "Total", "Flaunt1"),
    *("alice", "bob", "bot", *GAMES),
}


def words(lines):
    """Those outside a command with its arguments, a channel's name and a character."""
    typed = r"(?:\b(?:uc|lv)[a-z]+|/msg)(?: [\w<>]+)*|#\w+|[AEPRS]\d+[XY]"
    return set(re.findall(r"[A-Za-z]{2}[\w-]*", re.sub(typed, "", unformatted("\n".join(lines)))))


def play(stage, game, variant, players):
    """A whole game of random moves. Yields (the scores before, the table, what was said)."""
    moves, rng = import_module(f"tests.conformance.games.{game.lower()}").moves, Random(0)
    players["alice"].say(f".{GAMES[game]}start {variant}")
    players["bob"].say(f".{GAMES[game]}join")
    table = stage.tables(game)[-1]
    while table.is_playing:
        seat, before = table.position.awaited[0], table.position.scores
        said = players[table.names[seat]].whisper(rng.choice(moves(table.position.view(seat))))
        table = stage.tables(game)[-1]
        yield before, table, said


GAMES_PLAYED = [("Undercut", "flaunt1"), ("Leviathan", "even"), ("Leviathan", "uneven knockout")]


@pytest.mark.parametrize("language", ["pseudo", *catalogues.LANGUAGES])
@pytest.mark.parametrize(("game", "variant"), GAMES_PLAYED)
def test_a_game_fits_its_lines_and_keeps_its_total(
    stage, speak, alice, bob, language, game, variant
):
    speak(language)
    players, line_counts = {"alice": alice, "bob": bob}, []
    for before, table, said in play(stage, game, variant, players):
        (first, second), scores = table.names, table.position.scores
        if scores != before:
            total = f"Total: {first}({scores[0]}), {second}({scores[1]})."
            assert total in " ".join(to(CHANNEL, said))
        line_counts.append(len(to(CHANNEL, said)))
        if game == "Leviathan" and table.is_playing:
            seat = table.position.awaited[0]
            hand = only(players[table.names[seat]].whisper("lvhand"))
            assert all(str(character) in hand for character in table.position.view(seat).hand)
    assert any(scores)
    # The last move has the result too, and now and then a move does too much for one line.
    assert sum(count > 1 for count in line_counts[:-1]) <= len(line_counts) // 10
    for line in stage.net.everything:
        assert size(f":{BOT_PREFIX} {line.command} {line.to} :{line}\r\n") <= 512
        assert "The game is over" not in line


@pytest.mark.parametrize(("game", "variant"), GAMES_PLAYED)
def test_no_word_of_a_game_skips_the_catalogue(stage, speak, alice, bob, game, variant):
    speak("pseudo")
    prefix = GAMES[game]
    for _ in play(stage, game, variant, {"alice": alice, "bob": bob}):
        alice.whisper(f"{prefix}status")
    for command in ("stats", "stats alice bob", "top", "replay", "help", "rematch", "leave"):
        assert alice.say(f".{prefix}{command}")
    for text in (f"{prefix}hint", f"{prefix}play 99"):
        alice.say(f".{prefix}start cpu easy")
        assert alice.whisper(text)
    assert stage.wait(86500)
    assert words(stage.net.everything) - KEPT == set()


@pytest.mark.parametrize("game", GAMES)
def test_help_follows_the_language_at_once(stage, net, speak, game):
    def helps():
        plugin, group = net.irc.getCallback(game), conf.supybot.plugins.get(game)
        options = [node for name, node in group.getValues(fullNames=False) if name != "public"]
        return [
            plugin.getPluginHelp(),
            *(plugin.getCommandHelp([name]).split(" -- ")[1] for name in plugin.listCommands()),
            *(option.help() for option in options),
        ]

    english = helps()
    speak("pseudo")
    assert [text for text in helps() if not re.match("[^A-Za-z]*~", text)] == []
    stage.unload(game)
    stage.load(game, fresh_options=True)
    speak("en")
    assert helps() == english


def test_a_plugins_error_and_the_rules_error_within_it_are_translated(speak, alice, bob):
    speak("pseudo")
    assert words(alice.say(".lvstart even uneven")) == {"alice"}
    alice.say(".lvstart")
    bob.say(".lvjoin")
    refusals = alice.whisper("lvplay what") + bob.whisper("lvplay what")
    assert any("lvrules" in line for line in refusals)
    assert words(refusals) == set()


def test_a_usage_and_the_punctuation_of_a_list_are_translated(speak, alice):
    speak("fr")
    assert "ucsetoption #salon <option> <valeur>" in only(alice.whisper("ucsetoption goal 5"))
    assert "ucshowoptions #salon" in only(alice.whisper("ucshowoptions"))
    assert clauses(["un", "deux", "trois"]) == "un ; deux ; trois"


def test_a_kind_has_its_letter_where_its_name_begins_with_another(speak, locales, alice):
    locales["Leviathan"].write_text('msgid "Shark"\nmsgstr "Requin"\nmsgid "Ray"\nmsgstr "Raie"')
    speak("pseudo")
    ring = alice.whisper("lvrules run")[0]
    assert "Requin (S)" in ring and "Raie" in ring and "Raie (" not in ring


def test_reloadlocale_reads_the_files_again_and_english_fills_the_gaps(
    stage, speak, locales, alice, owner
):
    speak("pseudo")
    assert pseudo.translate(NOT_SEATED) in only(alice.say(".ucleave"))
    locales["gameroom"].write_text('msgid "Error: {why}"\nmsgstr "Erreur : {why}"')
    owner.whisper("reloadlocale")
    assert f"Erreur : {NOT_SEATED}" in only(alice.say(".ucleave"))

    locales["gameroom"].write_text('msgid "Error: {why}"\nmsgstr "Erreur')
    owner.whisper("reloadlocale")
    assert f"Error: {NOT_SEATED}" in only(alice.say(".ucleave"))
    assert any("gameroom.po" in line and "line 2" in line for line in stage.log)
