"""Takes the players' moves out of the stream before Limnoria treats them as commands.

That keeps them from its flood guard, its log, its error replies and its message history. The same
route skips its checks, so those are made here: the ignore list, `disable` and capabilities.
"""

from __future__ import annotations

import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any

from supybot import callbacks, ircdb, ircmsgs

from ...rules.errors import GameError
from ...tables.table import Place
from ...text import listed, plain, unformatted
from .. import faults, internals
from ..commands.call import Call, Command, Route
from ..service import Service
from . import routing
from .allowance import Allowance

CLAIM = "gameroom.claim"
LITERAL_WORDS = "gameroom.words"


@dataclass(frozen=True)
class _Claim:
    inbox: Inbox
    command: str
    words: list[str]
    # Other games that the text fits just as well.
    rivals: Sequence[Inbox] = ()


class Inbox:
    def __init__(self, plugin: Any, service: Service, commands: Mapping[str, Command]) -> None:
        self._plugin = plugin
        self._service = service
        self._commands = commands
        self._prefix = service.game.command_prefix
        self._allowance = Allowance()
        # A cheap first test, which nearly all of a channel's talk fails.
        self.may_name_command = re.compile(f"{self._prefix}(?:{'|'.join(commands)})", re.I).search

    def sift(self, irc: Any, msg: Any, inboxes: Sequence[Inbox]) -> Any:
        """The message as the other plugins are to see it."""
        if msg.tagged(CLAIM) or "batch" in msg.server_tags or ircmsgs.isCtcp(msg):
            return msg
        if msg.tagged("emulatedEcho") or (msg.nick == irc.nick != msg.args[0]):
            runner = self._service.runner_if_open(irc.network)
            if runner and not msg.channel and runner.lobby.players.named(msg.args[0]):
                internals.redact_history(irc, msg)
            return msg
        text = _addressed(irc, msg)
        command, words = self._split(text.split(), private=not msg.channel)
        if not command:
            return msg if msg.channel else self._sift_bare(irc, msg, text, inboxes)
        route = self._commands[command].route
        is_quick = route is Route.QUICK or (route is Route.QUICK_IN_PRIVATE and not msg.channel)
        if route is Route.LITERAL:
            msg.tag("addressed", f"{self._plugin.name()} {self._prefix}{command}")
            msg.tag(LITERAL_WORDS, [word.strip('"') for word in words])
        elif is_quick and self._place(irc, msg):
            return _claim(irc, msg, _Claim(self, command, words))
        elif command == "play" and not msg.channel:
            internals.redact_history(irc, msg)
        return msg

    def deliver(self, irc: Any, msg: Any) -> None:
        claim = msg.tagged(CLAIM)
        if claim.inbox is not self:
            return
        del msg.tags[CLAIM]
        place = self._place(irc, msg)
        if not place or ircdb.checkIgnored(msg.prefix, msg.channel or ""):
            return
        runner = self._service.runner(irc.network)
        player = irc.network, place.seat.person.key
        try:
            limit = self._service.options.get("moves_per_minute")
            if not self._allowance.admit(player, monotonic(), limit):
                return
            self._check_allowed(msg, self._prefix + claim.command)
            if claim.rivals:
                raise _unclear(" ".join(claim.words), [self, *claim.rivals])
            call = Call(self._service, runner, runner.network.sender(msg), msg.channel, claim.words)
            for number, line in enumerate(self._commands[claim.command].handler(call) or ()):
                key = player, claim.command, number, line if claim.words else None
                runner.speaker.answer(None, msg.nick, line, key)
        except Exception as error:
            runner.speaker.refuse(msg.channel, msg.nick, faults.explain(error))

    def _sift_bare(self, irc: Any, msg: Any, text: str, inboxes: Sequence[Inbox]) -> Any:
        """Private text that names none of this game's commands."""
        fitting = routing.best(
            (inbox, routing.fit(plain(text), inbox._service.game, inbox._place(irc, msg)))
            for inbox in inboxes
        )
        if fitting[:1] != [self] or any(inbox._split(text.split(), True)[0] for inbox in inboxes):
            return msg
        if _is_command(irc, text) and not self._is_surely_move(irc, msg, text):
            return msg
        return _claim(irc, msg, _Claim(self, "play", text.split(), fitting[1:]))

    def _is_surely_move(self, irc: Any, msg: Any, text: str) -> bool:
        """An alias that is called 3 or R6Y must not be told of a move, nor replace it."""
        place = self._place(irc, msg)
        if not (place and place.table.is_playing and any(map(str.isdigit, text))):
            return False
        try:
            self._service.game.read_move(plain(text), place.view)
        except GameError:
            return False
        return True

    def _place(self, irc: Any, msg: Any) -> Place | None:
        """The sender's seat, also one whose game has just ended."""
        runner = self._service.runner_if_open(irc.network)
        if not (runner and runner.lobby):
            return None
        who = runner.network.sender(msg)
        return next(iter(runner.lobby.players.find(who)), None) or runner.lobby.last_place(who)

    def _split(self, words: list[str], private: bool) -> tuple[str, list[str]]:
        """Which of this game's commands the words start with, and the rest."""
        if len(words) > 1 and words[0].lower() == self._plugin.name().lower():
            words = words[1:]
        first = plain(words[0]).lower() if words else ""
        if private:
            # People add the prefix that they know from the channel, whatever this bot's is.
            first = first.lstrip(string.punctuation)
        command = first.removeprefix(self._prefix)
        return (command, words[1:]) if command != first and command in self._commands else ("", [])

    def _check_allowed(self, msg: Any, command: str) -> None:
        plugin = self._plugin.canonicalName()
        if self._plugin.isDisabled(command):
            raise GameError("The bot's owner has disabled {command}.", command=command)
        for name in (command, [plugin], [plugin, command]):
            if callbacks.checkCommandCapability(msg, self._plugin, name):
                raise GameError("You do not have the capability to use {command}.", command=command)


def _unclear(text: str, inboxes: Sequence[Inbox]) -> GameError:
    """It does not quote the text, which may be a mistyped password."""
    if inboxes[0]._service.game.looks_like_move(plain(text)):
        return GameError(
            "That could be for more than one of your games, so it is not played. Put one of these"
            " before it: {commands}.",
            commands=", ".join(sorted(f"{inbox._prefix}play" for inbox in inboxes)),
        )
    return GameError(
        "That is not a move in any of your games. For help: {commands}.",
        commands=listed(sorted(f"{inbox._prefix}rules" for inbox in inboxes)),
    )


def _claim(irc: Any, msg: Any, claim: _Claim) -> Any:
    if not msg.channel:
        msg = internals.redact_history(irc, msg)
    msg.tag("addressed", "")
    msg.tag(CLAIM, claim)
    return msg


def _addressed(irc: Any, msg: Any) -> str:
    """The text that is meant for the bot, read as if it had no colours."""
    text = unformatted(msg.args[1])
    return str(
        callbacks.addressed(irc, msg if text == msg.args[1] else internals.retold(msg, text))
    )


def _is_command(irc: Any, text: str) -> bool:
    names = [callbacks.canonicalName(word) for word in text.split()[:5]]
    plugins = (plugin for plugin in irc.callbacks if hasattr(plugin, "getCommand"))
    return bool(names) and any(plugin.getCommand(names) for plugin in plugins)
