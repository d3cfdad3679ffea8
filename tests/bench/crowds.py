"""Crowds on servers that limit private lines, with default options and a bot without voice.

The servers are imitated by a relay in front of ngIRCd. Every scene has a bot of its own, and all
run at the same time.
"""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.irc.client import BOT, CHANNEL
from tests.irc.games import arrive, option, tell
from tests.irc.partygoers import Partygoer, named_in
from tests.irc.pickers import pick_for
from tests.irc.relay import Relay

from .networks import PATIENCE, THOUGHT, TYPING_SECONDS, undercut
from .rig import Rig, Row

CROWD = 30
PARTY_ROUNDS = 3
TOURNAMENT_SECONDS = 300
FLOOD_SECONDS = 300
DEFAULTS = {option("Undercut", "commentary"): "auto", option("Undercut", "move_timeout"): 180}
# The name, and the target as a share of the pace on a server with no limits.
PACES = {"solanum": ("Solanum", 0.85), "oftc": ("OFTC", 0.85), "unreal": ("UnrealIRCd", 0.55)}


def crowd(server, size):
    return arrive(server, *(f"p{number}" for number in range(size)))


def party(server, size=CROWD):
    """Returns the picks that did not count in each round, and the party's seconds."""
    opener, *_ = clients = crowd(server, size)
    for client in clients:
        Partygoer(client, THOUGHT)
    start = tell(opener, f".ucparty {PARTY_ROUNDS}", "A party of", timeout=PATIENCE).time
    end = opener.wait_for("wins the party|is a tie|no winner", 900, sender=BOT).time
    said = " ".join(line.text for line in opener.heard(sender=BOT, to=CHANNEL))
    results = re.findall(r"Round \d+/\d+: (.*?)Total", said)
    nicks = {client.nick for client in clients}
    return [len(nicks - named_in(result)) for result in results], end - start


def tournament(server, size=CROWD):
    """Returns the rounds that each player has finished, and the forfeits."""
    opener, *others = clients = crowd(server, size)
    tell(opener, ".uctournament open", "opens a tournament", timeout=PATIENCE)
    for client in others:
        time.sleep(TYPING_SECONDS)
        client.say(".uctournament join")
    time.sleep(5)
    opener.say(".uctournament begin")
    with ThreadPoolExecutor(size) as pool:
        played = list(pool.map(lambda each: pick_for(each, TOURNAMENT_SECONDS, THOUGHT), clients))
    forfeits = opener.heard("ran out of time", sender=BOT, to=CHANNEL)
    return [len(reveals) for reveals, _ in played], len(forfeits)


def flooded_duel(server, flooders=3):
    """The loser floods the bot whenever it could hear the leader. Returns the leader's forfeits,
    and the rounds that were played."""
    leader, loser, *clones = arrive(
        server, "leader", "loser", *(f"noisy{number}" for number in range(flooders))
    )
    tell(leader, ".ucstart 1000 loser", "challenges you", timeout=PATIENCE)
    tell(loser, ".ucjoin", " against ", timeout=PATIENCE)
    loser.whisper("1")
    with ThreadPoolExecutor(2) as pool:
        played = pool.submit(pick_for, leader, FLOOD_SECONDS, THOUGHT)
        pool.submit(pick_for, loser, FLOOD_SECONDS)
        while not played.done():
            for clone in clones:
                with suppress(OSError):
                    clone.raw(f"NOTICE {BOT} :noise")
            time.sleep(1)
    return len(leader.heard("loser wins", sender=BOT, to=CHANNEL)), len(played.result()[0])


def measure():
    """Crowds under servers' limits on private lines, with default options and no voice"""
    with Rig() as rig, ThreadPoolExecutor(max_workers=16) as pool:

        def scene(like, act, *arguments, settings=()):
            server = rig.server()
            relay = rig.enter_context(Relay(server, like))
            rig.bot(relay, {**DEFAULTS, **dict(settings)}, fast=False)
            return pool.submit(act, server, *arguments)

        duels = {like: scene(like, undercut, 5, THOUGHT) for like in (*PACES, None)}
        free_party = scene(None, party)
        parties, tournaments = scene("solanum", party), scene("solanum", tournament)
        on_oftc = scene("oftc", tournament)
        flood = scene("solanum", flooded_duel, settings={option("Undercut", "move_timeout"): 40})

        free = duels[None].result().a_minute
        for like, (name, target) in PACES.items():
            pace = duels[like].result().a_minute
            what = f"Undercut rounds a minute, five tables with thought, {name} (relay)"
            measured, baseline = f"{pace:.1f} ({pace / free:.0%})", f"{free:.1f} with no limits"
            yield Row(what, measured, baseline, f"{target:.0%}", pace >= target * free)
        measured, baseline = (
            f"{sum(lost)} ({seconds / PARTY_ROUNDS:.0f} s a round)"
            for lost, seconds in (parties.result(), free_party.result())
        )
        what = f"picks that never count, party of {CROWD}, Solanum (relay)"
        is_met = parties.result()[0] == [0] * PARTY_ROUNDS
        yield Row(what, measured, f"{baseline} with no limits", "0", is_met)
        forfeits = sum(play.result().forfeits for play in duels.values())
        for name, play in (("Solanum", tournaments), ("OFTC", on_oftc)):
            rounds, more = play.result()
            what = f"players with no round in five minutes, tournament of {CROWD}, {name} (relay)"
            yield Row(what, str(rounds.count(0)), "", "0", all(rounds))
            forfeits += more
        yield Row("forfeits in all those", str(forfeits), "", "0", forfeits == 0)
        wrong, played = flood.result()
        what = "forfeits of a leader whose opponent floods the bot, Solanum (relay)"
        yield Row(what, str(wrong), f"rounds played: {played}", "0", wrong == 0)
