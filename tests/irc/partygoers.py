"""People who play a party from what the channel shows."""

import re
import threading
import time
from random import Random

from .client import BOT

ASK_AGAIN = "If I do not have yours, send it again"


def named_in(text):
    """The words of a line, without the marks that keep a nick from alerting its owner."""
    return set(re.findall(r"\w+", text.replace("\u200b", "")))


class Partygoer(threading.Thread):
    """Picks after each round's line, and again when asked to, within `thought` seconds."""

    def __init__(self, client, thought):
        super().__init__(daemon=True)
        self.client, self._thought, self._rng = client, thought, Random(client.nick)
        self.start()

    def run(self):
        cues = rf"A party of|The party is in|Round \d+/|{ASK_AGAIN}"
        while True:
            text = self.client.expect(cues, 120, sender=BOT).searchable
            if re.search(r"Round (\d+)/\1:", text):
                return
            if not (ASK_AGAIN in text and self.client.nick in named_in(text)):
                time.sleep(self._rng.uniform(*self._thought))
                self.client.whisper(self._rng.randint(1, 5))
