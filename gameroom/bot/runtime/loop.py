"""The one path for all that happens to a session: step, store, speak, alarm."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, Callable, Generic, TypeVar

from ...sessions import events
from ...sessions.effects import Effect
from ...sessions.events import Event
from ...sessions.lobby import Lobby
from ...sessions.players.presence import Seen, Sighting
from ...sessions.session import SeatRef, Session
from ..irc.network import Network
from ..limnoria import faults
from .alarms import Alarms

# After an event that failed, most often because nothing can be stored.
RETRY_SECONDS = 10

SessionT = TypeVar("SessionT", bound=Session)
Step = tuple[SessionT, list[Effect]]


class Driver(ABC, Generic[SessionT]):
    """Connects one kind of pure machine to the store and to IRC."""

    @abstractmethod
    def step(self, session: SessionT, event: Event, now: float) -> Step[SessionT]:
        """Run the machine. A refusal is a GameError."""

    @abstractmethod
    def store(self, before: SessionT | None, step: Step[SessionT]) -> Sequence[Step[SessionT]]:
        """Store a step, and return it with any that had to share its transaction.

        `before` is None for a new session. Raises StoreError if a change that will be announced
        cannot be stored; any other failure is only logged.
        """

    def store_presence(self, session: SessionT) -> None:
        """Store the players' new nicks and hosts, if possible."""

    def ignores(self, session: SessionT, event: events.Noticed) -> bool:
        """Whether the machine need not hear of this change of presence."""
        return False

    @abstractmethod
    def carry_out(self, session: SessionT, effects: list[Effect]) -> None: ...

    @abstractmethod
    def next_alarm(self, session: SessionT) -> float | None: ...


class Loop:
    """Applies events one at a time. One that is reported meanwhile waits for its turn.

    `heartbeat` is called every few minutes, while any alarm is set.
    """

    def __init__(self, lobby: Lobby, network: Network, heartbeat: Callable[[], None]) -> None:
        self.lobby = lobby
        self.alarms = Alarms(
            network, lambda key, at: self.report(key, events.AlarmFired(at)), heartbeat
        )
        self.drivers: dict[type, Driver[Any]] = {}
        self._waiting: deque[tuple[str, Event]] | None = None

    def apply(
        self, session: Session, event: Event, storing: AbstractContextManager[None] | None = None
    ) -> None:
        """Apply an event that can be refused. If this raises, nothing has changed anywhere.

        The step is stored inside `storing`, which can add to its transaction.
        """
        with self._deferring():
            self._apply(session, event, storing or nullcontext())

    def report(self, session_id: str, event: Event) -> None:
        """Apply an event that nobody waits to hear about, to a session that may be gone."""
        if self._waiting is None:
            self._try(session_id, event)
        else:
            self._waiting.append((session_id, event))

    def follow(self, sightings: Iterable[tuple[SeatRef, Sighting]]) -> None:
        """Change these seats' presence, whatever else fails, and then let their machines react.

        Every seat changes before any machine runs, or a tournament could copy a stale presence.
        """
        with self._deferring():
            for ref, news in list(sightings):
                self._follow(ref, news)

    def put(self, session: Session) -> None:
        """List a session as it is, and set its alarm."""
        self.lobby.put(session)
        at = None if session.is_closed else self.drivers[type(session)].next_alarm(session)
        if at is None:
            self.alarms.cancel(session.id)
        else:
            self.alarms.set(session.id, at)

    @contextmanager
    def _deferring(self) -> Iterator[None]:
        """Hold reported events back until the outermost such block ends."""
        if self._waiting is not None:
            yield
            return
        self._waiting = deque()
        try:
            yield
            while self._waiting:
                self._try(*self._waiting.popleft())
        finally:
            self._waiting = None

    def _follow(self, ref: SeatRef, news: Sighting) -> None:
        session, before = ref.session, ref.seat.presence
        after = before.after(news, self.alarms.now())
        if after == before:
            return
        self.lobby.set_presence(ref, after)
        driver, event = self.drivers[type(session)], events.Noticed(ref.at, before, news)
        # WHO results are not stored, since they are fetched again.
        if after.who != before.who and not (isinstance(news, Seen) and news.is_roll_call):
            driver.store_presence(session)
        if not driver.ignores(session, event):
            self.report(session.id, event)

    def _try(self, session_id: str, event: Event) -> None:
        try:
            if session := self.lobby.sessions.get(session_id):
                self.apply(session, event)
        except Exception as error:
            faults.explain(error)
            if session_id in self.lobby.sessions:
                self.alarms.set_by(session_id, self.alarms.now() + RETRY_SECONDS)

    def _apply(self, session: Session, event: Event, storing: AbstractContextManager[None]) -> None:
        before, driver = self.lobby.sessions.get(session.id), self.drivers[type(session)]
        step = driver.step(before or session, event, self.alarms.now())
        is_new = isinstance(event, events.Opened)
        with storing:
            steps = driver.store(None if is_new else before or session, step)
        for after, _ in steps:
            self.put(after)
        for after, effects in steps:
            try:
                driver.carry_out(after, effects)
            except Exception as error:
                faults.explain(error)
