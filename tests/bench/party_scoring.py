"""Whether any way of playing wins more than its share of parties of three.

python -m tests.bench.party_scoring [parties]

One player follows each way in turn, on the bot's own party machine. The other two draw their picks
from the computer's mix. A tie is a shared win, and a fair share is a third of the wins.
"""

import sys
from random import Random
from statistics import fmean, stdev

import tests.conftest  # noqa: F401  (opens Limnoria's registry)
from gameroom.rules.undercut import PICKS
from gameroom.sessions import events
from gameroom.sessions.options import TableOptions
from gameroom.sessions.party import machine
from gameroom.sessions.party.party import USUAL_ROUNDS, Party, Partygoer
from gameroom.sessions.players.people import Seat
from gameroom.sessions.players.presence import Presence, Who
from gameroom.text import Scene
from Undercut.party import PARTY

from .tournament import print_table

SEATS = [Seat(Presence(Who(nick, ""))) for nick in ("alice", "bob", "carol")]
OPTIONS = TableOptions(move_timeout=0, join_timeout=0, grace=0, color=False)


def lead(party):
    own, *others = (player.total or 0 for player in party.players)
    return own - max(others)


def picks_unless(sits_out):
    return lambda party, rng: None if sits_out(party) else PARTY.choose(rng)


def is_last(party):
    return party.round == party.rounds


WAYS = {
    "plays on": picks_unless(lambda party: False),
    "sits out while ahead": picks_unless(lambda party: lead(party) > 0),
    "sits out while 10 ahead": picks_unless(lambda party: lead(party) >= 10),
    "sits out the last round if ahead": picks_unless(
        lambda party: is_last(party) and lead(party) > 0
    ),
    "comes for the last round only": picks_unless(lambda party: not is_last(party)),
    **{f"always picks {pick}": lambda party, rng, pick=pick: pick for pick in PICKS},
}


def share_of_the_win(way, rng):
    context = machine.Context(PARTY, rng, Scene((), "bot", str), can_speak=True, deaf_seconds=0)
    party = Party("net", "#games", OPTIONS, USUAL_ROUNDS, tuple(map(Partygoer, SEATS)))
    now = 0.0

    def after(event):
        return machine.step(party, event, now, context)[0]

    while party.is_live:
        playing = party.round
        party = after(machine.RoundAnnounced(playing))
        for at, pick in enumerate((way(party, rng), PARTY.choose(rng), PARTY.choose(rng))):
            if pick:
                party = after(machine.Picked(at, pick))
        while party.is_live and party.round == playing:
            now = machine.next_alarm(party, now)
            party = after(events.AlarmFired(now))
    totals = [player.total for player in party.players]
    return (totals[0] == max(totals)) / totals.count(max(totals))


def main(parties=10_000):
    rows = []
    for name, way in WAYS.items():
        rng = Random(0)
        shares = [len(SEATS) * share_of_the_win(way, rng) for _ in range(parties)]
        rows.append((name, f"{fmean(shares):.2f} ± {1.96 * stdev(shares) / parties**0.5:.2f}"))
    print_table((f"{parties:,} parties of {USUAL_ROUNDS} rounds", "times a fair share"), rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
