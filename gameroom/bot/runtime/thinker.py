"""Worker threads for whatever would hold up the bot: a search, or loading a solver's table."""

from __future__ import annotations

import math
import time
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Callable

from ...sessions.game import KeepGoing
from ..limnoria.timer import LOCK, Timer

THINKING_SECONDS = 0.9


class Thinker:
    """One worker has the jobs that a game waits for. A second works only while that one rests."""

    def __init__(self, name: str) -> None:
        self._pool = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._patient_pool = ThreadPoolExecutor(max_workers=1, thread_name_prefix=f"{name}-patient")
        self._last_urgent: Future[Any] | None = None
        # Each job that is under way has the timer that will hand it back.
        self._jobs: dict[Hashable, Timer] = {}
        self._closed = False

    def submit(
        self,
        key: Hashable,
        work: Callable[[KeepGoing], Any],
        is_wanted: Callable[[], bool],
        deliver: Callable[[Future[Any]], None],
        can_wait: bool = False,
    ) -> None:
        """Run `work` on the worker, then `deliver` on the main thread if it is still wanted.

        Nothing is done while a job with the same key is under way. One that `can_wait` has no time
        limit, and stands still in `keep_going` while any other is at work.
        """
        if key in self._jobs:
            return
        timer = self._jobs[key] = Timer("thought")

        def is_live() -> bool:
            return not self._closed and is_wanted()

        def think() -> Any:
            deadline = time.monotonic() + (math.inf if can_wait else THINKING_SECONDS)

            def keep_going() -> bool:
                # Offers the interpreter's lock to the main thread, which else waits 5 ms for it
                # after each system call.
                time.sleep(0)
                while can_wait and (urgent := self._last_urgent) and not urgent.done():
                    # With a timeout, because a job that `close` cancels wakes nobody.
                    wait([urgent], THINKING_SECONDS)
                return is_live() and time.monotonic() < deadline

            return work(keep_going) if is_live() else None

        def hand_back(future: Future[Any]) -> None:
            self._jobs.pop(key, None)
            if is_live():
                deliver(future)

        def finished(future: Future[Any]) -> None:
            with LOCK:
                if not self._closed:
                    timer.set(time.time(), lambda: hand_back(future))

        future = (self._patient_pool if can_wait else self._pool).submit(think)
        if not can_wait:
            self._last_urgent = future
        future.add_done_callback(finished)

    def close(self) -> None:
        self._closed = True
        for pool in self._pool, self._patient_pool:
            pool.shutdown(wait=False, cancel_futures=True)
        while self._jobs:
            self._jobs.popitem()[1].cancel()
