"""The one path for all that happens to a table or a tournament: step, store, speak, alarm."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Callable, Generic, TypeVar

from ...tables import events
from ...tables.effects import Effect
from ...tables.events import Event
from ...tables.gathering import Gathering, SeatRef
from ...tables.lobby import Lobby
from ...tables.presence import Seen, Sighting
from .. import faults
from ..network import Network
from .alarms import Alarms

# After an event that failed, most often because nothing can be stored.
RETRY_SECONDS = 10

GatheringT = TypeVar("GatheringT", bound=Gathering)
Step = tuple[GatheringT, list[Effect]]


class Driver(ABC, Generic[GatheringT]):
    """Connects one kind of pure machine to the store and to IRC."""

    @abstractmethod
    def step(self, gathering: GatheringT, event: Event, now: float) -> Step[GatheringT]:
        """Run the machine. A refusal is a GameError."""

    @abstractmethod
    def store(
        self, before: GatheringT | None, step: Step[GatheringT]
    ) -> Sequence[Step[GatheringT]]:
        """Store a step, and return it with any that had to share its transaction.

        `before` is None for a new gathering. Raises StoreError only for what people are told of.
        """

    def store_presence(self, gathering: GatheringT) -> None:
        """Store the players' new nicks and hosts, if possible."""

    def ignores(self, gathering: GatheringT, event: events.Noticed) -> bool:
        """Whether the machine need not hear of this change of presence."""
        return False

    @abstractmethod
    def carry_out(self, gathering: GatheringT, effects: list[Effect]) -> None: ...

    @abstractmethod
    def next_alarm(self, gathering: GatheringT) -> float | None: ...


class Loop:
    """Applies events one at a time. One that is reported meanwhile waits for its turn.

    `beat` is called every few minutes, and `changed` with the channel of each live event.
    """

    def __init__(
        self,
        lobby: Lobby,
        network: Network,
        beat: Callable[[], None],
        changed: Callable[[str], None],
    ) -> None:
        self._changed = changed
        self.lobby = lobby
        self.alarms = Alarms(network, lambda key, at: self.report(key, events.Rang(at)), beat)
        self.drivers: dict[type, Driver[Any]] = {}
        self._waiting: deque[tuple[str, Event]] | None = None

    def apply(self, gathering: Gathering, event: Event) -> None:
        """Apply an event that can be refused. If this raises, nothing has changed anywhere."""
        with self._deferring():
            self._apply(gathering, event)

    def report(self, gathering_id: str, event: Event) -> None:
        """Apply an event that nobody waits to hear about, to a gathering that may be gone."""
        if self._waiting is None:
            self._try(gathering_id, event)
        else:
            self._waiting.append((gathering_id, event))

    def follow(self, sightings: Iterable[tuple[SeatRef, Sighting]]) -> None:
        """Change these seats' presence, whatever else fails, and then let their machines react.

        All change first, or a tournament could open a table with a seat that has not yet heard.
        """
        with self._deferring():
            for ref, news in list(sightings):
                self._follow(ref, news)

    def put(self, gathering: Gathering) -> None:
        """List a gathering as it is, and set its alarm."""
        self.lobby.put(gathering)
        at = None if gathering.is_closed else self.drivers[type(gathering)].next_alarm(gathering)
        if at is None:
            self.alarms.cancel(gathering.id)
        else:
            self.alarms.set(gathering.id, at)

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
        gathering, before = ref.gathering, ref.seat.presence
        after = before.after(news, self.alarms.now())
        if after == before:
            return
        self.lobby.set_presence(ref, after)
        driver, event = self.drivers[type(gathering)], events.Noticed(ref.at, before, news)
        # A roll call may find thousands, and the next one finds them again.
        if after.who != before.who and not (isinstance(news, Seen) and news.is_roll_call):
            driver.store_presence(gathering)
        if not driver.ignores(gathering, event):
            self.report(gathering.id, event)

    def _try(self, gathering_id: str, event: Event) -> None:
        try:
            if gathering := self.lobby.gatherings.get(gathering_id):
                self.apply(gathering, event)
        except Exception as error:
            faults.explain(error)
            if gathering_id in self.lobby.gatherings:
                self.alarms.set_by(gathering_id, self.alarms.now() + RETRY_SECONDS)

    def _apply(self, gathering: Gathering, event: Event) -> None:
        before, driver = self.lobby.gatherings.get(gathering.id), self.drivers[type(gathering)]
        step = driver.step(before or gathering, event, self.alarms.now())
        is_new = isinstance(event, events.Opened)
        steps = driver.store(None if is_new else before or gathering, step)
        for after, _ in steps:
            self.put(after)
        for after, effects in steps:
            try:
                driver.carry_out(after, effects)
                if after.channel and after.terms.needs_presence:
                    self._changed(after.channel)
            except Exception as error:
                faults.explain(error)
