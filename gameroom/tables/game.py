"""What a game has to provide in order to be played at a table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Callable, Generic, Protocol, TypeVar

from ..rules.fields import Record
from ..rules.outcome import Outcome
from ..text import Scene

# What the players agreed on, as JSON: the variant, the goal and so on.
Settings = dict[str, Any]

ViewT_co = TypeVar("ViewT_co", covariant=True)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")
EventT = TypeVar("EventT")


class State(Protocol[ViewT_co]):
    """An immutable position, secrets included."""

    @property
    def scores(self) -> tuple[int, int]: ...

    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def awaited(self) -> tuple[int, ...]: ...

    def view(self, seat: int | None) -> ViewT_co: ...


class Game(ABC, Generic[StateT, ViewT, MoveT, EventT]):
    """A game's rules and computer player, as the tables use them. Refusals are GameErrors."""

    name: str
    command_prefix: str
    levels: Sequence[str]
    # Whether the order of the seats matters: then it is drawn by lot and swapped for a rematch.
    seats_by_lot = False
    # Whether private text that looks like no game's move is this game's to refuse.
    takes_loose_text = False

    @abstractmethod
    def read_settings(
        self, words: Sequence[str], option: Callable[[str], Any]
    ) -> tuple[Settings, list[str]]:
        """Settings from the words of a start command and the options, and the words left over."""

    @abstractmethod
    def begin(self, settings: Settings, rng: Random) -> StateT: ...

    @abstractmethod
    def record(self, state: StateT) -> Record: ...

    @abstractmethod
    def restore(self, saved: Record) -> StateT:
        """The inverse of `save`; it also reads a plain record."""

    def save(self, state: StateT) -> Record:
        """All of a live game, for the journal."""
        return self.record(state)

    @abstractmethod
    def have_both_moved(self, state: StateT) -> bool: ...

    @abstractmethod
    def looks_like_move(self, text: str) -> bool: ...

    @abstractmethod
    def is_secret(self, text: str) -> bool:
        """Whether `text` must not be typed in a channel, judged without any position."""

    @abstractmethod
    def read_move(self, text: str, view: ViewT) -> MoveT: ...

    @abstractmethod
    def play(
        self, state: StateT, seat: int, move: MoveT, rng: Random
    ) -> tuple[StateT, Sequence[EventT]]:
        """The next position and its public events; none if the move waits for the other's."""

    @abstractmethod
    def chooses_at_once(self, view: ViewT, level: str) -> bool:
        """Whether `choose` is quick enough for the bot's main thread."""

    @abstractmethod
    def choose(
        self, view: ViewT, seat: int, level: str, rng: Random, keep_going: Callable[[], bool]
    ) -> MoveT:
        """The computer's move. A long search asks `keep_going` about every millisecond."""

    @abstractmethod
    def advise(self, view: ViewT, seat: int, rng: Random, keep_going: Callable[[], bool]) -> Any:
        """A move and the reasons for it, for `Wording.hint`. It runs on the worker thread."""


class Wording(ABC, Generic[ViewT, MoveT, EventT]):
    """A game's sentences. Only `prompt` and `hint` are given a player's view."""

    @abstractmethod
    def title(self, settings: Settings) -> str:
        """Such as "Undercut to 40"."""

    @abstractmethod
    def start_choices(self) -> str:
        """The words that a start command takes, for the error about any other."""

    @abstractmethod
    def rules(self, scene: Scene, topic: str | None, option: Callable[[str], Any]) -> list[str]: ...

    @abstractmethod
    def opening(self, scene: Scene, view: ViewT) -> str:
        """Follows the title and the players' names in a game's first line."""

    @abstractmethod
    def narrate(self, scene: Scene, events: Sequence[EventT], view: ViewT) -> str:
        """What a move did. After a game's last move it ends with the total."""

    def next_up(self, scene: Scene, view: ViewT) -> str:
        """Follows `opening` or `narrate` when a person is to move."""
        return ""

    @abstractmethod
    def status(self, scene: Scene, view: ViewT) -> str: ...

    @abstractmethod
    def wants_prompt(self, events: Sequence[EventT], awaited: bool) -> bool:
        """Whether a player gets a `prompt` after these events. Both get one at the start."""

    @abstractmethod
    def prompt(self, scene: Scene, view: ViewT, seat: int, room: int) -> str:
        """The private line that tells a player what to do, in at most `room` bytes."""

    @abstractmethod
    def blind_prompt(self, scene: Scene) -> str:
        """A prompt without secrets, for a nick that may have changed hands."""

    @abstractmethod
    def keep_it_secret(self, scene: Scene) -> str:
        """The refusal of a secret move typed in a channel."""

    def received(self, scene: Scene, seat: int) -> str:
        """Tells a player that their move is waiting, in a game where both move at once."""
        return ""

    def changed(self, move: MoveT) -> str:
        """Acknowledges a change to such a move."""
        return ""

    @abstractmethod
    def hint(self, scene: Scene, view: ViewT, seat: int, advice: Any) -> str: ...

    @abstractmethod
    def summary(self, view: ViewT) -> str:
        """A finished game's course in a line, without names."""


AnyGame = Game[Any, Any, Any, Any]
AnyWording = Wording[Any, Any, Any]
