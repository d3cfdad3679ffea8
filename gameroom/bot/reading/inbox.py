"""Takes the players' moves out of the stream before Limnoria treats them as commands.

That keeps them from its flood guard, its log, its error replies and its message history. The same
route skips its checks, so those are made here: the ignore list, `disable` and capabilities.
"""

from __future__ import annotations

import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from supybot import callbacks, ircmsgs

from ...rules.errors import GameError
from ...tables import events
from ...tables.table import Place
from ...text import plain, unformatted
from .. import faults, internals, uptime
from ..commands.call import Call, Command, Route
from ..running.runner import Runner
from ..sending.replies import Replies
from ..service import Service
from . import routing
from .allowance import Allowance

INTERCEPTED = "gameroom.intercepted"
LITERAL_WORDS = "gameroom.words"


@dataclass(frozen=True)
class _Interception:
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
        """Intercept the message if it is a player's, and return it as the other plugins are to see
        it."""
        if msg.tagged(INTERCEPTED) or ircmsgs.isCtcp(msg):
            return msg
        if msg.tagged("emulatedEcho") or (msg.nick == irc.nick != msg.args[0]):
            runner = self._service.runner_if_open(irc.network)
            if runner and not msg.channel and runner.lobby.named(msg.args[0]):
                internals.redact_history(irc, msg)
            return msg
        is_old = self._service.shared.link(irc.network).playback.is_old(msg)
        if "batch" in msg.server_tags and not is_old:
            return msg
        text = _addressed(irc, msg)
        command, words = self._split(text.split(), private=not msg.channel)
        if is_old:
            return self._sift_old(irc, msg, text, command)
        if not command:
            return msg if msg.channel else self._sift_bare(irc, msg, text, inboxes)
        route = self._commands[command].route
        is_quick = route is Route.QUICK or (route is Route.QUICK_IN_PRIVATE and not msg.channel)
        if is_quick and (self._place(irc, msg) or (route is Route.QUICK and self._ghost(irc, msg))):
            return _intercept(irc, msg, _Interception(self, command, words))
        if route in (Route.LITERAL, Route.QUICK_IN_PRIVATE):
            msg.tag("addressed", f"{self._plugin.name()} {self._prefix}{command}")
            msg.tag(LITERAL_WORDS, [word.strip('"') for word in words])
        elif command == "play" and not msg.channel:
            internals.redact_history(irc, msg)
        return msg

    def _sift_old(self, irc: Any, msg: Any, text: str, command: str) -> Any:
        """Disarm a replayed line: a command never runs, and a move is neither played nor quoted."""
        name = command or (self._place(irc, msg) and _bare(text.partition(" ")[0]))
        is_move = name == "play" or self._service.game.looks_like_move(plain(text))
        if msg.channel or not is_move or (not command and _is_command(irc, text)):
            if command:
                msg.tag("addressed", "")
            return msg
        if place := self._place(irc, msg):
            runner = self._service.runner(irc.network)
            runner.report(place.table.id, events.Replayed(place.at, msg.nick))
        msg = internals.redact_history(irc, msg)
        msg.tag("addressed", "")
        return msg

    def deliver(self, irc: Any, msg: Any) -> None:
        taken = msg.tagged(INTERCEPTED)
        if taken.inbox is not self:
            return
        del msg.tags[INTERCEPTED]
        service, own = self._service, self._place(irc, msg)
        place = own or self._ghost(irc, msg)
        if place is None:
            return
        runner = service.runner(irc.network)
        if service.permissions.is_ignored(msg.prefix, msg.channel):
            runner.report(place.table.id, events.MoveNotTaken())
            return
        who = runner.network.sender(msg)
        replies = Replies.to(msg, runner.network, runner.outbox, is_in_game=True)
        try:
            player = irc.network, place.seat.person.key if own else who.mask
            limit = service.options.get("moves_per_minute")
            if not self._allowance.admit(player, uptime.seconds(), limit):
                return
            self._check_allowed(runner, place, msg, taken.command)
            if taken.rivals:
                raise _unclear(taken, [self, *taken.rivals])
            if own is None:
                is_move = taken.command == "play" and not msg.channel
                move = plain(" ".join(taken.words)) if is_move else ""
                runner.apply(place.table, events.Claimed(place.at, who, move))
                return
        except GameError as error:
            replies.refuse(faults.explain(error))
            return
        Call(service, runner, who, taken.command, taken.words, replies).run(
            self._commands[taken.command]
        )

    def _sift_bare(self, irc: Any, msg: Any, text: str, inboxes: Sequence[Inbox]) -> Any:
        """Route private text that names none of this game's commands."""
        if any(inbox._split(text.split(), True)[0] for inbox in inboxes):
            return msg
        command, words = "play", text.split()
        if words and any(inbox._is_quick(words[0]) for inbox in inboxes):
            command, words = _bare(words[0]), words[1:]
        fitting = routing.best((each, each._fit(irc, msg, command, words)) for each in inboxes)
        if fitting[:1] != [self]:
            return msg
        if _is_command(irc, text) and not self._is_surely_move(irc, msg, text):
            return msg
        return _intercept(irc, msg, _Interception(self, command, words, fitting[1:]))

    def _is_quick(self, word: str) -> bool:
        """Whether the word is a command that a player can type without the game's prefix."""
        command = self._commands.get(_bare(word))
        return bool(command and command.route in (Route.QUICK, Route.QUICK_IN_PRIVATE))

    def _fit(self, irc: Any, msg: Any, command: str, words: list[str]) -> routing.Fit:
        game, places, text = self._service.game, self._places(irc, msg), plain(" ".join(words))
        if command not in self._commands:
            fits = []
        elif command != "play":
            fits = [routing.fit_of_command(command, place) for place in places]
        elif not places and game.looks_like_move(text) and self._ghost(irc, msg):
            fits = [routing.Fit.MOVE_OUTSIDE_GAME]
        else:
            fits = [routing.fit(text, game, place) for place in places]
        return max(fits, default=routing.Fit.NONE)

    def _ghost(self, irc: Any, msg: Any) -> Place | None:
        """Return the seat in which the sender may have left a dead connection."""
        runner = self._service.runner_if_open(irc.network)
        place = runner.lobby.players.ghost_of(runner.network.sender(msg)) if runner else None
        return place if place and place.table.is_playing and place.table.channel else None

    def _is_surely_move(self, irc: Any, msg: Any, text: str) -> bool:
        """Whether the text reads as a move in the sender's game.

        An alias that is called 3 or R6Y must not be told of a move, nor replace it.
        """
        place = self._place(irc, msg)
        if not (place and place.table.is_playing and any(map(str.isdigit, text))):
            return False
        try:
            self._service.game.read_move(plain(text), place.view)
        except GameError:
            return False
        return True

    def _place(self, irc: Any, msg: Any) -> Place | None:
        return next(iter(self._places(irc, msg)), None)

    def _places(self, irc: Any, msg: Any) -> list[Place]:
        """List the sender's live seat or else one whose game has just ended, and their slow
        games."""
        runner = self._service.runner_if_open(irc.network)
        if not (runner and runner.lobby):
            return []
        lobby, who = runner.lobby, runner.network.sender(msg)
        live, last = lobby.players.find(who)[:1], lobby.last_place(who)
        return [*live, *lobby.slow_players.find(who), *([last] if last and not live else [])]

    def _split(self, words: list[str], private: bool) -> tuple[str, list[str]]:
        """Return which of this game's commands the words start with, and the rest."""
        if len(words) > 1 and words[0].lower() == self._plugin.name().lower():
            words = words[1:]
        first = (_bare(words[0]) if private else plain(words[0]).lower()) if words else ""
        command = first.removeprefix(self._prefix)
        return (command, words[1:]) if command != first and command in self._commands else ("", [])

    def _check_allowed(self, runner: Runner, place: Place, msg: Any, command: str) -> None:
        try:
            self._service.permissions.check(msg.prefix, msg.channel, self._prefix + command)
        except GameError:
            runner.report(place.table.id, events.MoveNotTaken())
            raise


def _unclear(taken: _Interception, inboxes: Sequence[Inbox]) -> GameError:
    """Make the error for text that fits several games.

    It does not quote the text, which may be a mistyped password.
    """

    def commands(name: str) -> str:
        return ", ".join(sorted(inbox._prefix + name for inbox in inboxes))

    if taken.command != "play":
        return GameError(
            "For which game? Use one of: {commands}.", commands=commands(taken.command)
        )
    if taken.inbox._service.game.looks_like_move(plain(" ".join(taken.words))):
        return GameError(
            "That could be for more than one of your games, so it is not played. Put one of these"
            " before it: {commands}.",
            commands=commands("play"),
        )
    return GameError(
        "That is not a move in any of your games. For help: {commands}.", commands=commands("rules")
    )


def _bare(word: str) -> str:
    """Strip a word of punctuation.

    People add the prefix that they know from the channel, whatever this bot's is.
    """
    return plain(word).lower().strip(string.punctuation)


def _intercept(irc: Any, msg: Any, taken: _Interception) -> Any:
    if not msg.channel:
        msg = internals.redact_history(irc, msg)
    msg.tag("addressed", "")
    msg.tag(INTERCEPTED, taken)
    return msg


def _addressed(irc: Any, msg: Any) -> str:
    """Return the text that is meant for the bot, read as if it had no colours."""
    text = unformatted(msg.args[1])
    if not msg.channel:
        text = re.sub(rf"(?i)^\s*@?{re.escape(irc.nick)}[:,]?\s+", "", text)
    return str(
        callbacks.addressed(irc, msg if text == msg.args[1] else internals.with_text(msg, text))
    )


def _is_command(irc: Any, text: str) -> bool:
    names = [callbacks.canonicalName(word) for word in text.split()[:5]]
    plugins = (plugin for plugin in irc.callbacks if hasattr(plugin, "getCommand"))
    return bool(names) and any(plugin.getCommand(names) for plugin in plugins)
