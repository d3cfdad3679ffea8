"""The folder of one bot: its files, its owner's password, and who is running it now."""

from __future__ import annotations

import fcntl
import json
import os
import secrets
import time
from pathlib import Path
from typing import NamedTuple

from ..errors import CommandError
from .process import START_SECONDS, read_text


class Ports(NamedTuple):
    irc: int = 0
    http: int = 0


def default_directory(name: str) -> Path:
    base = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(base) / "gameroom" / name


class Home:
    """A bot's folder. Whoever runs the bot holds a lock file there, which names the ports."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory.expanduser().absolute()
        self.password_file = self.directory / "owner-password"
        self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock_file = self.directory / "play.lock"
        self._lock = self._lock_file.open("a")

    def close(self) -> None:
        self._lock.close()

    def claim(self) -> Ports | None:
        """Take the lock and return the ports of the last run; None if the bot is running."""
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return None
        last = self._ports()
        self._lock.truncate(0)
        return last or Ports()

    def announce(self, ports: Ports) -> None:
        self._lock.write(json.dumps(ports))
        self._lock.flush()

    def wait_for_ports(self) -> Ports:
        deadline = time.monotonic() + START_SECONDS
        while (ports := self._ports()) is None:
            if time.monotonic() > deadline or self.claim() is not None:
                raise CommandError("The other `gameroom play` did not start. Try again.")
            time.sleep(0.05)
        return ports

    def owner_password(self) -> str:
        if not read_text(self.password_file).strip():
            self.password_file.touch(mode=0o600)
            self.password_file.write_text(secrets.token_hex(12) + "\n")
        return read_text(self.password_file).strip()

    def _ports(self) -> Ports | None:
        try:
            return Ports(*map(int, json.loads(read_text(self._lock_file))))
        except (TypeError, ValueError):
            return None
