"""What the machine asks the bot to do. Storing the table and setting its alarm need no asking."""

from __future__ import annotations

from dataclasses import dataclass

from .events import Event


class Effect:
    pass


@dataclass(frozen=True)
class Say(Effect):
    # A seat, or None for the channel.
    to: int | None
    text: str
    # With a topic, the line replaces an unsent one on it, and is dropped when the turn is over.
    topic: str | None = None
    # To report once the line has gone out.
    then: Event | None = None


@dataclass(frozen=True)
class Prompt(Effect):
    """Send a player `audience.prompt`, worded when it leaves: it may hold secrets."""

    to: int


class Think(Effect):
    """Get the computer's move."""


class CatchUp(Effect):
    """Read all that the server has for the bot, then report `CaughtUp`."""


class File(Effect):
    """The game is finished. Add it to the history in the same transaction, and report `Filed`."""
