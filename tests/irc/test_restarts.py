"""Games outlast whatever happens to the plugin, the connection, the server and the process."""

import re
from random import Random

import pytest

from gameroom.rules import undercut
from tests.bench import killing
from tests.bench.rig import NO_LIMITS

from .games import (
    BACK,
    DUELS,
    HAND,
    NO_FLOOD_GUARD,
    arrive,
    ask,
    hand_in,
    mark,
    settle,
    tell,
    total,
)


def reload(server, bot, owner):
    for plugin in DUELS:
        ask(owner, f"reload {plugin}", "succeeded")


def unload_and_load(server, bot, owner):
    for command in ("unload", "load"):
        for plugin in DUELS:
            ask(owner, f"{command} {plugin}", "succeeded")


def reconnect(server, bot, owner):
    owner.whisper("reconnect")


def restart(server, bot, owner):
    bot.restart()


def kill(server, bot, owner):
    bot.restart(kill=True)


class AgainstComputer:
    """carol, in the middle of both games against levels that are not the default."""

    def __init__(self, carol):
        tell(carol, ".ucstart cpu easy", r"against cpu \(easy\)")
        self.view = undercut.new_game().public
        self.undercut_round(carol)
        self.hand = hand_in(self.until_own_turn(carol, "lvstart cpu easy", "#games"))
        self.leviathan_move(carol)

    def undercut_round(self, carol):
        line = ask(carol, "2", "carol: 2", "#games").text
        self.view = self.view.after(2, int(re.search(r"cpu: (\d)", line)[1]))
        assert total(("carol", "cpu"), self.view.scores) in line

    def leviathan_move(self, carol):
        prompt = self.until_own_turn(carol, f"lvplay {self.hand.pop()}", "bot")
        assert hand_in(prompt) == self.hand

    def until_own_turn(self, carol, command, target):
        since = mark(carol)
        carol.whisper(f".{command}", to=target)
        return carol.wait_for(HAND, since=since)

    def go_on(self, carol):
        assert hand_in(ask(carol, "lvhand", HAND)) == self.hand
        self.undercut_round(carol)
        self.leviathan_move(carol)
        for prefix in ("uc", "lv"):
            tell(carol, f".{prefix}leave", "cpu wins")
            ask(carol, f"{prefix}stats", "Against the easy computer")


def set_tables(server):
    alice, bob, carol = arrive(server, "alice", "bob", "carol")
    # An odd number of moves leaves a pick pending and a lead unanswered.
    duels = [kind(alice, bob).start().play(7) for kind in DUELS.values()]
    return duels, carol, AgainstComputer(carol)


def assert_play_goes_on(duels, carol, computer):
    undercut_duel, leviathan_duel = duels
    settle(carol)
    for player in leviathan_duel.players:
        assert hand_in(ask(player, "lvhand", HAND)) == leviathan_duel.hand(player)
    assert undercut_duel.state.pending
    for duel in duels:
        duel.finish()
    computer.go_on(carol)


@pytest.mark.parametrize(
    ("server", "upset"),
    [
        *(("ngircd", upset) for upset in (reload, unload_and_load, reconnect, restart, kill)),
        ("inspircd", reconnect),
        ("inspircd", kill),
    ],
    indirect=["server"],
)
def test_play_goes_on(server, start_bot, upset):
    bot = start_bot(server, plugins=[*DUELS, "Network"], settings=NO_FLOOD_GUARD)
    duels, carol, computer = set_tables(server)
    owner = server.client("owner")
    upset(server, bot, owner)
    for duel in duels:
        owner.wait_for(rf"{BACK}\. {duel.plugin}[^|]*{re.escape(duel.total)}", to="#games")
    assert_play_goes_on(duels, carol, computer)
    assert sum(line.text.count(BACK) for line in owner.heard(BACK)) == len(duels)
    assert bot.errors == []


def test_play_goes_on_after_the_server_restarts(any_server, start_bot):
    bot = start_bot(any_server, settings=NO_FLOOD_GUARD)
    duels, _, computer = set_tables(any_server)
    any_server.restart()
    returned = {client.nick: client for client in arrive(any_server, "alice", "bob", "carol")}
    bot.wait_for_log(r"(?s)(Join to #games on test synced.*){2}")
    for duel in duels:
        duel.players = [returned[nick] for nick in duel.names]
    assert_play_goes_on(duels, returned["carol"], computer)
    assert [error for error in bot.errors if "onnect" not in error] == []


def test_kills_at_random_instants_lose_no_move_and_count_no_result_twice(server, start_bot):
    bot = start_bot(server, channels=killing.TABLES, settings=NO_LIMITS)
    findings = killing.kill_repeatedly(server, bot, kills=7, rng=Random(1))
    assert (findings.lost, findings.miscounted) == ([], [])
    assert findings.acknowledged_moves
    assert bot.errors == []
