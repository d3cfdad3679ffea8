"""A command, and one use of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, Callable

from supybot import ircdb, ircmsgs, ircutils

from ...rules.errors import GameError
from ...sessions.game import AnyGame, AnyWording
from ...sessions.lobby import Lobby
from ...sessions.players.names import fold, same_channel
from ...sessions.players.presence import Who
from ...sessions.session import Session
from ...sessions.table.table import Place
from ...text import Scene, bare_name
from ..irc.network import Network
from ..limnoria import faults
from ..outgoing.replies import Replies
from ..runtime import speaker, tracker
from ..runtime.identities import Identities
from ..runtime.loaded_plugin import PLUGINS, LoadedPlugin
from ..runtime.room import Room
from ..runtime.storage import Storage

# No nick, account or user@host can be this one's.
_NOBODY = Who("*", "*@*")


@dataclass
class _RanksUnsure(Exception):
    """The command is run again when the server has listed the channel's ops."""

    channel: str


@dataclass(frozen=True)
class Call:
    """One use of a command: who typed which words, and where."""

    room: Room
    # Who sent the line. For a relayed command, use this only to check bans: see `who`.
    sender: Who
    # The command, without the game's prefix.
    name: str
    words: list[str]
    replies: Replies
    # Another plugin runs it, such as Scheduler, so the sender has asked for nothing.
    is_relayed: bool = False

    @property
    def who(self) -> Who:
        """The caller. A relayed call's is nobody, who has no seat, record, channel or rank."""
        return _NOBODY if self.is_relayed else self.sender

    @property
    def channel(self) -> str | None:
        """The channel in which the command was typed, or None in private."""
        return self.replies.channel

    @property
    def plugin(self) -> LoadedPlugin:
        return self.room.plugin

    @property
    def game(self) -> AnyGame:
        return self.room.game

    @property
    def wording(self) -> AnyWording:
        return self.room.wording

    @property
    def storage(self) -> Storage:
        return self.room.storage

    @property
    def network(self) -> Network:
        return self.room.network

    @property
    def identities(self) -> Identities:
        return self.room.identities

    @property
    def scene(self) -> Scene:
        return self.room.scene_in(self.channel)

    @property
    def names(self) -> list[str]:
        """The words, without mode prefixes and stray punctuation."""
        return list(filter(None, map(bare_name, self.words)))

    @property
    def is_owner(self) -> bool:
        return self._has("owner")

    @property
    def hostmask(self) -> str:
        return f"{self.sender.nick}!{self.sender.mask}"

    def run(self, command: Command) -> None:
        try:
            self.replies.say(command.handler(self) or ())
        except _RanksUnsure as unsure:
            self.network.unsure_ranks.discard(fold(unsure.channel))
            self.network.irc.sendMsg(ircmsgs.names(unsure.channel))
            speaker.ask_server(self.room, [], lambda: self.run(command))
        except Exception as error:
            self.replies.refuse(faults.explain(error))

    def command(self, name: str) -> str:
        return self.scene.command(name)

    def in_other_games(self, command: str) -> list[str]:
        """Return how a command is typed in each of the bot's other games."""
        prefix = self.network.command_prefix(self.channel)
        return [each.names.to_type(command, prefix) for each in PLUGINS if each is not self.plugin]

    def option(self, name: str, channel: str | None = None) -> Any:
        options, network, channel = self.plugin.options, self.network, channel or self.channel
        # Looking a channel up adds it to the registry for good, and anybody can invent names.
        if channel and not (network.is_in(channel) or options.knows(name, network.name, channel)):
            channel = None
        return options.get(name, network.name, channel)

    @cached_property
    def lobby(self) -> Lobby:
        """The lobby, after noting at the caller's seats that the caller has just spoken."""
        tracker.saw(self.room, self.who, spoke=True)
        return self.room.lobby

    def place(self) -> Place | None:
        """Return the caller's seat at a live table."""
        return next(iter(self.lobby.players.find(self.who)), None)

    def slow_places(self) -> list[Place]:
        return sorted(self.lobby.slow_players.find(self.who), key=lambda place: place.table.number)

    def seat_in(self, session: Session) -> int | None:
        return self.lobby.seat_in(session, self.who)

    def records(self) -> dict[str, bool]:
        """Map the key of each of the caller's ratings to whether they have proved it theirs."""
        if self.is_relayed:
            return {}
        member, identities = self.network.members.get(self.who.nick), self.identities
        followed = map(identities.person, member.sat_as if member else ())
        seated = (ref.seat.person for ref in self.room.lobby.find(self.who))
        return identities.records(self.who, [*followed, *seated])

    def is_typed_in(self, channel: str) -> bool:
        """Whether it was typed in a channel of this name under every server's case mapping."""
        return fold(self.channel or "*", "ascii") == fold(channel, "ascii")

    def is_inside(self, channel: str) -> bool:
        """Whether all who will read the answer are in that channel."""
        if self.channel:
            return same_channel(self.channel, channel)
        return bool(self.network.members.get(self.who.nick, channel))

    def not_seated(self) -> GameError:
        if self.lobby.parked_players.find(self.who):
            return GameError(
                "Your try at the daily deal waits. {daily} takes it up again.",
                daily=self.command("daily"),
            )
        return GameError(
            "You are not at a table. Type {start} in a channel to open one.",
            start=self.command("start"),
        )

    def channel_and_words(self, usage: str) -> tuple[str, list[str]]:
        """Return the channel that is meant (this one, unless the first word names another) and the
        other words."""
        if self.words and self.network.irc.isChannel(self.words[0]):
            return self.words[0], self.words[1:]
        if self.channel is None:
            raise GameError("Name the channel: {usage}", usage=self.command(usage))
        return self.channel, self.words

    def require_here_or_private(self, channel: str | None) -> None:
        """Refuse a command about one channel that was typed in another."""
        if self.channel and not same_channel(self.channel, channel):
            raise GameError("Ask in that channel, or in private.")

    def is_op(self, channel: str | None) -> bool:
        try:
            self.require_op(channel or "")
        except GameError:
            return False
        return True

    def require_op(self, channel: str) -> None:
        # Limnoria has no capabilities for the rarer kinds of channel, such as +name.
        if self._has(f"{channel},op" if ircutils.isChannel(channel) else "owner"):
            return
        if not self.option("trust_channel_ops"):
            raise GameError("That needs the {channel},op capability.", channel=channel)
        if not self.network.is_op(channel, self.who.nick):
            is_member = self.network.members.get(self.who.nick, channel)
            if is_member and fold(channel) in self.network.unsure_ranks:
                raise _RanksUnsure(channel)
            raise GameError(
                "That needs +o in {channel}, or the {channel},op capability.", channel=channel
            )

    def _has(self, capability: str) -> bool:
        return not self.is_relayed and bool(ircdb.checkCapability(self.hostmask, capability))


class Route(Enum):
    """How a command's line reaches it."""

    USUAL = auto()
    # It takes nicks or channels, whose brackets and bars Limnoria would read as nesting and pipes.
    LITERAL = auto()
    # From a seated player it skips Limnoria's flood guard.
    QUICK = auto()
    # In private it skips the flood guard for anybody. In a channel it is LITERAL.
    QUICK_IN_PRIVATE = auto()


@dataclass(frozen=True)
class Command:
    """A command's handler, and who may run it.

    The handler returns the lines to reply with, if any, or raises GameError. Its docstring is
    the help, unless the plugin has its own.

    A command that `nests` can be run in its caller's name by an alias. Anybody may have defined
    that alias, so the command must not be able to cost its caller a game, a rating or a secret.

    A command that `relays` can be run by any plugin, such as Scheduler or MessageParser, in
    nobody's name: see `Call.is_relayed`. So does an alias, unless the command also nests.
    """

    handler: Callable[[Call], list[str] | None]
    route: Route = Route.USUAL
    nests: bool = False
    relays: bool = False
