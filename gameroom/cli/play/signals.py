"""Treats Ctrl-C, SIGTERM and a closed terminal alike, as a request to stop."""

from __future__ import annotations

import signal
import threading
from typing import Callable


def on_stop_signal(action: Callable[[], object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, lambda *_: action())


def ignore_signals() -> None:
    """Keep a second Ctrl-C from cutting the clean-up short."""
    on_stop_signal(lambda: None)


def interrupt() -> None:
    ignore_signals()
    raise KeyboardInterrupt


def stop_main_thread() -> None:
    """Signal the main thread. Unlike `_thread.interrupt_main`, this also ends a waiting read."""
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
