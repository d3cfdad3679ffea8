"""Child processes that never outlive this one, and the local ports that they listen on."""

from __future__ import annotations

import contextlib
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Callable

from ..errors import CommandError

LOOPBACK = "127.0.0.1"
START_SECONDS = 60.0
STOP_SECONDS = 10.0
# The guard reads the child's process id. Its input ends when we do, even by kill -9, and then it
# stops the child.
_GUARD = ("/bin/sh", "-c", 'read -r pid || exit; read -r _; kill "$pid"')


def free_port(preferred: int = 0) -> int:
    """Return a free port on the loopback address: `preferred`, if that is free.

    It is left in TIME_WAIT, so that the system gives it to nobody else while our server starts.
    """
    try:
        probe = socket.create_server((LOOPBACK, preferred))
    except OSError:
        probe = socket.create_server((LOOPBACK, 0))
    with probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def read_text(path: Path, offset: int = 0) -> str:
    try:
        with path.open("rb") as file:
            file.seek(offset)
            return file.read().decode(errors="replace")
    except FileNotFoundError:
        return ""


class Process:
    """Starts `command` in `directory`, and appends its output to `log_file`."""

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        directory: Path,
        log_file: Path,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._name, self._log_file = name, log_file
        log_file.parent.mkdir(parents=True, exist_ok=True)
        with log_file.open("ab") as output:
            self._log_offset = output.tell()
            # In a session of its own, Ctrl-C reaches only us, and we stop things in order.
            start = partial(subprocess.Popen, stdout=output, stderr=output, start_new_session=True)
            self._guard = start(_GUARD, stdin=subprocess.PIPE, text=True)
            self.child = start(command, stdin=subprocess.DEVNULL, cwd=directory, env=environment)
        print(self.child.pid, file=self._guard.stdin, flush=True)

    @property
    def log(self) -> str:
        """What has been logged since this start."""
        return read_text(self._log_file, self._log_offset)

    def wait_until(self, ready: Callable[[], object], what: str) -> None:
        """Wait for `ready()`. The error reads "<name> did not <what>", with the end of the log."""
        deadline = time.monotonic() + START_SECONDS
        while not ready():
            if self.child.poll() is not None or time.monotonic() > deadline:
                raise self.failure(f"did not {what}")
            time.sleep(0.01)

    def failure(self, what: str) -> CommandError:
        last_lines = "\n".join(self.log.splitlines()[-15:])
        return CommandError(f"{self._name} {what}. Its log ends:\n{last_lines}")

    def close(self) -> None:
        """Ask the program to exit, and kill it if it does not."""
        self.child.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.child.wait(STOP_SECONDS)
        # The child's process id will be free again, so the guard must never use it.
        for process in (self.child, self._guard):
            with process:
                process.kill()
