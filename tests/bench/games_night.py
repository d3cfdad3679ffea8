"""A tournament and a party of Undercut between people who take their time."""

from concurrent.futures import ThreadPoolExecutor
from statistics import mean, median, quantiles
from typing import NamedTuple

from gameroom.sessions.party.machine import FIRST_ROUND_SECONDS, SHORTEST_ROUND_SECONDS
from gameroom.sessions.party.party import MOST_ROUNDS, USUAL_ROUNDS
from tests.irc.entrants import Entrant
from tests.irc.games import arrive, await_bot, tell
from tests.irc.partygoers import Partygoer

from .rig import Rig, Row

PLAYERS = 16
THOUGHT = (2, 6)
GOAL = 10
MINUTES = 2
# Of the picks that the shortest rounds allow. A round's clock waits for its line to go out.
PARTY_TARGET = 0.8


class Night(NamedTuple):
    waits: list
    idle_shares: list
    games: int
    picks_a_minute: float


def play(server, count):
    clients = arrive(server, *(f"player{number}" for number in range(count)))
    entrants = {client.nick: Entrant(client, THOUGHT) for client in clients}
    host = clients[0]
    tell(host, f".uctournament open {GOAL} {MINUTES} minutes", "opens a tournament")
    for client in clients[1:]:
        client.say(".uctournament join")
    await_bot(host, f"has {count} players", 0)
    start = tell(host, ".uctournament begin", "tournament begins").time
    await_bot(host, "Standings: ", 0, timeout=60 * MINUTES + 180)
    return review(entrants, start, start + 60 * MINUTES)


def review(entrants, start, end):
    waits, idle_shares = [], []
    for nick, entrant in entrants.items():
        playing, met = 0, {}
        for game in entrant.games:
            theirs = (each for each in entrants[game.opponent].games if each.opponent == nick)
            other = next(met.setdefault(game.opponent, theirs))
            settled = list(map(max, game.picks, other.picks))
            waits += (prompt - pick for prompt, pick in zip(game.prompts[1:], settled))
            playing += min(settled[-1], end) - min(game.prompts[0], end)
        idle_shares.append(1 - playing / (end - start))
    games = [game for each in entrants.values() for game in each.games]
    picks = sum(pick <= end for game in games for pick in game.picks)
    return Night(waits, idle_shares, len(games) // 2, picks / MINUTES)


def party(server):
    """By the number of rounds played: the picks a minute that the channel has been shown."""
    host, *_ = clients = arrive(server, *(f"player{number}" for number in range(PLAYERS)))
    for client in clients:
        Partygoer(client, THOUGHT)
    start = tell(host, f".ucparty {MOST_ROUNDS}", "A party of").time
    await_bot(host, "wins the party|party is a tie", 0, timeout=600)
    rates, picks = {}, 0
    for line in host.heard(r"Round \d+/", sender="bot"):
        picks += line.searchable.partition("Total")[0].count("layer")
        rates[len(rates) + 1] = 60 * picks / (line.time - start)
    return rates


def measure():
    """A tournament and a party of 16 who think for 2 to 6 s, with Limnoria's default throttle"""
    with Rig() as rig, ThreadPoolExecutor() as pool:
        servers = {count: rig.server() for count in (PLAYERS, 2)}
        for server in (*servers.values(), party_server := rig.server()):
            rig.bot(server, fast=False)
        partying = pool.submit(party, party_server)
        full, pair = pool.map(play, servers.values(), servers)
    figures = {
        "second pick to the next prompt, median": lambda night: f"{median(night.waits):.1f} s",
        "the same, 9 in 10 within": lambda night: f"{quantiles(night.waits, n=10)[-1]:.1f} s",
        f"share of {MINUTES} minutes between games, mean": lambda night: (
            f"{mean(night.idle_shares):.0%} (most {max(night.idle_shares):.0%})"
        ),
        f"games to {GOAL}": lambda night: str(night.games),
    }
    for what, figure in figures.items():
        yield Row(what, figure(full), f"{figure(pair)} for two players")
    yield Row("picks a minute", f"{full.picks_a_minute:.0f}", f"{pair.picks_a_minute:.0f} for two")
    for rounds in (MOST_ROUNDS, USUAL_ROUNDS):
        rate = partying.result()[rounds]
        most = 60 * PLAYERS * rounds / (FIRST_ROUND_SECONDS + (rounds - 1) * SHORTEST_ROUND_SECONDS)
        yield Row(
            f"picks a minute at a party of {rounds} rounds",
            f"{rate:.0f} ({rate / most:.0%})",
            f"{most:.0f} with the shortest rounds",
            f"{PARTY_TARGET:.0%}",
            rate >= PARTY_TARGET * most,
        )
