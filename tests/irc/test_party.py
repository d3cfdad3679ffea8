import re

from gameroom.text import unformatted

from .games import arrive, tell
from .partygoers import Partygoer


def test_five_people_play_a_party_through_a_kill(server, start_bot):
    bot = start_bot(server)
    ann, *_ = clients = arrive(server, "ann", "bob", "cyd", "dee", "eve")
    for client in clients:
        Partygoer(client, (0, 0.3))
    tell(ann, ".ucparty 4", "A party of 4 rounds")
    ann.wait_for("Round 2/4", 60)
    bot.restart(kill=True)
    last_line = unformatted(ann.wait_for("wins the party|party is a tie", 90).text)
    totals = re.findall(r"\w\((-?\d+)\)", last_line)
    assert (len(totals), sum(map(int, totals))) == (5, 0)
    assert last_line.startswith("Round 4/4")
    assert all(len(client.heard("Got your")) == 1 for client in clients)
    assert bot.errors == []
