"""A program that we start, wait for and stop."""

from __future__ import annotations

import contextlib
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Callable

from ..errors import CommandError

LOOPBACK = "127.0.0.1"
START_SECONDS = 60.0
STOP_SECONDS = 10.0
# Its input ends when we do, even by kill -9, and then it stops the child that we leave behind.
_GUARD = ("/bin/sh", "-c", 'read -r _; kill "$0"')


def free_port(preferred: int = 0) -> int:
    """A port on the loopback address that nothing listens on; `preferred` if it is one.

    It is left in TIME_WAIT, so that the system gives it to nobody else while our server starts.
    """
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, preferred))
        except OSError:
            probe.bind((LOOPBACK, 0))
        probe.listen()
        with socket.create_connection(probe.getsockname()):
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
    """Runs in `directory`, with its output in a file there. It can be started again."""

    def __init__(self, name: str, directory: Path) -> None:
        self.name = name
        self.directory = directory.absolute()
        self.directory.mkdir(parents=True, exist_ok=True)
        self._output = self.directory / f"{name}.out"
        self._child: subprocess.Popen[bytes] | None = None
        self._guard: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        if self._child is not None and self._child.poll() is None:
            return True
        self._dismiss_guard()
        return False

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child and self.running else None

    @property
    def exit_code(self) -> int | None:
        return self._child.returncode if self._child and not self.running else None

    @property
    def log(self) -> str:
        return read_text(self._output)

    def spawn(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        if self.running:
            raise CommandError(f"{self.name} is already running.")
        with self._output.open("ab") as output:
            # In a session of its own, Ctrl-C reaches only us, and we stop things in order.
            self._child = subprocess.Popen(
                command,
                cwd=self.directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
            self._guard = subprocess.Popen(
                [*_GUARD, str(self._child.pid)],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def wait_until(
        self, ready: Callable[[], object], what: str, seconds: float = START_SECONDS
    ) -> None:
        """Wait for `ready()`. The error reads "<name> did not <what>", with the end of the log."""
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.running or time.monotonic() > deadline:
                raise self.failure(f"did not {what}")
            time.sleep(0.01)

    def failure(self, what: str) -> CommandError:
        last_lines = "\n".join(self.log.splitlines()[-15:])
        return CommandError(f"{self.name} {what}. Its log ends:\n{last_lines}")

    def stop(self) -> None:
        """Ask it to exit, and kill it if it does not."""
        if self._child is None:
            return
        self._child.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(STOP_SECONDS)
        self.kill()

    def kill(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child.wait()
        self._dismiss_guard()

    def _dismiss_guard(self) -> None:
        """The child's process id is free again, so the guard must never use it."""
        guard, self._guard = self._guard, None
        if guard is not None:
            guard.kill()
            guard.communicate()
