"""The screen and the keyboard: an editable input line on a terminal, plain lines elsewhere."""

from __future__ import annotations

import os
import re
import sys
from collections import deque
from typing import Callable

from .wire import FORMATTING, plain

_RESET = "\x1b[0m"
_STYLES = {"\x02": "1", "\x1d": "3", "\x1f": "4"}
# IRC's colours 0 to 15. Its white and black become the default, which suits any background.
_COLORS = (39, 39, 34, 32, 91, 31, 35, 33, 93, 92, 36, 96, 94, 95, 90, 37)


def ansi(text: str) -> str:
    """The text with IRC's colours as a terminal's, and no other control character."""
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
        """As under nohup or a service manager."""
        return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(os.devnull))

    def show(self, line: str) -> None:
        """Any thread may call this."""
        if self._interactive:
            self._incoming.append(line)
        else:
            self._write(line)

    def read(self, nick: str, on_line: Callable[[str], bool]) -> bool:
        """Pass on lines until `on_line` returns false. True if a script ran to its end."""
        if not self._interactive:
            return all(on_line(line.decode(errors="replace")) for line in sys.stdin.buffer)
        from .prompt import run_prompt  # --server runs without the extra that this needs.

        run_prompt(f"{nick}> ", on_line, self._incoming, self._write)
        return False

    def close(self) -> None:
        while self._incoming:
            self._write(self._incoming.popleft())

    def _write(self, line: str) -> None:
        sys.stdout.write(self._render(line) + "\n")
        sys.stdout.flush()
