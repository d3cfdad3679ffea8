"""Play under the stock limits of real networks' servers, and Limnoria's default throttle.

InspIRCd is the real one. Solanum and ircu are imitated by a relay in front of ngIRCd. These bots
mostly sleep, so every scene has one of its own and all run at the same time.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.irc.client import BOT
from tests.irc.games import DUELS, arrive, option, tell
from tests.irc.pickers import pick_for
from tests.irc.relay import MOST_UNREAD, Relay
from tests.irc.servers import Inspircd

from .busy import SECONDS, WARM_UP, leviathan
from .rig import Rig, Row

THOUGHT = (2, 6)
# Short enough for a lost pick to end in a forfeit within the scene.
MOVE_TIMEOUT = 40
PATIENCE = 120
# Between people's commands, which Solanum would drop from a busier channel.
TYPING_SECONDS = 2


class Rounds(NamedTuple):
    a_minute: float
    picks: int
    forfeits: int


def undercut(server, tables, thought=(0, 0)):
    pairs = [arrive(server, f"alice{number}", f"bob{number}") for number in range(tables)]
    for host, _ in pairs:
        tell(host, ".ucstart 1000", f"{host.nick} opens table", timeout=PATIENCE)
        time.sleep(TYPING_SECONDS)
    for host, guest in pairs:
        time.sleep(TYPING_SECONDS)
        guest.say(f".ucjoin {host.nick}")
    start, players = time.perf_counter() + WARM_UP, [player for pair in pairs for player in pair]
    with ThreadPoolExecutor(len(players)) as pool:
        played = list(pool.map(lambda each: pick_for(each, WARM_UP + SECONDS, thought), players))
    rounds = sum(start <= when for reveals, _ in played[::2] for when in reveals)
    forfeits = players[0].heard("ran out of time", sender=BOT, to=players[0].channel)
    return Rounds(60 * rounds / SECONDS, sum(picks for _, picks in played), len(forfeits))


def settings(commentary):
    return {
        **{option(game, "commentary"): commentary for game in DUELS},
        **{option(game, "max_tables"): 8 for game in DUELS},
        option("Undercut", "move_timeout"): MOVE_TIMEOUT,
    }


def measure():
    """Under servers' stock limits, with Limnoria's default throttle"""
    with Rig() as rig, ThreadPoolExecutor(max_workers=16) as pool:

        def scene(like, commentary, act, *arguments):
            server = rig.server(Inspircd, stock_limits=True) if like == "inspircd" else rig.server()
            relay = rig.enter_context(Relay(server, like)) if like in ("ircu", "solanum") else None
            rig.bot(relay or server, settings(commentary), fast=False)
            return relay, pool.submit(act, server, *arguments)

        crowded = scene("ircu", "full", leviathan, 4)
        strict = [] if Inspircd.missing() else [("inspircd", "InspIRCd", 52)]
        rounds = {
            (name, target): scene(like, "brief", undercut, 1)
            for like, name, target in (*strict, ("ircu", "ircu (relay)", 27))
        }
        moves = scene("ircu", "brief", leviathan, 2)
        picks = {kind: scene("solanum", kind, undercut, 5, THOUGHT) for kind in ("full", "brief")}
        lenient_rounds = scene(None, "brief", undercut, 1)[1].result().a_minute

        for (name, target), (_, play) in rounds.items():
            pace = play.result().a_minute
            yield Row(
                f"Undercut rounds a minute, {name}, `commentary brief`",
                f"{pace:.1f}",
                f"{lenient_rounds:.0f} on ngIRCd, at two lines a round",
                str(target),
                round(pace) >= target,
            )
        pace, busy_pace = (play.result().moves_a_minute for _, play in (moves, crowded))
        what = "Leviathan moves a minute, ircu (relay), {} tables, `commentary {}`"
        yield Row(what.format(2, "brief"), f"{pace:.1f}", "", "18", round(pace) >= 18)
        yield Row(what.format(4, "full"), f"{busy_pace:.1f}", "")
        relays = [relay for relay, _ in (crowded, moves, *rounds.values()) if relay]
        floods = sum(relay.excess_floods for relay in relays)
        yield Row(
            "disconnections there",
            f"{floods} (at most {max(relay.most_unread for relay in relays):,} bytes unread)",
            f"one at {MOST_UNREAD:,} bytes",
            "0",
            floods == 0,
        )
        for kind, (relay, play) in picks.items():
            yield from solanum_rows(kind, relay.dropped, play.result())


def solanum_rows(commentary, dropped, rounds):
    yield Row(
        f"picks lost, Solanum (relay), five tables with thought, `commentary {commentary}`",
        f"{dropped} of {rounds.picks}",
        f"{rounds.a_minute:.0f} rounds a minute",
        "under 2%",
        dropped < 0.02 * rounds.picks,
    )
    yield Row("forfeits there", str(rounds.forfeits), "", "0", rounds.forfeits == 0)
