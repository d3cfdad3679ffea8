"""An earlier release stops with games in progress, and today's code starts on its files."""

import io
import re
import subprocess
import tarfile

import pytest

from gameroom.text import unformatted

from .botprocess import CHECKOUT
from .entrants import Entrant
from .games import (
    BACK,
    DUELS,
    HAND,
    NO_FLOOD_GUARD,
    UndercutDuel,
    arrive,
    ask,
    hand_in,
    settle,
    tell,
)
from .test_restarts import AgainstComputer, assert_play_goes_on

COMMITS = {"1.0.0": "2dc9b94", "1.1.0": "4c0864e", "1.2.0": "162b1ff"}


@pytest.fixture
def release(request, tmp_path):
    command = ["git", "archive", COMMITS[request.param], "gameroom", *DUELS]
    try:
        archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs git and the project's history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(tmp_path / "release")
    return tmp_path / "release"


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
@pytest.mark.parametrize("how", ["stop", "kill"])
def test_games_ratings_and_options_outlast_the_upgrade(server, start_bot, release, how):
    bot = start_bot(server, plugin_directories=[release], settings=NO_FLOOD_GUARD)
    nicks = "owner", "alice", "bob", "carol", "dave", "erin", "frank"
    owner, alice, bob, carol, dave, erin, frank = arrive(server, *nicks)
    ask(owner, "ucnotify", "not a valid command")
    UndercutDuel(alice, bob).start("5").finish()
    rating = re.search(r"\d{4}", ask(alice, "ucstats", "alice").text)[0]
    tell(owner, ".ucsetoption goal 25", "25")
    duels = [kind(alice, bob).start().play(7) for kind in DUELS.values()]
    computer = AgainstComputer(carol)
    opened, challenge = UndercutDuel(dave, erin), DUELS["Leviathan"](erin, frank)
    opened.open()
    challenge.open("frank")

    getattr(bot, how)()
    bot.configure({"supybot.directories.plugins": CHECKOUT})
    bot.start()

    ask(owner, "ucnotify #games", "notices are off")
    for duel in duels:
        owner.wait_for(rf"{BACK}\. {duel.plugin}[^|]*{re.escape(duel.total)}", to="#games")
    ask(alice, "ucstats", rating)
    assert_play_goes_on(duels, carol, computer)
    tell(dave, ".lvjoin 3", "Error: Table 3 is kept for frank")
    for duel in (opened, challenge):
        duel.join().play(4)
    # 1.0.0 wrote its default level into the registry, where it now stands as the owner's choice.
    tell(carol, ".ucstart cpu", r"Undercut to 25: carol against cpu \(hard\)")
    settle(owner)
    assert bot.errors == []


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
@pytest.mark.parametrize("release", ["1.1.0"], indirect=True)
def test_a_tournament_and_a_slow_game_outlast_the_upgrade(server, start_bot, release):
    bot = start_bot(server, plugin_directories=[release], settings=NO_FLOOD_GUARD)
    owner, ann, ben, *entrants = arrive(server, "owner", "ann", "ben", "cyd", "dee", "eve")
    ask(owner, "ucparty", "not a valid command")
    for client in (ann, ben):
        ask(client, f"register {client.nick} secret-{client.nick}", "succeeded")
    tell(ann, ".ucstart slow 5 ben", "challenges")
    tell(ben, ".ucjoin", "ann against ben")
    ann.whisper("3")
    ask(ann, "ucstatus", "Waiting for ben")
    tell(entrants[0], ".uctournament open 8 3 minutes", "opens a tournament")
    for client in entrants[1:]:
        tell(client, ".uctournament join", f"{client.nick} joins")
    for client in entrants:
        Entrant(client, (0, 0.1))
    tell(entrants[0], ".uctournament begin", "tournament begins")
    owner.wait_for("The game is over", 30)

    bot.stop()
    bot.configure({"supybot.directories.plugins": CHECKOUT})
    bot.start()

    owner.wait_for("The game is over", 30, since=len(owner.lines))
    owner.say(".uctournament finish")
    standings = owner.wait_for("Standings: ", 30)
    points = re.findall(r"\((\d+)\)", standings.searchable.partition("Standings: ")[2])
    assert sum(map(int, points)) == 2 * len(owner.heard("The game is over"))
    ben.whisper("4")
    owner.wait_for(r"ann: 3 .*ann wins")
    tell(owner, ".ucshowoptions", "commentary=full")
    ask(owner, "config setdefault plugins.Undercut.commentary", "succeeded")
    tell(owner, ".ucshowoptions", "commentary=auto")
    assert (bot.data / "gameroom" / "undercut.sqlite3.v2-1.backup").exists()
    assert bot.errors == []


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
@pytest.mark.parametrize("release", ["1.2.0"], indirect=True)
def test_every_kind_of_game_outlasts_a_kill_and_the_upgrade(server, start_bot, release):
    settings = {**NO_FLOOD_GUARD, "supybot.plugins.Undercut.voice_players": True}
    bot = start_bot(server, plugin_directories=[release], settings=settings)
    nicks = "owner", "alice", "bob", "ann", "ben", "cyd", "dee", "eve", "fay"
    owner, alice, bob, ann, ben, cyd, dee, eve, fay = arrive(server, *nicks)
    tell(owner, ".ucshowoptions", "voice_players=True")
    duel = DUELS["Leviathan"](alice, bob).start().play(5)
    for client in (ann, ben):
        ask(client, f"register {client.nick} secret-{client.nick}", "succeeded")
    tell(ann, ".ucstart slow 5 ben", "challenges")
    tell(ben, ".ucjoin", "ann against ben")
    ann.whisper("3")
    ask(ann, "ucstatus", "Waiting for ben")
    tell(cyd, ".uctournament open 1", "opens a tournament")
    tell(dee, ".uctournament join", "dee joins")
    tell(cyd, ".uctournament begin", "(cyd|dee) against")
    cyd.whisper("3")
    ask(cyd, "ucstatus", "Waiting for dee")
    hand = hand_in(ask(fay, "lvdaily", HAND))
    hand = hand_in(ask(fay, hand[0], HAND))
    tell(eve, ".ucparty 3", "A party of 3")
    ask(eve, "3", "Got your 3")
    ask(owner, "4", "Got your 4")
    owner.wait_for("Round 1/3", 45)
    eve.whisper("1")
    ask(eve, "ucparty", "round 2 of 3")

    bot.kill()
    assert (bot.data / "gameroom" / "undercut.sqlite3-wal").stat().st_size
    bot.configure({"supybot.directories.plugins": CHECKOUT})
    bot.start()

    owner.wait_for(rf"{BACK}\. Leviathan[^|]*{re.escape(duel.total)}", to="#games")
    owner.wait_for("I am back. The party is in round 2 of 3")
    owner.whisper("2")
    dee.whisper("4")
    owner.wait_for("cyd wins the tournament")
    ben.whisper("ucplay ann 4")
    owner.wait_for(r"ann: 3 .*ann wins")
    duel.finish()
    assert hand_in(ask(fay, "lvhand", HAND)) == hand
    for _ in hand[1:]:
        hand = hand_in(ask(fay, hand[0], HAND))
    ask(fay, hand[0], "number 1 of 1")
    assert "Total: eve(10), owner(-10)." in unformatted(owner.wait_for("Round 2/3").text)
    assert sorted(path.name for path in (bot.data / "gameroom").glob("undercut*")) == [
        "undercut.sqlite3",
        "undercut.sqlite3.v3-1.backup",
    ]
    assert bot.errors == []
