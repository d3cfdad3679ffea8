"""Players of Undercut who answer whichever line first asks them, and note what the server drops."""

import re
import time
from contextlib import suppress
from random import Random

from .client import BOT

ASK_AGAIN = "send it again"


def pick_for(player, seconds, thought=(0, 0)):
    """Pick once a round, and again when asked to. Returns the times of the reveals, and how many
    picks were sent. The player has to be in a game that has just begun."""
    rng, deadline = Random(player.nick), time.perf_counter() + seconds
    score = re.compile(rf"Total: [^.]*\b{player.nick}\((\d+)\)")
    reveals, picks, since, best = [], 0, 0, -1
    # The only assertion is the client's, that nothing more came in time.
    with suppress(AssertionError):
        while (left := deadline - time.perf_counter()) > 0:
            wanted = f"You are playing|Total: |{ASK_AGAIN}"
            line = player.wait_for(wanted, left, sender=BOT, since=since)
            since = player.lines.index(line, since) + 1
            # Both pick 1, so the score counts the rounds.
            rounds = max(map(int, score.findall(line.searchable)), default=-1)
            rounds = max(rounds, 0 if line.matches("You are playing") else -1)
            is_for_us = line.target == player.nick or rounds >= 0
            if rounds > best or (is_for_us and line.matches(ASK_AGAIN)):
                reveals += [line.time] * (rounds > max(best, 0))
                best = max(best, rounds)
                time.sleep(rng.uniform(*thought))
                player.whisper("1")
                picks += 1
    return reveals, picks
