"""Games in an hour's tournament, in simulated time, while one entrant sits in another game.

python -m tests.bench.busy_entrant
"""

import tempfile
from pathlib import Path
from random import Random

import tests.conftest  # noqa: F401  (opens Limnoria's registry)
from tests.sessions.tournament.evening import Night
from tests.stage import Stage

from .tournament import print_table

PLAYERS = 8
GOAL = 20
THOUGHT = (2, 8)


def games_an_hour(has_sitter, seed):
    with tempfile.TemporaryDirectory() as directory, Stage(Path(directory), seed=seed) as stage:
        night, rng, due = Night(stage), Random(seed), {}
        stage.set("plugins.Undercut.move_timeout", 3600)
        nicks = [f"player{number}" for number in range(PLAYERS)]
        if has_sitter:
            night[nicks[-1]].say(".ucstart cpu 1000")
        night.begin(" ".join(nicks), f"{GOAL} 60 minutes")
        for second in range(3600):
            tables = (table for table in stage.tables() if table.tournament)
            for nick in [seat.nick for table in tables for seat in table.awaited]:
                if second >= due.setdefault(nick, second + rng.randint(*THOUGHT)):
                    del due[nick]
                    night[nick].whisper(str(rng.randint(1, 5)))
            if has_sitter and second % 120 == 0:
                night[nicks[-1]].whisper(str(rng.randint(1, 5)))
            stage.wait(1)
        return sum(bool(each.game_id) for each in night.history.public.tournament(1).pairings)


if __name__ == "__main__":
    cases = {"everybody plays": False, "one plays the computer": True}
    rows = [(name, games_an_hour(has_sitter, seed=0)) for name, has_sitter in cases.items()]
    print_table((f"{PLAYERS} players, Undercut to {GOAL}", "games an hour"), rows)
