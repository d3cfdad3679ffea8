"""The lines that wait to be sent, and whose turn it is."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Callable, Optional

from .. import uptime

# Under load, play gets so many lines for each one of any other kind.
PLAYS_IN_A_ROW = 3

# Given the target and the bytes available; None means that the line has gone stale.
Worder = Callable[[str, int], Optional[str]]


class Kind(Enum):
    # A game waits for it.
    PLAY = auto()
    # To a command.
    ANSWER = auto()
    # Goes out when nothing else waits, or once its patience is used up.
    SPARE = auto()


@dataclass(eq=False)
class Line:
    owner: object
    target: str
    # A string is sent whatever happens; a Worder is asked at the last moment.
    text: str | Worder
    kind: Kind = Kind.PLAY
    # Whose share of the bot's lines it uses, if not the target's.
    asker: str | None = None
    patience: float = float("inf")
    # With one, it may share an IRC line, and pass the lines of other threads to do so.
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
    # The nicks who will answer it with a move in private.
    asks: tuple[str, ...] = ()
    # Nobody needs it in order to play, so it is dropped under backlog.
    is_commentary: bool = False
    # The key of a line to another nick. If they read the same, they go out as one.
    twin: Hashable = None
    queued_at: float = field(default_factory=lambda: uptime.seconds())
    # While it waits.
    queue: str | None = None

    @property
    def is_due(self) -> bool:
        return self.after is None or self.after.queue is None

    @property
    def age(self) -> float:
        return uptime.seconds() - self.queued_at


class Queues:
    """A queue for each kind and name keeps its lines in order. The queues of a kind take turns."""

    def __init__(self) -> None:
        self._queues: dict[Kind, dict[str, deque[Line]]] = {kind: {} for kind in Kind}
        self._keyed: dict[Hashable, Line] = {}
        self._plays_in_a_row = 0
        self._last_other = Kind.SPARE

    def __iter__(self) -> Iterator[Line]:
        queues = [queue for queues in self._queues.values() for queue in queues.values()]
        return iter([line for queue in queues for line in queue])

    def __bool__(self) -> bool:
        return any(self._queues.values())

    def named(self, name: str) -> list[Line]:
        return [line for queues in self._queues.values() for line in queues.get(name, ())]

    def twin_of(self, line: Line) -> Line | None:
        """Return the line's twin, if it is the first in its queue."""
        twin = self._keyed.get(line.twin)
        return (
            twin if twin and twin.queue and self._queues[twin.kind][twin.queue][0] is twin else None
        )

    def add(self, name: str, line: Line) -> None:
        line.queue = name
        self._queues[line.kind].setdefault(name, deque()).append(line)
        if older := self._keyed.get(line.key):
            if older.kind is line.kind:
                line.queued_at = older.queued_at
            self.remove(older)
        if line.key is not None:
            self._keyed[line.key] = line

    def remove(self, line: Line) -> None:
        if line.queue is not None:
            queues = self._queues[line.kind]
            queues[line.queue].remove(line)
            if not queues[line.queue]:
                del queues[line.queue]
            self._keyed.pop(line.key, None)
            line.queue = None

    def next(self, is_ready: Callable[[Line], bool]) -> deque[Line] | None:
        def first(kind: Kind, is_overdue: bool = False) -> deque[Line] | None:
            queues = iter(self._queues[kind].values())
            if is_overdue:
                queues = (queue for queue in queues if queue[0].age > queue[0].patience)
            return next((queue for queue in queues if is_ready(queue[0])), None)

        def other() -> deque[Line] | None:
            if self._last_other is Kind.SPARE:
                return first(Kind.ANSWER) or first(Kind.SPARE, is_overdue=True)
            return first(Kind.SPARE, is_overdue=True) or first(Kind.ANSWER)

        if self._plays_in_a_row < PLAYS_IN_A_ROW:
            return first(Kind.PLAY) or other() or first(Kind.SPARE)
        return other() or first(Kind.PLAY) or first(Kind.SPARE)

    def take_turn(self, line: Line) -> None:
        """Move the line's queue to the back of the round."""
        assert line.queue is not None
        self._queues[line.kind][line.queue] = self._queues[line.kind].pop(line.queue)
        if line.kind is Kind.PLAY:
            self._plays_in_a_row += 1
        else:
            self._plays_in_a_row, self._last_other = 0, line.kind
