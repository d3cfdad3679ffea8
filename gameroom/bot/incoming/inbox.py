"""Takes the players' moves out of the stream before Limnoria treats them as commands.

That keeps them from its flood guard, its log, its error replies and its message history. The same
route skips its checks, so those are made here: the ignore list, `disable` and capabilities.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from supybot import ircdb, ircmsgs

from ...rules.errors import GameError
from ...sessions import events
from ...text import move_text
from .. import uptime
from ..commands.call import Call, Command, Route
from ..commands.explaining import QUIT
from ..commands.which_game import ambiguous
from ..lifecycle import room_for, room_if_open
from ..limnoria import faults, internals
from ..outgoing.replies import Replies
from ..runtime.connection import connection_to
from ..runtime.loaded_plugin import LoadedPlugin
from .allowance import Allowance
from .routing import BARE_WORDS, PARTY, Sender
from .wrapping import Meant, unwrap

INTERCEPTED = "gameroom.intercepted"
LITERAL_WORDS = "gameroom.words"


@dataclass(frozen=True)
class _Interception:
    inbox: Inbox
    command: str
    words: list[str]
    # It was taken for a line from somebody who has a seat, or may be about to get one back.
    needs_seat: bool = False
    is_edit: bool = False
    # Other games that the text fits just as well.
    rivals: Sequence[Inbox] = ()


class Inbox:
    """One game's inbox. `sift` sees a message before any plugin, and `deliver` acts on it."""

    def __init__(
        self, callback: Any, plugin: LoadedPlugin, commands: Mapping[str, Command]
    ) -> None:
        self._callback = callback
        self._plugin = plugin
        self._commands = commands
        self._names = plugin.names
        self._allowance = Allowance()
        quick = (Route.QUICK, Route.QUICK_IN_PRIVATE)
        bare = {name: name for name, command in commands.items() if command.route in quick}
        self._bare_words = {**bare, **BARE_WORDS}

    def sift(self, irc: Any, msg: Any, inboxes: Sequence[Inbox]) -> Any:
        """Intercept the message if it is a player's, and return it as the other plugins are to see
        it."""
        if msg.tagged(INTERCEPTED) or ircmsgs.isCtcp(msg):
            return msg
        if msg.tagged("emulatedEcho") or (msg.nick == irc.nick != msg.args[0]):
            room = room_if_open(self._plugin, irc.network)
            if room and not msg.channel and any(map(room.lobby.named, msg.args[0].split(","))):
                internals.redact_history(irc, msg)
            return msg
        is_old = connection_to(irc.network).playback.is_old(msg)
        if "batch" in msg.server_tags and not is_old:
            return msg
        meant = unwrap(irc, msg)
        command, words = self._split(meant)
        if is_old:
            return self._sift_old(irc, msg, meant, command)
        # Whoever gets the line, even an alias of the old name, it may hold a secret.
        is_old_play = meant.word(0) == f"{self._plugin.game.command_prefix}play"
        if meant.is_private and (command in ("play", PARTY) or is_old_play):
            internals.redact_history(irc, msg)
        if command:
            return self._sift_named(irc, msg, meant, command, words)
        if meant.is_private and not any(inbox._split(meant)[0] for inbox in inboxes):
            return self._sift_bare(irc, msg, meant, inboxes)
        return msg

    def _sift_named(self, irc: Any, msg: Any, meant: Meant, command: str, words: list[str]) -> Any:
        """Route a line that starts with the name of one of this game's commands."""
        name, route = self._names.current(command), self._commands[command].route
        # Limnoria prefers the longest name, but an alias called "ucplay 3" must not hear of a move.
        asked = [name] if command == "play" else [name, *words]
        names_plugin = meant.word(0) != name
        if not names_plugin and internals.plugins_for(irc, asked) not in ([], [self._callback]):
            return msg
        if route is Route.QUICK_IN_PRIVATE and meant.is_private and self._plugin.storage:
            words = [word.strip('"“”') for word in words]
            return _intercept(irc, msg, _Interception(self, command, words))
        sender = self._sender(irc, msg) if route is Route.QUICK else None
        if sender and (sender.place or sender.ghost or sender.must_log_in):
            return _intercept(irc, msg, _Interception(self, command, words, True, meant.is_edit))
        if sender and command == "play" and meant.is_private and sender.has_party:
            return _intercept(irc, msg, _Interception(self, PARTY, words))
        if meant.is_edit or self._callback.isDisabled(name):
            return msg
        if route in (Route.LITERAL, Route.QUICK_IN_PRIVATE):
            msg.tag(LITERAL_WORDS, [word.strip('"“”') for word in words])
            words = []
        msg.tag("addressed", " ".join([self._callback.name(), name, *words]))
        return msg

    def _sift_bare(self, irc: Any, msg: Any, meant: Meant, inboxes: Sequence[Inbox]) -> Any:
        """Route private text that names no game's command."""
        command, words = "play", meant.words
        # An edit or a question must not resign a game.
        if not meant.is_edit and not (meant.word(0) == "resign" and "?" in "".join(words)):
            known = (inbox._bare_words.get(meant.word(0)) for inbox in inboxes)
            if found := next(filter(None, known), None):
                command, words = found, words[1:]
        wants_help = len(meant.words) == 1 and command == "help"
        if len(meant.words) == 1 and meant.word(0) == QUIT:
            # The owner's is Limnoria's.
            command, words = "help", [QUIT]
            wants_help = not ircdb.checkCapability(msg.prefix, "owner")
        bids = {
            inbox: sender.bid(command, words)
            for inbox in inboxes
            if command in inbox._commands and (sender := inbox._sender(irc, msg))
        }
        best = max((bid.fit for bid in bids.values()), default=None)
        fitting = [inbox for inbox, bid in bids.items() if best and bid.fit is best]
        if fitting[:1] != [self]:
            return msg
        is_command = not meant.is_edit and internals.plugins_for(irc, meant.words)
        if is_command and not (wants_help or self._is_surely_move(irc, msg, meant.words)):
            if meant.words != str(msg.tagged("addressed")).split():
                # Still wrapped, it would be an invalid command, which Limnoria logs.
                msg.tag("addressed", " ".join(meant.words))
            return msg
        _fit, command, words = bids[self]
        if command == "rematch" and len(fitting) == 1:
            # Through Limnoria, so that starting a game counts against its flood guard.
            msg.tag("addressed", f"{self._callback.name()} {self._names.current(command)}")
            return msg
        taken = _Interception(self, command, words, command != PARTY, meant.is_edit, fitting[1:])
        return _intercept(irc, msg, taken)

    def _sift_old(self, irc: Any, msg: Any, meant: Meant, command: str) -> Any:
        """Disarm a line that a bouncer has replayed: it runs no command, and plays no move."""
        sender = self._sender(irc, msg)
        place = sender.place if sender else None
        name = command or (place and meant.word(0))
        is_move = name in ("play", PARTY) or self._plugin.game.looks_like_move(
            move_text(meant.words)
        )
        if (
            meant.is_private
            and is_move
            and (command or not internals.plugins_for(irc, meant.words))
        ):
            if sender and place:
                sender.room.report(place.table.id, events.Replayed(place.at, msg.nick))
            msg = internals.redact_history(irc, msg)
        elif not command:
            return msg
        msg.tag("addressed", "")
        return msg

    def deliver(self, irc: Any, msg: Any) -> None:
        """Run the command of a message that this inbox has intercepted."""
        taken = msg.tagged(INTERCEPTED)
        if taken.inbox is not self:
            return
        del msg.tags[INTERCEPTED]
        room = room_for(self._plugin, irc.network)
        sender = Sender(room, who := room.network.sender(msg))
        is_in_game = bool(taken.needs_seat or sender.place or sender.has_party)
        replies = Replies.to(msg, room.network, room.outbox, is_in_game)
        try:
            if not self._admits(sender, msg, taken.command):
                return
            _require_clear(taken)
            if taken.needs_seat and (ghost := sender.ghost):
                is_move = taken.command == "play" and not msg.channel
                move = move_text(taken.words) if is_move else ""
                room.apply(ghost.table, events.Claimed(ghost.at, who, move))
                return
            if taken.needs_seat and sender.must_log_in:
                raise GameError(
                    "If you have a game under an account, identify first. Then send that again."
                )
        except GameError as error:
            replies.refuse(faults.explain(error))
            return
        Call(room, who, taken.command, taken.words, replies).run(self._commands[taken.command])

    def _admits(self, sender: Sender, msg: Any, command: str) -> bool:
        """Make the checks that Limnoria would have made. Some refuse in silence, and some raise."""
        plugin, place = self._plugin, sender.place or sender.ghost

        def tell_table() -> None:
            if place:
                sender.room.report(place.table.id, events.MoveNotTaken())

        if plugin.permissions.is_ignored(msg.prefix, msg.channel):
            tell_table()
            return False
        person = sender.place.seat.person.key if sender.place else sender.who.mask
        limit = plugin.options.get("moves_per_minute")
        if not self._allowance.admit((sender.room.network.name, person), uptime.seconds(), limit):
            return False
        try:
            plugin.permissions.check(msg.prefix, msg.channel, plugin.game.command_prefix + command)
        except GameError:
            tell_table()
            raise
        return True

    def _split(self, meant: Meant) -> tuple[str, list[str]]:
        """Return which of this game's commands a line starts with, and the rest.

        An edit is only ever read as a move.
        """
        at = int(meant.word(0) == self._callback.canonicalName())
        is_games_name = at and meant.is_private and len(meant.words) == 1
        command = "help" if is_games_name else self._names.command_called(meant.word(at))
        return ("" if meant.is_edit and command != "play" else command), meant.words[at + 1 :]

    def _sender(self, irc: Any, msg: Any) -> Sender | None:
        room = room_if_open(self._plugin, irc.network)
        return Sender(room, room.network.sender(msg)) if room and room.lobby else None

    def _is_surely_move(self, irc: Any, msg: Any, words: list[str]) -> bool:
        """Whether the words read as a move in the sender's game.

        An alias that is called 3 or R6Y must not be told of a move, nor replace it.
        """
        sender, text = self._sender(irc, msg), move_text(words)
        place = sender.place if sender else None
        if sender and sender.has_party and text.isdigit():
            return True
        if not (place and place.table.is_playing and any(map(str.isdigit, text))):
            return False
        try:
            self._plugin.game.read_move(text, place.view)
        except GameError:
            return False
        return True


def _require_clear(taken: _Interception) -> None:
    """Refuse text that fits several games, or an edit of a move that cannot be taken back.

    No refusal quotes the text, which may be a mistyped password.
    """
    if taken.rivals:
        commands = sorted(it._names.to_type(taken.command) for it in (taken.inbox, *taken.rivals))
        raise ambiguous(commands, is_move=taken.command == "play")
    if taken.is_edit and not taken.inbox._plugin.game.moves_at_once:
        raise GameError(
            "A line that starts with * is an edit, so it is not played. Send your move as a new"
            " line, with any sign at its end."
        )


def _intercept(irc: Any, msg: Any, taken: _Interception) -> Any:
    if not msg.channel:
        msg = internals.redact_history(irc, msg)
    msg.tag("addressed", "")
    msg.tag(INTERCEPTED, taken)
    return msg
