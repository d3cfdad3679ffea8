"""Time that setting the system clock does not move."""

from __future__ import annotations

import time


def seconds() -> float:
    return time.monotonic()
