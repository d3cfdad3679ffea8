"""The base of a game plugin: its commands, and its hooks into Limnoria."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Any, Callable, ClassVar

from supybot import callbacks, conf, irclib
from supybot.dynamicScope import DynamicScope

from ..i18n import unwrapped
from ..rules.errors import GameError
from ..sessions.game import AnyGame, AnyWording
from ..text import sendable, size, unformatted
from ..web.layout import GamePages
from . import lifecycle
from .commands import catalogue
from .commands.call import Call, Command
from .incoming import network_events, session_events
from .incoming.inbox import INTERCEPTED, LITERAL_WORDS, Inbox
from .limnoria.i18n import _
from .limnoria.timer import LOCK
from .options import Options
from .outgoing.outbox import TICKET
from .outgoing.replies import Replies
from .runtime.connection import connection_to
from .runtime.loaded_plugin import LoadedPlugin

# A message older than this is being replayed, as by Scheduler: its nick may have changed hands.
_FRESH_SECONDS = 10
_MESSAGES = ("PRIVMSG", "NOTICE", "TAGMSG")
_NEWS = {*network_events.HANDLERS, *session_events.HANDLERS}
# The first plugin to get a message updates what they share.
_SEEN = "gameroom.seen"


class GamePlugin(callbacks.Plugin):  # type: ignore[misc]
    game: ClassVar[AnyGame]
    wording: ClassVar[AnyWording]
    pages: ClassVar[GamePages | None] = None
    # Beyond the catalogue's, and by their names without the game's prefix.
    own_commands: ClassVar[Mapping[str, Command]] = {}
    own_help: ClassVar[Mapping[str, str]] = {}

    def __new__(cls, *args: Any) -> Any:
        # Limnoria's `rename` edits the class, and counts on `reload` to bring a new one.
        members: dict[str, Any] = {"__module__": cls.__module__, "__doc__": cls.__doc__}
        for name, command in cls._commands().items():
            method = _as_method(name, command, cls.own_help.get(name))
            # By this mark `CommandNames` knows it under any name.
            vars(method)["command"] = name
            members[cls.game.command_prefix + name] = method
        members[cls.game.name] = _as_method("help", catalogue.INTRODUCTION, None)
        metaclass: Any = type(cls)
        return super().__new__(metaclass(cls.__name__, (cls,), members))

    def __init__(self, irc: Any, options: Options | None = None) -> None:
        super().__init__(irc)
        options = options or Options(self.name(), self.game.levels, has_pages=bool(self.pages))
        with LOCK:
            self._loaded = LoadedPlugin(self, options, self._commands())
            self._inbox = Inbox(self, self._loaded, self._commands())
            # supybot-plugin-doc builds the class without a bot.
            if irc is not None:
                lifecycle.start(self._loaded)

    @classmethod
    def _commands(cls) -> dict[str, Command]:
        with_computer = catalogue.WITH_A_COMPUTER if cls.game.levels else {}
        return {**catalogue.FOR_EVERY_GAME, **with_computer, **cls.own_commands}

    def die(self) -> None:
        with LOCK:
            lifecycle.stop(self._loaded)
        super().die()

    def getPluginHelp(self) -> str:
        return sendable(self._loaded.names.updated(_(unwrapped(self.__doc__ or ""))))

    def getCommandHelp(self, command: list[str], simpleSyntax: bool | None = None) -> str:
        """Return a command's help as Limnoria does, but translate it when it is asked for."""
        if simpleSyntax is None:
            asking = DynamicScope()
            simpleSyntax = conf.supybot.reply.showSimpleSyntax.getSpecific(
                getattr(asking.irc, "network", None), getattr(asking.msg, "channel", None)
            )()
        method = self.getCommandMethod(command)
        doc = self._loaded.names.updated(_(unwrapped(method.__doc__))) if method.__doc__ else None
        describe = callbacks.getSyntax if simpleSyntax else callbacks.getHelp
        return sendable(describe(method, callbacks.formatCommand(command), doc))

    def callPrecedence(self, irc: Any) -> tuple[list[Any], list[Any]]:
        """Place this plugin before those that filter output.

        Output filters run last to first, and the others are to see our lines, not tickets.
        """
        return [plugin for plugin in irc.callbacks if self._must_follow(plugin)], []

    def inFilter(self, irc: Any, msg: Any) -> Any:
        if msg.command in _MESSAGES and msg.args and not msg.channel:
            with LOCK:
                self._count_private_line(irc, msg)
        if msg.command != "PRIVMSG" or len(msg.args) < 2:
            return msg
        if msg.channel and not self._loaded.names.occur_in(msg.args[1]):
            return msg
        with LOCK:
            inboxes = [plugin._inbox for plugin in irc.callbacks if isinstance(plugin, GamePlugin)]
            return self._inbox.sift(irc, msg, inboxes)

    def __call__(self, irc: Any, msg: Any) -> None:
        if INTERCEPTED in msg.tags:
            with LOCK:
                self._inbox.deliver(irc, msg)
        elif msg.command in _NEWS:
            with LOCK:
                self._read_news(irc, msg)
        # Only for a game's own doJoin and the like: Limnoria's dispatch checks the ignore list
        # for every line of talk.
        if self.dispatchCommand(msg.command, msg.args):
            super().__call__(irc, msg)

    def outFilter(self, irc: Any, msg: Any) -> Any:
        with LOCK:
            outbox = connection_to(irc.network).outbox
            if TICKET in msg.tags:
                msg = outbox.redeem(msg)
            # Output filters run last to first, so only the first plugin sees no tickets.
            if msg and next(each for each in irc.callbacks if isinstance(each, GamePlugin)) is self:
                outbox.flow.count(size(str(msg)))
            return msg

    def _count_private_line(self, irc: Any, msg: Any) -> None:
        """Count it here, since a move never becomes news."""
        if network_events.DEAFENING not in msg.tags:
            network_events.count_private_line(connection_to(irc.network), msg)
        room = lifecycle.room_if_open(self._loaded, irc.network)
        if room and msg.tagged(network_events.DEAFENING):
            session_events.deafened(room)

    def _read_news(self, irc: Any, msg: Any) -> None:
        connection = connection_to(irc.network)
        if msg.command in network_events.HANDLERS and not msg.tagged(_SEEN):
            msg.tag(_SEEN)
            if not connection.playback.is_old(msg):
                network_events.HANDLERS[msg.command](connection, msg)
        room = lifecycle.room_if_open(self._loaded, irc.network)
        if room and msg.command in session_events.HANDLERS and not connection.playback.is_old(msg):
            session_events.HANDLERS[msg.command](room, msg)

    def _must_follow(self, plugin: Any) -> bool:
        """Whether a plugin has to come after this one.

        One with its own ideas about order is left alone: a cycle would stop it loading.
        """
        kind, plain = type(plugin), irclib.IrcCallback
        return (
            kind.outFilter is not plain.outFilter
            and kind.callPrecedence is plain.callPrecedence
            and not plugin.callAfter
        )

    def _run(self, name: str, command: Command, irc: Any, msg: Any, args: list[str]) -> None:
        with LOCK:
            connection = connection_to(irc.network)
            replies = Replies.to(msg, connection.network, connection.outbox)
            is_from_sender, lines = _is_from_sender(irc, msg), None
            is_relayed = not (is_from_sender and (command.nests or self._was_typed(irc, msg)))
            # The channel of a line from another network is not ours of the same name.
            is_foreign = msg.tagged("receivedOn") not in (None, irc.network)
            try:
                if is_relayed and (is_foreign or not command.relays):
                    raise GameError("Type this command yourself, on a line of its own.")
                words = msg.tags.pop(LITERAL_WORDS, None) or unformatted(" ".join(args)).split()
                room, who = (
                    lifecycle.room_for(self._loaded, irc.network),
                    connection.network.sender(msg),
                )
                call = Call(room, who, name, words, replies, is_relayed)
                # What Scheduler keeps may be older than the connection, and is no playback.
                if _is_fresh(msg) and connection.playback.is_old(msg):
                    pass
                elif irc.nested:
                    lines = command.handler(call)
                else:
                    call.run(command)
            except GameError as error:
                if irc.nested or not is_from_sender:
                    irc.error(sendable(error.translated(_)))
                    return
                replies.refuse(error.translated(_))
        if lines:
            irc.reply(sendable(" ".join(lines)))
        else:
            irc.noReply()

    def _was_typed(self, irc: Any, msg: Any) -> bool:
        """Whether the line starts with this command. Conditional and others hide their nesting."""
        words = [callbacks.canonicalName(word) for word in msg.tagged("addressed").split()[:2]]
        typed = words[1:] if words[:1] == [self.canonicalName()] else words
        return not irc.nested and typed[:1] == self.callingCommand[-1:]


def _as_method(name: str, command: Command, own_help: str | None) -> Callable[..., None]:
    def method(self: GamePlugin, irc: Any, msg: Any, args: list[str]) -> None:
        self._run(name, command, irc, msg, args)

    method.__doc__ = own_help or command.handler.__doc__
    return method


def _is_from_sender(irc: Any, msg: Any) -> bool:
    """Whether the sender has just sent this here, and no plugin runs it in their name."""
    is_here = msg.tagged("receivedOn") == irc.network
    return bool(msg.tagged("addressed") and is_here and _is_fresh(msg))


def _is_fresh(msg: Any) -> bool:
    return time.time() - (msg.tagged("receivedAt") or 0) < _FRESH_SECONDS
