"""What every game does as a plugin. Results are read in the channel, whoever else is told."""

import re
from random import Random

import pytest

from gameroom.bot.commands.catalogue import FOR_EVERY_GAME
from gameroom.games import GAMES
from tests.stage import CHANNEL
from tests.stage.play import error, to


class Match:
    """Alice and bob's game, played through IRC alone."""

    def __init__(self, stage, name, moves, players):
        self._stage, self._name, self._moves = stage, name, moves
        self._players = {player.nick: player for player in players}
        self._rng = Random(0)

    @property
    def table(self):
        return self._stage.tables(self._name)[-1]

    @property
    def saved(self):
        return self._stage.plugin(self._name).game.save(self.table.position)

    @property
    def seat(self):
        """The one that is to move."""
        return self.table.position.awaited[0]

    def player(self, seat):
        return self._players[self.table.seats[seat].nick]

    def legal_move(self):
        return self._rng.choice(self._moves(self.table.position.view(self.seat)))

    def move(self):
        before = self.saved
        said = self.player(self.seat).whisper(self.legal_move())
        assert self.saved != before, said
        return said

    def get_going(self):
        """Far enough for a loss to count, and with one player awaited."""
        game = self._stage.plugin(self._name).game
        while not game.counts(self.table.position) or len(self.table.position.awaited) > 1:
            self.move()

    def finish(self):
        said = []
        while self.table.is_playing:
            said += self.move()
        return public(said)


def public(lines):
    return " ".join(to(CHANNEL, lines))


@pytest.fixture
def ask(game):
    return lambda user, words: user.say(f".{game.command_prefix}{words}")


@pytest.fixture
def match(stage, name, moves, ask, alice, bob):
    assert "alice opens table 1" in public(ask(alice, "start"))
    assert re.search("alice against bob|bob against alice", public(ask(bob, "join")))
    return Match(stage, name, moves, (alice, bob))


def test_a_game_is_played_to_its_end_and_filed(match, ask, alice):
    said = match.finish()
    table = match.table
    (first, second), scores, winner = table.names, table.position.scores, table.outcome.winner
    assert f"Total: {first}({scores[0]}), {second}({scores[1]})." in said
    assert ("a tie" if winner is None else f"{table.names[winner]} wins") in said
    replay = public(ask(alice, "replay"))
    assert "alice" in replay and "bob" in replay and "Error" not in replay


def test_nobody_moves_twice_or_out_of_turn(game, match):
    match.get_going()
    awaited, before, view = match.seat, match.saved, match.table.position.view(None)
    said = match.player(1 - awaited).whisper(match.legal_move())
    assert match.table.position.awaited == (awaited,)
    assert match.table.position.view(None) == view
    if not game.moves_at_once:
        assert "not your turn" in error(said)
        assert match.saved == before


def test_a_bystander_cannot_move(game, match, carol):
    before = match.saved
    said = carol.whisper(f"{game.command_prefix}play {match.legal_move()}")
    assert "not at a table" in error(said)
    assert match.saved == before


def test_a_wrong_move_is_refused_in_private(match):
    before, player = match.saved, match.player(match.seat)
    said = player.whisper("99")
    assert error(said).to == player.nick
    assert match.saved == before


def test_a_move_in_the_channel_is_played_unless_it_is_secret(game, match, ask):
    for _ in range(4):
        before, text = match.saved, match.legal_move()
        ask(match.player(match.seat), f"play {text}")
        assert (match.saved == before) == game.is_secret(text)


def test_no_line_tells_a_secret_to_anybody_else(net, match, secrets, ask, carol):
    while match.table.is_playing:
        for seat in (0, 1):
            ask(carol, "status")
            heard = " ".join(line for line in net.said if line.to != match.player(seat).nick)
            kept = secrets(match.table.position.view(seat))
            assert [secret for secret in kept if str(secret) in heard] == []
        match.move()


def test_a_game_and_the_options_outlive_a_reload(name, match, ask, owner):
    match.get_going()
    ask(owner, "setoption grace 77")
    before = match.saved, match.table.names
    assert any("succeeded" in line for line in owner.whisper(f"reload {name}"))
    assert (match.saved, match.table.names) == before
    assert "grace=77" in public(ask(owner, "showoptions"))
    assert "The game is over." in match.finish()


def test_silence_loses_after_a_warning(stage, match):
    match.get_going()
    late, other = match.player(match.seat).nick, match.player(1 - match.seat).nick
    assert f"{late}: 30 seconds left" in public(stage.wait(179))
    assert match.table.is_playing
    said = public(stage.wait(2))
    assert f"{late} ran out of time" in said and f"{other} wins" in said


def test_resigning_loses_and_shows_in_the_stats(match, ask, alice, bob):
    match.get_going()
    said = public(ask(alice, "leave"))
    assert "alice resigns" in said and "bob wins" in said
    assert "0 won, 1 lost" in public(ask(alice, "stats"))
    assert "1 won, 0 lost" in public(ask(alice, "stats bob"))


def test_a_rematch_swaps_the_seats_if_they_matter(game, match, ask, alice, bob):
    names = match.table.names
    ask(alice, "leave")
    assert "wants a rematch" in public(ask(alice, "rematch"))
    ask(bob, "rematch")
    assert match.table.names == (names[::-1] if game.seats_by_lot else names)
    match.move()


def test_an_op_sets_the_options(stage, name, ask, alice, owner):
    assert "needs +o" in error(ask(alice, "setoption join_timeout 10"))
    ask(owner, "setoption join_timeout 10")
    ask(alice, "start")
    assert "Nobody has joined" in public(stage.wait(11))
    ask(owner, "setoption allow_game off")
    assert f"{name} is off" in error(ask(alice, "start"))


def test_every_command_has_the_games_prefix_and_its_help(net, name, game, alice):
    prefix, commands = game.command_prefix, net.irc.getCallback(name).listCommands()
    assert GAMES.get(name, prefix) == prefix
    assert {prefix + command for command in FOR_EVERY_GAME} <= set(commands)
    for command in commands:
        assert command.startswith(prefix) or command == game.name
        assert " -- " in alice.whisper(f"help {command}")[0]


def test_the_computer_is_there_only_for_a_game_with_levels(stage, net, name, game, ask, alice):
    has_computer, commands = bool(game.levels), net.irc.getCallback(name).listCommands()
    assert (f"{game.command_prefix}hint" in commands) == has_computer
    assert ("cpu_level" in public(ask(alice, "showoptions"))) == has_computer
    ask(alice, f"start cpu {game.levels[0] if has_computer else ''}")
    assert any(table.computer for table in stage.tables(name)) == has_computer


COMPUTER = r"cpu|computer|hint|level"
PAGES = r"web|https?:|\bpages?\b"


def mentions(plugin, lines):
    """The lines that speak of something that this game lacks."""
    lacking = [COMPUTER] * (not plugin.game.levels) + [PAGES] * (not plugin.pages)
    return [line for line in lines if any(re.search(words, line) for words in lacking)]


def test_play_mentions_nothing_that_the_game_lacks(stage, net, name, match, ask, alice):
    stage.set("servers.http.publicUrl", "https://bot.example/")
    match.finish()
    for words in ("rules", "status", "stats", "top", "replay", "showoptions", "start nobody"):
        assert ask(alice, words)
    assert mentions(net.irc.getCallback(name), net.said) == []


def test_help_and_errors_mention_nothing_that_it_lacks(net, name, game, ask, alice, bob, carol):
    plugin = net.irc.getCallback(name)
    for command in plugin.listCommands():
        alice.whisper(f"help {command}")
    ask(alice, "start alice")
    ask(alice, "start bob carol")
    alice.whisper(f"{game.command_prefix}start")
    alice.whisper(f"config list plugins.{name}")
    assert mentions(plugin, net.said) == []
