"""The lines that wait to be sent, and whose turn it is."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Callable, Optional

from ...sessions.effects import Priority
from .. import uptime

# Under load, play gets so many lines for each one of a lower priority.
PLAYS_IN_A_ROW = 3

# Given the target and the bytes available; None means that the line has gone stale.
Worder = Callable[[str, int], Optional[str]]


@dataclass(eq=False)
class Line:
    owner: object
    target: str
    # A string is sent whatever happens; a Worder is asked at the last moment.
    text: str | Worder
    priority: Priority = Priority.NOW
    # The nick whose share of the bot's lines this one uses, if not the target's.
    asker: str | None = None
    # The seconds for which a line of the lowest priority yields to all others.
    patience: float = float("inf")
    # Lines with a thread id may be merged; each thread keeps its order.
    thread: Hashable = None
    # Only for the person who has the target nick now.
    personal: bool = False
    command: str = "PRIVMSG"
    is_ctcp: bool = False
    # A newer line with the same key replaces this one.
    key: Hashable = None
    on_sent: Callable[[], None] | None = None
    # A line to another target that has to go first.
    after: Line | None = None
    # The nicks who will answer the line with a move in private.
    asks: tuple[str, ...] = ()
    # Nobody needs the line in order to play, so it is dropped under backlog.
    is_commentary: bool = False
    # The key of a line to another nick. If they read the same, they go out as one.
    twin: Hashable = None
    # The uptime until which the line waits. A later line ends the wait of one with a thread id.
    not_before: float = 0.0
    queued_at: float = field(default_factory=lambda: uptime.seconds())
    # The name of the line's queue, until it is sent.
    queue: str | None = None

    @property
    def is_due(self) -> bool:
        return self.after is None or self.after.queue is None

    @property
    def age(self) -> float:
        return uptime.seconds() - self.queued_at


class Queues:
    """One queue for each priority and name. Those of the same priority take turns."""

    def __init__(self) -> None:
        self._queues: dict[Priority, dict[str, deque[Line]]] = {
            priority: {} for priority in Priority
        }
        self.keyed: dict[Hashable, Line] = {}
        self._plays_in_a_row = 0
        self._last_other = Priority.LATER

    def __iter__(self) -> Iterator[Line]:
        queues = [queue for queues in self._queues.values() for queue in queues.values()]
        return iter([line for queue in queues for line in queue])

    def __bool__(self) -> bool:
        return any(self._queues.values())

    def named(self, name: str) -> list[Line]:
        return [line for queues in self._queues.values() for line in queues.get(name, ())]

    def twin_of(self, line: Line) -> Line | None:
        """Return the line's twin, if it is the first in its queue."""
        twin = self.keyed.get(line.twin)
        return (
            twin
            if twin and twin.queue and self._queues[twin.priority][twin.queue][0] is twin
            else None
        )

    def add(self, name: str, line: Line, is_first: bool = False) -> None:
        line.queue, queue = name, self._queues[line.priority].setdefault(name, deque())
        for earlier in takewhile(lambda it: it.thread and it.not_before, reversed(queue)):
            earlier.not_before = min(earlier.not_before, line.not_before)
        place, older = 0 if is_first else len(queue), self.keyed.get(line.key)
        if older and older.priority is line.priority is not Priority.LATER:
            line.queued_at = older.queued_at
            # A question that is put again must not go to the back each time.
            place = queue.index(older) if line.asks and older.queue == name else place
        queue.insert(place, line)
        if older:
            self.remove(older)
        if line.key is not None:
            self.keyed[line.key] = line

    def remove(self, line: Line) -> None:
        if line.queue is not None:
            queues = self._queues[line.priority]
            queues[line.queue].remove(line)
            if not queues[line.queue]:
                del queues[line.queue]
            self.keyed.pop(line.key, None)
            line.queue = None

    def next(self, is_ready: Callable[[Line], bool], are_moves_scarce: bool) -> deque[Line] | None:
        """Return the queue whose turn it is. Where the server limits moves, the oldest question
        goes first, since one channel's queue may hold those of many tables."""

        def first(priority: Priority, is_overdue: bool = False) -> deque[Line] | None:
            queues = iter(self._queues[priority].values())
            if is_overdue:
                queues = (queue for queue in queues if queue[0].age > queue[0].patience)
            ready = (queue for queue in queues if is_ready(queue[0]))
            found = next(ready, None)
            if not (found and found[0].asks and are_moves_scarce):
                return found
            asking = [found, *(queue for queue in ready if queue[0].asks)]
            return min(asking, key=lambda queue: queue[0].queued_at)

        def other() -> deque[Line] | None:
            if self._last_other is Priority.LATER:
                return first(Priority.ANSWER) or first(Priority.LATER, is_overdue=True)
            return first(Priority.LATER, is_overdue=True) or first(Priority.ANSWER)

        if self._plays_in_a_row < PLAYS_IN_A_ROW:
            return first(Priority.NOW) or other() or first(Priority.LATER)
        return other() or first(Priority.NOW) or first(Priority.LATER)

    def take_turn(self, line: Line) -> None:
        """Move the line's queue to the back of the round."""
        assert line.queue is not None
        self._queues[line.priority][line.queue] = self._queues[line.priority].pop(line.queue)
        if line.priority is Priority.NOW:
            self._plays_in_a_row += 1
        else:
            self._plays_in_a_row, self._last_other = 0, line.priority
