"""miniircd, a real IRC server in one Python file, on the loopback address."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .process import LOOPBACK, Process, is_listening


def miniircd_command(port: int) -> list[str]:
    command = [sys.executable, "-m", "miniircd", "--listen", LOOPBACK, "--ports", str(port)]
    if hasattr(os, "getuid") and os.getuid() == 0:
        command += ["--setuid", "nobody"]
    return command


class LocalServer(Process):
    def __init__(self, name: str, directory: Path, port: int) -> None:
        super().__init__(name, directory)
        self.port = port

    def listen(self, command: Sequence[str]) -> None:
        self.spawn(command)
        self.wait_until(lambda: is_listening(self.port), f"listen on port {self.port}")
