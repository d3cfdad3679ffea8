"""The screen and the keyboard: an editable input line on a terminal, plain lines elsewhere."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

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
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        colorless = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        self._render = ansi if self.interactive and not colorless else plain

    @property
    def has_no_input(self) -> bool:
        """As under nohup or a service manager."""
        return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(os.devnull))

    def show(self, line: str) -> None:
        sys.stdout.write(self._render(line) + "\n")
        sys.stdout.flush()

    def above_the_prompt(self) -> AbstractContextManager[None]:
        """While this is open, lines appear above the input line and leave it whole."""
        if not self.interactive:
            return nullcontext()
        from prompt_toolkit.patch_stdout import patch_stdout

        return patch_stdout(raw=True)

    def typed_lines(self, nick: str) -> Iterator[str]:
        if not self.interactive:
            for line in sys.stdin.buffer:
                yield line.decode(errors="replace")
            return
        from prompt_toolkit import PromptSession

        session: PromptSession[str] = PromptSession(f"{nick}> ", erase_when_done=True)
        while True:
            try:
                # A paste may hold several lines.
                yield from session.prompt().splitlines()
            except EOFError:
                return
