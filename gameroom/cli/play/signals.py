"""Every way of being told to stop becomes one KeyboardInterrupt in the main thread."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Callable

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def interrupt_on_signals() -> None:
    _handle_with(_interrupt)


@contextmanager
def signals_noted() -> Iterator[list[int]]:
    """List the signals instead: an exception at a random point can hang an event loop."""
    noted: list[int] = []
    _handle_with(lambda number, frame: noted.append(number))
    try:
        yield noted
    finally:
        interrupt_on_signals()


def ignore_signals() -> None:
    """A second Ctrl-C must not cut the clean-up short."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def interrupt_main_thread() -> None:
    """Unlike `_thread.interrupt_main`, this also ends a read that is waiting."""
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _interrupt(number: int, frame: object) -> None:
    ignore_signals()
    raise KeyboardInterrupt


def _handle_with(handler: Callable[[int, object], None]) -> None:
    for number in _SIGNALS:
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, handler)
