"""Thousands of users, without a thread for each."""

import time

from tests.irc.client import CHANNEL, Client, Line
from tests.irc.servers import Ngircd

PATIENCE_SECONDS = 120


class Dozer(Client):
    """Reads only while it waits for a line, so a line's `time` is when it was read."""

    _messages = None

    def _read(self):
        pass

    def _find(self, pattern, index, timeout, sender, to):
        if self._messages is None:
            self._connection._socket.settimeout(PATIENCE_SECONDS)
            self._messages = self._connection.messages()
        while True:
            if index == len(self.lines):
                message = next(self._messages, None)
                assert message, f"{self.nick} heard no {pattern!r}.\n{self.transcript}"
                self.lines.append(Line(**vars(message), time=time.perf_counter()))
            if self.lines[index].matches(pattern, sender, to):
                return index
            index += 1


class CrowdedNgircd(Ngircd):
    """Its clients doze, so it never asks whether they are still there."""

    def write_config(self, *names, **values):
        path = super().write_config(*names, **values)
        path.write_text(path.read_text() + "[Limits]\nPingTimeout = 86400\n")
        return path

    def client(self, nick, channel=CHANNEL):
        self.clients.append(Dozer(self.port, nick))
        return self.clients[-1].join(channel) if channel else self.clients[-1]
