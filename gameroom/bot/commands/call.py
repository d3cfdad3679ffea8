"""One use of a command."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable, Optional

from supybot import ircdb, ircutils

from ...rules.errors import GameError
from ...tables.table import Seat, Who
from ...text import Scene
from ..house import Room


@dataclass(frozen=True)
class Call:
    room: Room
    who: Who
    # None in private.
    channel: str | None
    words: list[str]

    @property
    def scene(self) -> Scene:
        return self.room.voice.scene_in(self.channel)

    @property
    def names(self) -> list[str]:
        """The words, without the colon or comma that tab completion adds to a nick."""
        return [word.rstrip(":,") or word for word in self.words]

    @property
    def is_owner(self) -> bool:
        return self._has("owner")

    def command(self, name: str) -> str:
        return self.scene.command(name)

    def option(self, name: str, channel: str | None = None) -> Any:
        options, link, channel = self.room.house.options, self.room.link, channel or self.channel
        # Looking a channel up adds it to the registry for good, and anybody can invent names.
        if channel and not (link.is_in(channel) or options.knows(name, link.network, channel)):
            channel = None
        return options.get(name, link.network, channel)

    def seat(self) -> Seat:
        """The caller's seat at a game in progress."""
        seat = self.room.presence.seat_of(self.who)
        if seat is None and self.room.presence.last_seat_of(self.who):
            raise GameError(
                "Your game has ended. Type {rematch} to play again.",
                rematch=self.command("rematch"),
            )
        if seat is None:
            raise self.not_seated()
        if seat.table.is_open:
            raise GameError("Your game has not begun: the table is waiting for an opponent.")
        return seat

    def not_seated(self) -> GameError:
        return GameError(
            "You are not at a table. Type {start} in a channel to open one.",
            start=self.command("start"),
        )

    def channel_and_words(self, usage: str) -> tuple[str, list[str]]:
        """For a command about a channel: this one, unless its first word names another."""
        if self.words and self.room.link.irc.isChannel(self.words[0]):
            return self.words[0], self.words[1:]
        if self.channel is None:
            raise GameError("Name the channel: {usage}", usage=self.command(usage))
        return self.channel, self.words

    def require_op(self, channel: str) -> None:
        # Limnoria has no capabilities for the rarer kinds of channel, such as +name.
        if self._has(f"{channel},op" if ircutils.isChannel(channel) else "owner"):
            return
        if not self.option("trust_channel_ops"):
            raise GameError("That needs the {channel},op capability.", channel=channel)
        if not self.room.link.is_op(channel, self.who.nick):
            raise GameError(
                "That needs +o in {channel}, or the {channel},op capability.", channel=channel
            )

    def _has(self, capability: str) -> bool:
        return bool(ircdb.checkCapability(f"{self.who.nick}!{self.who.mask}", capability))


# Returns the lines to reply with, if any, or raises GameError.
Handler = Callable[[Call], Optional[list[str]]]
