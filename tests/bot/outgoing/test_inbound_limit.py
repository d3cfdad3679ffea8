"""Solanum drops the private lines of a burst on their way to the bot, and tells only the sender."""

from random import Random

import pytest

from gameroom.bot import uptime
from tests.irc.limits import FloodCount
from tests.stage.play import begin, play_round, to

AGAIN = "If you had moved, send it again"


class Solanum:
    def __init__(self, stage):
        self.stage, self.count = stage, FloodCount()
        self.net = stage.network(
            "libera", accounts=True, version="solanum-1.0-dev", offers="TARGMAX=PRIVMSG:4"
        )
        self.stranger = self.net.user("stranger", channel=None)

    def whisper(self, user, text):
        is_heard = self.count.admits(uptime.seconds())
        if is_heard:
            user.whisper(text)
        return is_heard

    def flood(self):
        while self.count.admits(uptime.seconds()):
            self.net.feed(f":stranger!{self.stranger.mask} NOTICE bot :noise")

    def table(self, number="", words="1000"):
        players = [self.net.user(nick, account=nick) for nick in (f"ann{number}", f"ben{number}")]
        begin(*players, words)
        return players

    @property
    def endings(self):
        return [line for line in to("#games", self.net.everything) if "game is over" in line]


@pytest.fixture
def solanum(stage):
    return Solanum(stage)


@pytest.mark.parametrize("commentary", ["full", "brief"])
@pytest.mark.parametrize("thought", [(0, 0), (2, 6)])
def test_no_more_picks_are_asked_for_than_can_be_heard(stage, solanum, commentary, thought):
    stage.set("plugins.Undercut.commentary", commentary)
    players = [player for number in range(5) for player in solanum.table(number)]
    rng, picks, due, heard = Random(0), dict.fromkeys(players, 0), {}, []
    for _ in range(2 * 120):
        lines = solanum.net.everything
        for player in players:
            # Both pick 1, so the score counts the rounds.
            cue = f"{player.nick}({picks[player]})" if picks[player] else "You are playing"
            seen = (line for line in reversed(lines) if line.to in ("#games", player.nick))
            if player not in due and any(cue in line for line in seen):
                due[player] = uptime.seconds() + rng.uniform(*thought)
            if due.get(player, float("inf")) <= uptime.seconds():
                del due[player]
                picks[player] += 1
                heard.append(solanum.whisper(player, "1"))
        stage.wait(0.5)
    assert all(heard)
    # The server takes one a second.
    assert len(heard) >= 90
    assert min(picks.values()) >= 6


@pytest.mark.parametrize("sent_at", [20, 140, 169, 179])
def test_a_pick_that_was_dropped_is_asked_for_again(stage, solanum, sent_at):
    ann, ben = solanum.table()
    solanum.whisper(ben, "4")
    stage.wait(sent_at)
    solanum.flood()
    assert not solanum.whisper(ann, "3")
    while not any(AGAIN in line for line in ann.query):
        stage.wait(1)
        assert not solanum.endings
    stage.wait(29)
    assert solanum.whisper(ann, "3")
    assert "Total: ann(7)" in to("#games", solanum.net.everything)[-1]
    assert not any(AGAIN in line for line in ben.query)


@pytest.mark.parametrize("game", ["uc", "lv"])
@pytest.mark.parametrize("pause", [2, 25, 40])
def test_a_flood_that_never_ends_costs_nobody_the_game(stage, solanum, game, pause):
    players = [solanum.net.user(nick, account=nick) for nick in ("ann", "ben")]
    begin(*players, game=game)
    if game == "uc":
        solanum.whisper(players[1], "4")
    start = uptime.seconds()
    while not solanum.endings and uptime.seconds() < start + 3600:
        solanum.flood()
        stage.wait(pause)
    assert "no result" in solanum.endings[0]
    assert uptime.seconds() - start >= 1200


def test_a_loser_gets_out_of_nothing_by_a_flood_that_ends(stage, solanum):
    ann, ben = solanum.table()
    play_round(ben, ann)
    solanum.whisper(ben, "4")
    stage.wait(170)
    for _ in range(8):
        solanum.flood()
        stage.wait(40)
    assert not solanum.endings
    stage.wait(10)
    assert "ben wins! Ratings" in solanum.endings[0]


def test_a_question_asked_during_a_flood_does_not_start_the_clock(stage, solanum):
    ann, ben = solanum.table()
    solanum.whisper(ben, "4")
    stage.wait(170)
    while not any(AGAIN in line for line in ann.query):
        solanum.flood()
        stage.wait(1)
    assert not solanum.whisper(ann, "3")
    asked = len(ann.query)
    stage.wait(35)
    assert not solanum.endings
    assert "30 seconds left" in ann.query[asked]


def test_an_idle_game_against_the_computer_is_not_asked_again(stage, solanum):
    ann = solanum.net.user("ann")
    ann.say(".ucstart cpu")
    stage.wait(600)
    heard = len(ann.query)
    solanum.flood()
    stage.wait(60)
    assert ann.query[heard:] == []


def test_voiced_players_are_neither_held_nor_asked_again(stage, solanum):
    ann, ben = solanum.table()
    solanum.net.mode("+vv ann ben")
    solanum.flood()
    assert all(play_round(ann, ben) for _ in range(20))
    stage.wait(60)
    assert not any(AGAIN in line for line in solanum.net.everything)


def test_a_result_that_is_held_outlives_the_last_plugin(stage, solanum):
    ann, ben = solanum.table()
    solanum.flood()
    assert play_round(ann, ben) == []
    stage.unload("Leviathan")
    stage.unload("Undercut")
    assert "Total: ann(7)" in to("#games", solanum.net.everything)[-1]


def test_a_server_that_drops_nothing_holds_nothing(net, alice, bob):
    begin(alice, bob, "1000")
    assert all(play_round(alice, bob) for _ in range(20))


@pytest.mark.parametrize("seconds_left", [5, 7200])
def test_a_slow_game_is_not_lost_on_a_dropped_move(stage, solanum, seconds_left):
    ann, ben = solanum.table(words="slow")
    solanum.whisper(ben, "4")
    stage.wait(stage.tables()[0].options.move_timeout - seconds_left)
    solanum.flood()
    stage.wait(seconds_left + 600)
    assert AGAIN in ann.query[-1]
    assert not solanum.endings
    stage.wait(3600)
    assert "ben wins" in solanum.endings[0]


def test_a_slow_game_asks_again_after_a_flood_and_a_restart(stage, solanum):
    ann, ben = solanum.table(words="slow")
    solanum.whisper(ben, "4")
    stage.wait(stage.tables()[0].options.move_timeout - 7200)
    solanum.flood()
    stage.reload("Undercut")
    stage.wait(30)
    assert "2 hours left" in ann.query[-1]


def test_a_seat_is_not_taken_over_while_its_holder_cannot_be_heard(stage, solanum):
    ann, _ = solanum.table()
    solanum.whisper(solanum.net.user("ann_", ann.mask), "3")
    solanum.flood()
    stage.wait(25)
    assert "ann" in stage.tables()[0].names


def test_nobody_is_asked_while_the_server_may_be_dropping_lines(stage):
    stage.network("libera", version="solanum-1.0")
    inbound = stage.room(network="libera").outbox.inbound
    while not inbound.heard("flooder"):
        pass
    # The count alone would allow it by now.
    stage.jump(10)
    assert not inbound.can_ask(["ann"])
    stage.jump(10)
    assert inbound.can_ask(["ann"])
