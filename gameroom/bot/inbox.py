"""Takes the players' moves out of the stream before Limnoria treats them as commands.

That keeps them from its flood guard, its log, its error replies and its message history. The same
route skips its checks, so those are made here: the ignore list, `disable` and capabilities.
"""

from __future__ import annotations

import re
import string
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from supybot import callbacks, ircdb, ircmsgs

from ..rules.errors import GameError
from ..tables.clocks import admit_move
from ..tables.table import Seat
from ..text import plain, unformatted
from .commands.call import Call, Handler
from .house import House, Room
from .i18n import _

CLAIM = "gameroom.claim"
LITERAL_WORDS = "gameroom.words"
# These take nicks or channels, whose brackets and bars Limnoria would read as nesting and pipes.
_LITERAL = ("start", "join", "stats", "forget", "setoption", "showoptions", "stop")
# These answer where they are asked, so in a channel they stay under the flood guard.
_TALKATIVE = ("status", "rules")
_REDACTED = "(secret)"


@dataclass(frozen=True)
class _Claim:
    inbox: Inbox
    command: str
    words: list[str]


class Inbox:
    def __init__(self, plugin: Any, house: House, quick: Mapping[str, Handler]) -> None:
        self._plugin = plugin
        self._house = house
        self._quick = quick
        self._prefix = house.game.command_prefix
        names = "|".join((*quick, *_LITERAL))
        # A cheap first test, which nearly all of a channel's talk fails.
        self.may_name_command = re.compile(f"{self._prefix}(?:{names})", re.IGNORECASE).search

    def sift(self, irc: Any, msg: Any, rivals: Iterable[Inbox]) -> Any:
        """The message as the other plugins are to see it."""
        if msg.tagged(CLAIM) or "batch" in msg.server_tags or ircmsgs.isCtcp(msg):
            return msg
        room = self._house.busy_room(irc.network)
        if msg.tagged("emulatedEcho") or (msg.nick == irc.nick != msg.args[0]):
            if room and not msg.channel and room.lobby.players.named(msg.args[0], room.link):
                _redact_history(irc, msg)
            return msg
        text = _addressed(irc, msg)
        command, words = self._split(text.split(), private=not msg.channel)
        if command in _LITERAL:
            msg.tag("addressed", f"{self._plugin.name()} {self._prefix}{command}")
            msg.tag(LITERAL_WORDS, [word.strip('"') for word in words])
        elif command in _TALKATIVE and msg.channel:
            pass
        elif command in self._quick and room and _seat(room, msg):
            return self._claim(irc, msg, command, words)
        elif command == "play" and not msg.channel:
            _redact_history(irc, msg)
        elif not msg.channel and self._has_best_right(irc, msg, text, rivals):
            return self._claim(irc, msg, "play", text.split())
        return msg

    def deliver(self, irc: Any, msg: Any) -> None:
        claim = msg.tagged(CLAIM)
        if claim.inbox is not self:
            return
        del msg.tags[CLAIM]
        room = self._house.busy_room(irc.network)
        seat = room and _seat(room, msg)
        if not (room and seat) or ircdb.checkIgnored(msg.prefix, msg.channel or ""):
            return
        try:
            if self._admit(seat):
                self._check_allowed(msg, self._prefix + claim.command)
                call = Call(room, room.link.sender(msg), msg.channel, claim.words)
                for number, line in enumerate(self._quick[claim.command](call) or ()):
                    key = seat, claim.command, number, line if claim.words else None
                    room.voice.say(None, msg.nick, line, key)
        except GameError as error:
            room.voice.refuse(msg.channel, msg.nick, error.translated(_))

    def right_to(self, network: str, msg: Any, text: str) -> int:
        """How good a claim this game has to a line of private text; 0 is none."""
        room, game = self._house.busy_room(network), self._house.game
        seat = room and _seat(room, msg)
        if not seat:
            return 0
        is_live = seat.table.outcome is None
        if game.looks_like_move(plain(text)):
            return 3 + is_live
        return 1 + game.takes_loose_text if is_live else 0

    def _has_best_right(self, irc: Any, msg: Any, text: str, rivals: Iterable[Inbox]) -> bool:
        right = self.right_to(irc.network, msg, text)
        if not right or (_is_command(irc, text) and not self._is_surely_move(irc, msg, text)):
            return False
        others = [rival for rival in rivals if rival is not self]
        return not any(
            rival.right_to(irc.network, msg, text) > right or rival._split(text.split(), True)[0]
            for rival in others
        )

    def _is_surely_move(self, irc: Any, msg: Any, text: str) -> bool:
        """An alias that is called 3 or R6Y must not be told of a move, nor replace it."""
        room = self._house.room(irc.network)
        seat = _seat(room, msg)
        if not (seat and seat.table.is_playing and any(map(str.isdigit, text))):
            return False
        try:
            room.game.read_move(plain(text), seat.table.position.view(seat.index))
        except GameError:
            return False
        return True

    def _split(self, words: list[str], private: bool) -> tuple[str, list[str]]:
        """Which of the commands that the inbox cares for the words start with, and the rest."""
        if len(words) > 1 and words[0].lower() == self._plugin.name().lower():
            words = words[1:]
        first = plain(words[0]).lower() if words else ""
        if private:
            # People add the prefix that they know from the channel, whatever this bot's is.
            first = first.lstrip(string.punctuation)
        command = first.removeprefix(self._prefix)
        if command != first and (command in self._quick or command in _LITERAL):
            return command, words[1:]
        return "", words

    def _claim(self, irc: Any, msg: Any, command: str, words: list[str]) -> Any:
        if not msg.channel:
            _redact_history(irc, msg)
            msg = _redacted(msg)
        msg.tag("addressed", "")
        msg.tag(CLAIM, _Claim(self, command, words))
        return msg

    def _admit(self, seat: Seat) -> bool:
        limit = self._house.options.get("moves_per_minute")
        is_admitted = admit_move(seat, time.time(), limit)
        was_told, seat.told_to_slow_down = seat.told_to_slow_down, not is_admitted
        if not (is_admitted or was_told):
            raise GameError(
                "That is more than {limit} moves in a minute. Wait a little, then send it again.",
                limit=limit,
            )
        return is_admitted

    def _check_allowed(self, msg: Any, command: str) -> None:
        plugin = self._plugin.canonicalName()
        if self._plugin.isDisabled(command):
            raise GameError("The bot's owner has disabled {command}.", command=command)
        for name in (command, [plugin], [plugin, command]):
            if callbacks.checkCommandCapability(msg, self._plugin, name):
                raise GameError("You do not have the capability to use {command}.", command=command)


def _seat(room: Room, msg: Any) -> Seat | None:
    """The sender's seat, also one whose game has just ended."""
    who = room.link.sender(msg)
    seats = room.lobby.players.find(who, room.link)
    return seats[0] if seats else room.presence.last_seat_of(who)


def _addressed(irc: Any, msg: Any) -> str:
    """The text that is meant for the bot, read as if it had no colours."""
    text = unformatted(msg.args[1])
    if text != msg.args[1]:
        channel, msg = msg.channel, ircmsgs.IrcMsg(msg=msg, args=(msg.args[0], text))
        msg.channel = channel
        msg.tags.pop("addressed", None)
    return str(callbacks.addressed(irc, msg))


def _is_command(irc: Any, text: str) -> bool:
    names = [callbacks.canonicalName(word) for word in text.split()[:5]]
    plugins = (plugin for plugin in irc.callbacks if hasattr(plugin, "getCommand"))
    return bool(names) and any(plugin.getCommand(names) for plugin in plugins)


def _redacted(msg: Any) -> Any:
    copy = ircmsgs.IrcMsg(msg=msg, args=(msg.args[0], _REDACTED))
    copy.channel = None
    copy.tags.pop("addressed", None)
    return copy


def _redact_history(irc: Any, msg: Any) -> None:
    """SedRegex and others repeat what they find there."""
    history = irc.state.history
    if history and (history[-1].command, history[-1].prefix) == (msg.command, msg.prefix):
        history[-1] = _redacted(msg)
