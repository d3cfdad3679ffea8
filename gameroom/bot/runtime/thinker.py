"""Worker threads for whatever would hold up the bot: a search, or loading a solver's table."""

from __future__ import annotations

import math
import time
import uuid
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, Callable

from supybot import schedule

from ...sessions.game import KeepGoing
from ..limnoria.timer import LOCK

THINKING_SECONDS = 0.9


class Thinker:
    """One worker has the jobs that a game waits for. A second works only while that one rests."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._pool = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._patient_pool = ThreadPoolExecutor(max_workers=1, thread_name_prefix=f"{name}-patient")
        self._last_urgent: Future[Any] | None = None
        # The name in Limnoria's scheduler under which each job will be handed back.
        self._events: dict[Hashable, str] = {}
        self._closed = False

    def __len__(self) -> int:
        """Count the jobs that have not been handed back yet."""
        return len(self._events)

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
        if key in self._events:
            return
        event = self._events[key] = f"{self._name}-thought-{uuid.uuid4().hex}"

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
            with LOCK:
                self._events.pop(key, None)
                if is_live():
                    deliver(future)

        def finished(future: Future[Any]) -> None:
            with LOCK:
                if not self._closed:
                    schedule.addEvent(lambda: hand_back(future), time.time(), event)

        future = (self._patient_pool if can_wait else self._pool).submit(think)
        if not can_wait:
            self._last_urgent = future
        future.add_done_callback(finished)

    def close(self) -> None:
        self._closed = True
        for pool in self._pool, self._patient_pool:
            pool.shutdown(wait=False, cancel_futures=True)
        while self._events:
            with suppress(KeyError):
                schedule.removeEvent(self._events.popitem()[1])
