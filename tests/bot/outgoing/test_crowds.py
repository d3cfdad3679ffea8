"""Crowds play under servers' limits on private lines, answering only what reaches them."""

import re
from random import Random

import pytest
from supybot import ircdb

from gameroom.bot import uptime
from gameroom.text import unformatted
from tests.irc.partygoers import ASK_AGAIN, named_in
from tests.stage.play import begin, text, to

TICK = 0.5
with_accounts = pytest.mark.parametrize("accounts", [False, True], ids=["nicks", "accounts"])


class Crowd:
    """People who pick 2 to 6 seconds after each line that asks them to."""

    def __init__(self, stage, size, like, accounts=False):
        stage.set("plugins.Undercut.commentary", "auto")
        self.stage, self.net = stage, stage.network("other", accounts=accounts, like=like)
        self.users = [self.net.user(f"p{number}", account=f"p{number}") for number in range(size)]
        self.rounds = dict.fromkeys(self.users, -1)
        self._rng, self._due, self._read = Random(0), {}, 0

    @property
    def channel(self):
        lines = to("#games", self.net.everything)
        return unformatted(" ".join(line for line in lines if not line.is_refused))

    def play(self, seconds, asks, players=None):
        for _ in range(int(seconds / TICK)):
            lines, self._read = self.net.everything[self._read :], len(self.net.everything)
            for user in players or self.users:
                seen = (it for it in lines if it.to in ("#games", user.nick) and not it.is_refused)
                if [line for line in seen if asks(user, line)]:
                    self._due.setdefault(user, uptime.seconds() + self._rng.uniform(2, 6))
                if self._due.get(user, float("inf")) <= uptime.seconds():
                    del self._due[user]
                    user.whisper("1")
            self.stage.wait(TICK)

    def asks_at_table(self, user, line):
        """Both pick 1, so the score counts the rounds."""
        scores = re.findall(rf"Total: [^.]*\b{user.nick}\((\d+)\)", line)
        rounds = max(map(int, scores), default=0 if "You are playing" in line else -1)
        is_new, self.rounds[user] = rounds > self.rounds[user], max(rounds, self.rounds[user])
        is_question = re.search("send it again|Send me your pick|left to move", line)
        return is_new or (is_question and (line.to == user.nick or user.nick in named_in(line)))

    def asks_at_party(self, user, line):
        is_missed = ASK_AGAIN in line and user.nick not in named_in(line)
        return is_missed or (line.to == "#games" and re.search("Pick (now|again)", line))


@pytest.mark.parametrize(("like", "least"), [("solanum", 23), ("oftc", 25), ("unreal", 15)])
def test_five_tables_keep_their_pace_and_lose_no_pick(stage, like, least):
    crowd = Crowd(stage, 10, like)
    for host, guest in zip(crowd.users[::2], crowd.users[1::2]):
        begin(host, guest, "1000")
        stage.wait(4)
    crowd.play(120, crowd.asks_at_table)
    assert sum(crowd.rounds.values()) / 2 >= 2 * least
    assert sum(user.lines_dropped for user in crowd.users) == 0


@pytest.mark.parametrize("like", ["solanum", "oftc", "unreal"])
def test_everybody_in_a_tournament_of_thirty_gets_to_play(stage, like):
    crowd = Crowd(stage, 30, like, accounts=True)
    opener, *others = crowd.users
    opener.say(".uctournament open")
    for user in others:
        stage.wait(2)
        user.say(".uctournament join")
    stage.wait(5)
    opener.say(".uctournament begin")
    crowd.play(180, crowd.asks_at_table)
    assert min(crowd.rounds.values()) >= 3
    assert sum(user.lines_dropped for user in crowd.users) == 0


@pytest.mark.parametrize("size", [8, 16, 30])
@pytest.mark.parametrize("like", ["solanum", "oftc"])
def test_every_pick_of_a_party_counts(stage, like, size):
    crowd = Crowd(stage, size, like, accounts=size == 16)
    crowd.users[0].say(".ucparty 3")
    crowd.play(260, crowd.asks_at_party)
    results = re.findall(r"Round \d/3: (.*?) picked", crowd.channel)
    assert [len(result.split()) for result in results] == [size] * 3


def test_a_party_that_is_flooded_for_good_has_no_winner(stage):
    crowd = Crowd(stage, 3, "solanum")
    crowd.users[0].say(".ucparty 3")
    crowd.users[0].whisper("3")
    for _ in range(330):
        crowd.users[1].flood()
        stage.wait(1)
    assert "Round 1/3" not in crowd.channel
    assert "the party ends with no winner" in crowd.channel


def test_a_round_of_a_party_waits_for_its_throttled_line(stage):
    crowd = Crowd(stage, 3, "solanum")
    crowd.users[0].say(".ucparty 3")
    crowd.play(39, crowd.asks_at_party)
    crowd.users[0].flood("#games")
    stage.wait(2)
    assert "Round 1/3" not in crowd.channel
    stage.wait(15)
    assert "Round 1/3" in crowd.channel
    stage.wait(18)
    assert "Round 2/3" not in crowd.channel


def test_a_receipt_that_the_server_held_back_does_not_outlast_its_round(stage):
    crowd = Crowd(stage, 12, "unreal")
    crowd.users[0].say(".ucparty 3")
    crowd.play(41, crowd.asks_at_party)
    start = len(crowd.net.everything)
    crowd.play(120, crowd.asks_at_party)
    assert "for round 1" in text(crowd.net.everything[:start])
    assert "for round 1" not in text(crowd.net.everything[start:])


def restart(stage, net, path):
    """As far as the games and the ignore list can tell."""
    net.disconnect()
    stage.unload("Undercut")
    filename, ircdb.ignores.filename = ircdb.ignores.filename, str(path)
    ircdb.ignores.flush()
    ircdb.ignores.reload()
    ircdb.ignores.filename = filename
    stage.load("Undercut")
    net.connect()


def trip_flood_guard(stage, user, command):
    for _ in range(20):
        user.network.feed(f":{user.nick}!{user.mask} PRIVMSG #games :{command}")
    assert ircdb.checkIgnored(f"{user.nick}!{user.mask}")


@with_accounts
@pytest.mark.parametrize("guard", ["command", "command.invalid"])
def test_moves_count_after_the_flood_guard_and_a_restart(stage, tmp_path, accounts, guard):
    stage.set(f"abuse.flood.{guard}", True)
    crowd = Crowd(stage, 2, None, accounts)
    leader, other = crowd.users
    begin(leader, other)
    trip_flood_guard(stage, leader, ".lvrules" if guard == "command" else ".nonsense")
    restart(stage, crowd.net, tmp_path / "ignores.conf")
    assert leader.say(".ucrules") == []
    assert "Total: p0(7)" in text(leader.whisper("3") + other.whisper("4"))
    # So the guard is no way out of a game either.
    other.whisper("4")
    stage.wait(181)
    assert "p1 wins! Ratings" in crowd.channel


@with_accounts
@pytest.mark.parametrize("like", ["solanum", "oftc"])
@pytest.mark.parametrize("seed", range(3))
def test_whoever_answers_each_question_never_loses_on_time(stage, tmp_path, accounts, like, seed):
    stage.set("abuse.flood.command", True)
    stage.set("plugins.Undercut.move_timeout", 20)
    crowd, rng = Crowd(stage, 3, like, accounts), Random(seed)
    *players, flooder = crowd.users
    begin(*players, "1000")
    mishaps = [
        flooder.flood,
        flooder.flood,
        lambda: flooder.flood("#games"),
        lambda: trip_flood_guard(stage, rng.choice(players), ".lvhelp"),
        lambda: restart(stage, crowd.net, tmp_path / "ignores.conf"),
        lambda: crowd.net.refused.update({rng.choice(players).nick: "707"}),
    ]

    def asks(user, line):
        return "play goes on" in line or crowd.asks_at_table(user, line)

    for _ in range(25):
        rng.choice(mishaps)()
        crowd.play(rng.choice([1, 5, 14, 40]), asks, players)
    assert stage.tables()[0].is_playing
    assert min(crowd.rounds[player] for player in players) >= 5
