"""What the machine asks the bot to do. Storing the table and setting its alarm need no asking."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from .events import Event
from .players.presence import Who


class Priority(Enum):
    """How soon a line has to go out."""

    # A game waits for the line.
    NOW = auto()
    # An answer to something that a person sent.
    ANSWER = auto()
    # A copy of the channel's line, or news for a player who is waiting anyway.
    LATER = auto()


class Effect:
    pass


@dataclass(frozen=True)
class Say(Effect):
    # A seat, a nick, or None for the channel.
    to: int | str | None
    text: str
    # A line with a topic replaces an unsent one on that topic, and is dropped after its turn.
    topic: str | None = None
    # To report once the line has gone out.
    then: Event | None = None
    priority: Priority = Priority.NOW
    # Nobody needs the line in order to play.
    is_commentary: bool = False


@dataclass(frozen=True)
class Prompt(Effect):
    """Send a player `audience.private_line`, worded when it leaves: it may hold secrets."""

    to: int
    with_prompt: bool
    priority: Priority
    is_confirmed: bool
    seconds_left: float
    # A newcomer's tip, which goes before the hand and the question. A backlog drops it.
    tip: str = ""


@dataclass(frozen=True)
class Probe(Effect):
    """Ask a player's client whether it is alive, and report `Probed`."""

    to: int


@dataclass(frozen=True)
class CallSubscribers(Effect):
    """Tell the channel's subscribers that somebody, who is not to be called, wants a game."""

    text: str
    apart_from: str


@dataclass(frozen=True)
class TakeOver(Effect):
    """Move all of a person's other seats to the new connection that has been given this one."""

    old: Who
    new: Who


class FreePlayers(Effect):
    """Tell the tournaments that this table no longer keeps its players busy."""


class Think(Effect):
    """Get the computer's move."""


class CatchUp(Effect):
    """Look for absent players whom the channel may hide, read all that the server has for the bot,
    then report `CaughtUp`."""


class Archive(Effect):
    """Add the finished game to the history in the same transaction, and report `Archived`."""
