"""People who play a party from what the channel shows."""

import re
import threading
import time
from random import Random

from .client import BOT


class Partygoer(threading.Thread):
    """Picks after each round's line, within `thought` seconds, until the party is over."""

    def __init__(self, client, thought):
        super().__init__(daemon=True)
        self.client, self._thought, self._rng = client, thought, Random(client.nick)
        self.start()

    def run(self):
        while True:
            line = self.client.expect(r"A party of|The party is in|Round \d+/", 120, sender=BOT)
            if re.search(r"Round (\d+)/\1:", line.searchable):
                return
            time.sleep(self._rng.uniform(*self._thought))
            self.client.whisper(self._rng.randint(1, 5))
