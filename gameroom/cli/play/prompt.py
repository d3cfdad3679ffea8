"""An editable input line, which incoming lines appear above and leave whole."""

from __future__ import annotations

import asyncio
from collections import deque
from contextlib import suppress
from typing import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.buffer import Buffer

from .signals import signals_noted

_TICK_SECONDS = 0.02


def run_prompt(
    label: str, on_line: Callable[[str], bool], incoming: deque[str], write: Callable[[str], None]
) -> None:
    """Until `on_line` returns false, or Ctrl-C, Ctrl-D or a signal. It empties `incoming`."""
    session: PromptSession[None] = PromptSession(label, erase_when_done=True)
    has_left = False

    def accept(buffer: Buffer) -> bool:
        nonlocal has_left
        # A paste may hold several lines.
        has_left = has_left or not all(map(on_line, buffer.text.splitlines()))
        return False

    async def attend() -> None:
        while not (has_left or signals):
            if incoming:
                async with in_terminal():
                    while incoming:
                        write(incoming.popleft())
            await asyncio.sleep(_TICK_SECONDS)
        if not session.app.is_done:
            session.app.exit()

    def start_attending() -> None:
        session.app.create_background_task(attend())

    # One prompt lasts the whole chat, so no key or line falls between two of them.
    session.default_buffer.accept_handler = accept
    with signals_noted() as signals, suppress(EOFError):
        session.app.run(pre_run=start_attending, handle_sigint=False)
