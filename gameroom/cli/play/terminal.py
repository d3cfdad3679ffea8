"""The screen and the keyboard: an editable input line on a terminal, plain lines elsewhere."""

from __future__ import annotations

import asyncio
import os
import re
import sys
from collections import deque
from contextlib import suppress
from typing import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.buffer import Buffer

from .signals import on_stop_signal
from .wire import FORMATTING, plain

_TICK_SECONDS = 0.02
_RESET = "\x1b[0m"
_STYLES = {"\x02": "1", "\x1d": "3", "\x1f": "4"}
# IRC's colours 0 to 15. Its white and black become the default, which suits any background.
_COLORS = (39, 39, 34, 32, 91, 31, 35, 33, 93, 92, 36, 96, 94, 95, 90, 37)


def ansi(text: str) -> str:
    """Turn IRC's colours into a terminal's, and drop every other control character."""
    styles: set[str] = set()
    color = 39

    def translate(found: re.Match[str]) -> str:
        nonlocal color
        code = found[0][0]
        if code == "\x03":
            color = _COLORS[int(found[1])] if found[1] and int(found[1]) < len(_COLORS) else 39
        elif code == "\x0f":
            styles.clear()
            color = 39
        elif code in _STYLES:
            styles.symmetric_difference_update(_STYLES[code])
        else:
            return ""
        return f"\x1b[{';'.join(['0', *sorted(styles), str(color)])}m"

    translated = FORMATTING.sub(translate, text)
    return translated + _RESET if "\x1b" in translated else translated


class Terminal:
    def __init__(self) -> None:
        is_capable = os.environ.get("TERM", "dumb") not in ("dumb", "unknown")
        self._interactive = is_capable and sys.stdin.isatty() and sys.stdout.isatty()
        self._render = ansi if self._interactive and not os.environ.get("NO_COLOR") else plain
        self._incoming: deque[str] = deque()

    @property
    def has_no_input(self) -> bool:
        """Whether the input is the null device, as under nohup or a service manager."""
        return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(os.devnull))

    def show(self, line: str) -> None:
        """Print a line, above the input line if there is one. Any thread may call this."""
        if self._interactive:
            self._incoming.append(line)
        else:
            self._write(line)

    def read(self, nick: str, on_line: Callable[[str], bool]) -> bool:
        """Pass on lines until `on_line` returns false. True if a script ran to its end."""
        if not self._interactive:
            return all(on_line(line.decode(errors="replace")) for line in sys.stdin.buffer)
        self._prompt(f"{nick}> ", on_line)
        return False

    def flush(self) -> None:
        while self._incoming:
            self._write(self._incoming.popleft())

    def _write(self, line: str) -> None:
        sys.stdout.write(self._render(line) + "\n")
        sys.stdout.flush()

    def _prompt(self, label: str, on_line: Callable[[str], bool]) -> None:
        """Edit lines until `on_line` returns false, or Ctrl-C, Ctrl-D or a signal."""
        session: PromptSession[None] = PromptSession(label, erase_when_done=True)
        has_left = False

        def leave() -> None:
            nonlocal has_left
            has_left = True

        def accept(buffer: Buffer) -> bool:
            # A paste may hold several lines.
            if not (has_left or all(map(on_line, buffer.text.splitlines()))):
                leave()
            return False

        async def attend() -> None:
            while not has_left:
                if self._incoming:
                    async with in_terminal():
                        self.flush()
                await asyncio.sleep(_TICK_SECONDS)
            if not session.app.is_done:
                session.app.exit()

        def start_attending() -> None:
            session.app.create_background_task(attend())

        # One prompt lasts the whole chat, so no key or line falls between two of them.
        session.default_buffer.accept_handler = accept
        # A signal must not raise here: an exception at a random point can hang an event loop.
        on_stop_signal(leave)
        with suppress(EOFError):
            session.app.run(pre_run=start_attending, handle_sigint=False)
