"""What a game has to provide in order to be played at a table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Callable, Generic, NamedTuple, Protocol, TypeVar

from ..i18n import _
from ..rules.fields import Record
from ..rules.outcome import Outcome
from ..text import Scene, sentences

# What the players agreed on, as JSON: the variant, the goal and so on.
Settings = dict[str, Any]
# A long search asks this about every millisecond.
KeepGoing = Callable[[], bool]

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


@dataclass
class Dormant:
    """A stored position that is replayed only when somebody needs more than whose move it is."""

    saved: Record
    awaited: tuple[int, ...]
    restore: Callable[[Record], State[Any]]

    @cached_property
    def awake(self) -> State[Any]:
        return self.restore(self.saved)


class News(NamedTuple):
    """A move's public events, and what `Wording.narrate` made of them."""

    events: Sequence[Any]
    text: str


class Tip(NamedTuple):
    # Stored with the seat, so that no tip comes twice in a game.
    name: str
    text: str


class PartyRules(NamedTuple):
    """How a whole channel plays a game at once, each with one secret number a round."""

    read_pick: Callable[[str], int]
    # What each number that was picked scores, given all the picks.
    score: Callable[[Sequence[int]], Mapping[int, int]]
    # The computer's pick, for a lone player.
    choose: Callable[[Random], int]
    # The rules, in a sentence or two.
    explain: Callable[[], str]


class Game(ABC, Generic[StateT, ViewT, MoveT, EventT]):
    """A game's rules, as the tables use them. A refusal is a GameError."""

    name: str
    command_prefix: str
    # The computer's, from the weakest. A game without a computer has none.
    levels: Sequence[str] = ()
    # Whether the order of the seats matters: then it is drawn by lot and swapped for a rematch.
    seats_by_lot = True
    # Whether both move in secret at once, and may change a move until the other has made theirs.
    moves_at_once = False
    # For a start command: words that people write apart, and the one word that they mean.
    phrases: Mapping[str, str] = {}
    party: PartyRules | None = None

    @abstractmethod
    def begin(self, settings: Settings, rng: Random) -> StateT: ...

    @abstractmethod
    def record(self, state: StateT, /) -> Record: ...

    @abstractmethod
    def restore(self, saved: Record, /) -> StateT:
        """Undo `save`, or read a plain record."""

    @abstractmethod
    def looks_like_move(self, text: str) -> bool:
        """Whether private text was meant as a move, even a wrong one."""

    @abstractmethod
    def read_move(self, text: str, view: ViewT) -> MoveT: ...

    @abstractmethod
    def play(
        self, state: StateT, seat: int, move: MoveT, rng: Random
    ) -> tuple[StateT, Sequence[EventT]]:
        """Return the next position and its public events; none if the move waits for the
        other's."""

    def read_settings(
        self, words: Sequence[str], option: Callable[[str], Any]
    ) -> tuple[Settings, list[str]]:
        """Read settings from the words of a start command and the options, and the words left
        over."""
        return {}, list(words)

    def save(self, state: StateT) -> Record:
        """Describe all of a live game, for the journal."""
        return self.record(state)

    def counts(self, state: StateT) -> bool:
        """Whether a game that is given up here is a loss."""
        return True

    def is_secret(self, text: str) -> bool:
        """Whether `text` must not be typed in a channel, judged without any position."""
        return self.moves_at_once

    def choose(
        self, view: ViewT, seat: int, level: str, rng: Random, keep_going: KeepGoing
    ) -> MoveT:
        """Choose the computer's move, for a game with `levels`."""
        raise NotImplementedError

    def chooses_at_once(self, view: ViewT, level: str) -> bool:
        """Whether `choose` is quick enough for the bot's main thread."""
        return False

    def advise(self, view: ViewT, seat: int, level: str, rng: Random, keep_going: KeepGoing) -> Any:
        """Return a move and the reasons for it, for `Wording.hint`. It runs on the worker
        thread."""
        return self.choose(view, seat, self.levels[-1], rng, keep_going)


class Wording(ABC, Generic[ViewT, MoveT, EventT]):
    """A game's sentences. Only those for private lines are given a player's view."""

    # Whether the plugin has a command `review`.
    has_review = False

    @abstractmethod
    def title(self, settings: Settings) -> str:
        """Name the game that these settings make, such as "Undercut to 40"."""

    @abstractmethod
    def rules(self, scene: Scene, topic: str | None, option: Callable[[str], Any]) -> list[str]: ...

    @abstractmethod
    def narrate(self, scene: Scene, events: Sequence[EventT], view: ViewT) -> str:
        """Tell what a move did. After a game's last move it ends with the total."""

    @abstractmethod
    def prompt(self, scene: Scene, view: ViewT, seat: int, space: int) -> str:
        """Word the private line that tells a player what to do, in at most `space` bytes."""

    def introduction(self) -> str:
        """Say what the game is, in a sentence or two."""
        return ""

    def other_ways(self, scene: Scene) -> str:
        """Name any way to play other than a table, for the help command."""
        return ""

    def recap(self, scene: Scene, view: ViewT, news: Sequence[News]) -> str:
        """Sum up the moves since a player's last private line, to go before the next."""
        return sentences(*(each.text for each in news))

    def hand(self, scene: Scene, view: ViewT, seat: int, space: int) -> str:
        """Show a player's secrets, when it is not their move and for the hand command."""
        return _("I will tell you when it is your move.")

    def tip(
        self, scene: Scene, view: ViewT, given: Collection[str], can_hint: bool, is_first_game: bool
    ) -> Tip | None:
        """Give a newcomer one thing that would help them to move, other than the tips `given`."""
        return None

    def start_choices(self) -> str:
        """Give a sentence on the game's own words for a start command, for the error about
        others."""
        return ""

    def opening(self, scene: Scene, view: ViewT) -> str:
        """Say what follows the title and the players' names in a game's first line."""
        return ""

    def next_up(self, scene: Scene, view: ViewT) -> str:
        """Say what follows `opening` or `narrate` when a person is to move."""
        return ""

    def status(self, scene: Scene, view: ViewT) -> str:
        return ""

    def wants_prompt(self, events: Sequence[EventT], awaited: bool) -> bool:
        """Whether a player gets a `prompt` after these events. Both get one at the start."""
        return awaited

    def blind_prompt(self, scene: Scene) -> str:
        """Word a prompt without secrets, for the channel or a nick that may have changed hands."""
        return _("Send me your moves in private: /msg {bot} <move>").format(bot=scene.bot)

    def keep_it_secret(self, scene: Scene) -> str:
        """Word the refusal of a secret move typed in a channel."""
        return sentences(_("That move is secret, so it is not played."), self.blind_prompt(scene))

    def received(self, scene: Scene, seat: int) -> str:
        """Tell a player that their move is waiting, in a game where both move at once."""
        return _("Got your move.")

    def changed(self, move: MoveT) -> str:
        """Acknowledge a change to a move that is waiting."""
        return _("Your move is changed to {move}.").format(move=move)

    def hint(self, scene: Scene, view: ViewT, seat: int, advice: Any) -> str:
        return _("Hint: play {move}.").format(move=advice)

    def summary(self, view: ViewT) -> str:
        """Describe a finished game's course in a line, without names."""
        return ""


AnyGame = Game[Any, Any, Any, Any]
AnyWording = Wording[Any, Any, Any]
