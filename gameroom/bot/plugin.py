"""The base of a game plugin: its hooks into Limnoria, and the way it declares commands."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Callable, ClassVar

from supybot import callbacks, irclib

from ..rules.errors import GameError
from ..tables.game import AnyGame, AnyWording
from ..text import sendable, unformatted
from ..web import GamePages
from .commands import playing
from .commands.call import Call, Handler
from .events import HANDLERS
from .house import House
from .i18n import _
from .inbox import CLAIM, LITERAL_WORDS, Inbox
from .options import Options
from .outbox import TICKET
from .post import LOCK

# A message older than this is being replayed, as by Scheduler: its nick may have changed hands.
_FRESH_SECONDS = 10


@dataclass(frozen=True)
class Command:
    """Declares a command of a plugin. Without `help`, the handler's docstring is the help.

    One that `nests` can be run by an alias, which anybody may have defined: so it must not be able
    to cost its caller a game, a rating or a secret.
    """

    handler: Handler
    help: str | None = None
    nests: bool = False

    def as_method(self, name: str) -> Callable[..., None]:
        command = self

        def method(self: GamePlugin, irc: Any, msg: Any, args: list[str]) -> None:
            self._run(command, irc, msg, args)

        method.__name__ = name
        method.__doc__ = self.help or _(self.handler.__doc__ or "")
        return method


class GamePlugin(callbacks.Plugin):  # type: ignore[misc]
    game: ClassVar[AnyGame]
    wording: ClassVar[AnyWording]
    pages: ClassVar[GamePages]
    # The commands of seated players that skip Limnoria's flood guard, without the game's prefix.
    quick_commands: ClassVar[Mapping[str, Handler]] = {
        "play": playing.play,
        "hint": playing.hint,
        "status": playing.status,
        "rules": playing.rules,
    }

    def __new__(cls, *args: Any) -> Any:
        # Limnoria's `rename` edits the class, and counts on `reload` to bring a new one.
        declared = {name: value for name, value in vars(cls).items() if isinstance(value, Command)}
        members: dict[str, Any] = {
            name: command.as_method(name) for name, command in declared.items()
        }
        members.update(__module__=cls.__module__, __doc__=cls.__doc__)
        metaclass: Any = type(cls)
        return super().__new__(metaclass(cls.__name__, (cls,), members))

    def __init__(self, irc: Any, options: Options) -> None:
        super().__init__(irc)
        with LOCK:
            self._house = House(self.game, self.wording, options, self.pages)
            self._inbox = Inbox(self, self._house, self.quick_commands)
            # supybot-plugin-doc builds the class without a bot.
            if irc is not None:
                self._house.open()

    def die(self) -> None:
        with LOCK:
            self._house.close()
        super().die()

    def callPrecedence(self, irc: Any) -> tuple[list[Any], list[Any]]:
        """Output filters run last to first, and the others are to see our lines, not tickets."""
        return [plugin for plugin in irc.callbacks if self._must_follow(plugin)], []

    def inFilter(self, irc: Any, msg: Any) -> Any:
        if msg.command != "PRIVMSG" or len(msg.args) < 2:
            return msg
        if msg.channel and not self._inbox.may_name_command(msg.args[1]):
            return msg
        with LOCK:
            rivals = (plugin._inbox for plugin in irc.callbacks if isinstance(plugin, GamePlugin))
            return self._inbox.sift(irc, msg, rivals)

    def __call__(self, irc: Any, msg: Any) -> None:
        # Not through Limnoria's dispatch, which checks the ignore list for every line of talk.
        if CLAIM in msg.tags:
            with LOCK:
                self._inbox.deliver(irc, msg)
        elif msg.command in HANDLERS:
            with LOCK:
                if room := self._house.room_if_open(irc.network):
                    HANDLERS[msg.command](room, msg)

    def outFilter(self, irc: Any, msg: Any) -> Any:
        if TICKET not in msg.tags:
            return msg
        with LOCK:
            return self._house.post.outbox(irc.network).redeem(msg)

    def _must_follow(self, plugin: Any) -> bool:
        """One with its own ideas about order is left alone: a cycle would stop it loading."""
        kind, plain = type(plugin), irclib.IrcCallback
        return (
            kind.outFilter is not plain.outFilter
            and kind.callPrecedence is plain.callPrecedence
            and not plugin.callAfter
        )

    def _run(self, command: Command, irc: Any, msg: Any, args: list[str]) -> None:
        try:
            if not (_is_from_sender(irc, msg) and (command.nests or self._was_typed(irc, msg))):
                raise GameError("Type this command yourself, on a line of its own.")
            words = msg.tags.pop(LITERAL_WORDS, None) or " ".join(map(unformatted, args)).split()
            with LOCK:
                room = self._house.room(irc.network)
                lines = command.handler(Call(room, room.link.sender(msg), msg.channel, words))
        except GameError as error:
            irc.error(sendable(error.translated(_)))
            return
        if not lines:
            irc.noReply()
        elif irc.nested:
            irc.reply(sendable(" ".join(lines)))
        else:
            for line in lines:
                irc.reply(sendable(line), prefixNick=False)

    def _was_typed(self, irc: Any, msg: Any) -> bool:
        """Whether the line starts with this command. Conditional and others hide their nesting."""
        words = [callbacks.canonicalName(word) for word in msg.tagged("addressed").split()[:2]]
        typed = words[1:] if words[:1] == [self.canonicalName()] else words
        return not irc.nested and typed[:1] == self.callingCommand[-1:]


def _is_from_sender(irc: Any, msg: Any) -> bool:
    """False when another plugin runs a command in somebody's name, or on another network."""
    return bool(
        msg.tagged("addressed")
        and msg.tagged("receivedOn") == irc.network
        and time.time() - (msg.tagged("receivedAt") or 0) < _FRESH_SECONDS
    )
