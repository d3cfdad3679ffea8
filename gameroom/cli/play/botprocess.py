"""Limnoria as a process of its own."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..errors import CommandError
from .botconfig import ServerAddress, append_settings
from .process import Process, read_text

_TURNED_AWAY = re.compile(
    r'Error connecting to|Certificate validation failed|Disconnect from|command="(403|47[13457])"'
)


class BotProcess(Process):
    def __init__(self, directory: Path, python: str = sys.executable) -> None:
        super().__init__("Limnoria", directory)
        self.python = python
        self.config_file = self.directory / "bot.conf"
        self.log_file = self.directory / "logs" / "messages.log"
        self._log_offset = 0

    @property
    def log(self) -> str:
        """The log of every run, then whatever was printed outside it, such as a crash."""
        return read_text(self.log_file) + super().log

    @property
    def log_of_this_run(self) -> str:
        return read_text(self.log_file, self._log_offset)

    def configure(self, settings: Mapping[str, object]) -> None:
        """Set registry values for the next start. A running bot would overwrite them."""
        append_settings(self.config_file, settings)

    def launch(self, environment: Mapping[str, str] | None = None) -> None:
        self._log_offset = self.log_file.stat().st_size if self.log_file.exists() else 0
        command = [self.python, self._script(), "--allow-root", str(self.config_file)]
        self.spawn(command, environment)

    def has_joined(self, networks: Sequence[ServerAddress]) -> bool:
        log = self.log_of_this_run
        return all(
            re.search(re.escape(f"Join to {channel} on {network.name} synced"), log, re.IGNORECASE)
            for network in networks
            for channel in network.channels
        )

    def wait_until_joined(self, networks: Sequence[ServerAddress]) -> None:
        """Limnoria would retry for ever; whoever waits here wants to hear why instead."""
        self.wait_until(
            lambda: self.has_joined(networks) or _TURNED_AWAY.search(self.log_of_this_run),
            "join its channel",
        )
        if not self.has_joined(networks):
            raise self.failure("could not connect and join its channel")

    def _script(self) -> str:
        # Old releases have no module to run, and only this name for the script.
        places = [str(Path(self.python).parent), *os.get_exec_path()]
        script = shutil.which("supybot", path=os.pathsep.join(places))
        if script is None:
            raise CommandError(f"Limnoria is missing. Run: {self.python} -m pip install limnoria")
        return script
