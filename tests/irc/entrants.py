"""People who play a tournament of Undercut from their query window alone."""

import re
import threading
import time
from dataclasses import dataclass, field
from random import Random

from .client import BOT


@dataclass
class Game:
    """Times are those of `time.perf_counter()`."""

    opponent: str
    prompts: list = field(default_factory=list)
    picks: list = field(default_factory=list)


class Entrant(threading.Thread):
    """Answers each prompt after a random time within `thought`, until its client is closed."""

    def __init__(self, client, thought):
        super().__init__(daemon=True)
        self.client, self.games = client, []
        self._thought, self._rng = thought, Random(client.nick)
        self.start()

    def run(self):
        client = self.client
        while client.connected:
            try:
                line = client.expect("You are playing|Total: ", 1, sender=BOT, to=client.nick)
            except AssertionError:
                continue
            if opponent := re.search(r"You are playing (\S+)\.", line.searchable):
                self.games.append(Game(opponent[1]))
            elif "The game is over" in line.searchable:
                continue
            self.games[-1].prompts.append(line.time)
            time.sleep(self._rng.uniform(*self._thought))
            self.games[-1].picks.append(client.whisper(self._rng.randint(1, 5)))
