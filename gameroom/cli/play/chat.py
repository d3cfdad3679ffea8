"""A one-channel IRC client: what is typed becomes messages, and messages become lines to show."""

from __future__ import annotations

import contextlib
import threading
import time
import zlib
from collections import deque
from typing import Callable

from ..errors import CommandError
from ..games import MODULES
from .botconfig import OWNER
from .options import BOT_NICK, DEFAULT_CHANNEL
from .wire import IrcSocket, Message

HELP = (
    "Type a move by itself, such as 3 or R6Y, and it goes to the bot in private.",
    "/msg NICK TEXT is a private message. /names lists who is here. /quit leaves.",
)
# A line is 512 bytes, with the command, both names and the sender's host.
_LONGEST_TEXT = 350
_QUIET_SECONDS = 2.0
_LINGER_SECONDS = 15.0


def is_move(text: str) -> bool:
    return any(game.looks_like_move(text) for game in MODULES.values())


def describe(message: Message, own_nick: str) -> str | None:
    """Return the line to show for a message, with its IRC colours; None for protocol chatter."""
    nick, last = message.nick, message.params[-1] if message.params else ""
    if message.command in ("PRIVMSG", "NOTICE"):
        private = "(private) " if message.target.lower() == own_nick.lower() else ""
        if last.startswith("\x01ACTION "):
            return f"{private}* {nick} {last.partition(' ')[2]}"
        return None if last.startswith("\x01") else f"{private}<{nick}> {last}"
    if message.command == "JOIN" and nick != own_nick:
        return f"-- {nick} has joined."
    if message.command in ("PART", "QUIT"):
        return f"-- {nick} has left."
    if message.command == "NICK":
        return f"-- {nick} is now {last}."
    if message.command == "353":
        return f"-- Here: {last}"
    if message.command.isdigit() and message.command[0] in "45":
        return f"-- {': '.join(message.params[1:])}"
    return None


class Chat:
    def __init__(self, port: int, show: Callable[[str], None]) -> None:
        self.nick = ""
        self._show = show
        self._connection = IrcSocket(port)
        self._messages = self._connection.messages()
        self._reader: threading.Thread | None = None
        self._closing = False
        self._heard_in_channel: deque[str] = deque(maxlen=3)
        self._last_activity = time.monotonic()

    def log_in(self, wanted: str) -> None:
        """Register as `wanted`, or as `wanted2` and so on if that is taken."""
        self.nick, number = wanted, 1
        while not self._try_nick():
            number += 1
            self.nick = f"{wanted}{number}"

    def identify(self, password: str) -> bool:
        """Become the bot's owner. A password, because any local user can copy a hostmask."""
        self._connection.send(f"PRIVMSG {BOT_NICK} :user identify {OWNER} {password}")
        reply = self._next(lambda message: message.nick == BOT_NICK or message.command == "401")
        return reply.nick == BOT_NICK and not reply.text.startswith("Error")

    def join(self, on_lost: Callable[[], None]) -> None:
        """Enter the channel, and from now on show what arrives."""
        self._connection.send(f"JOIN {DEFAULT_CHANNEL}")
        self._reader = threading.Thread(target=self._listen, args=(on_lost,), daemon=True)
        self._reader.start()

    def type(self, line: str) -> bool:
        """Act on a typed line. False means that the person has left."""
        self._last_activity = time.monotonic()
        line = line.strip()
        word, *rest = line.split(None, 2) or [""]
        command = word.lower()
        if command in ("/quit", "/exit"):
            return False
        if command == "/msg" and len(rest) == 2:
            self._say(*rest)
        elif command == "/names":
            self._send(f"NAMES {DEFAULT_CHANNEL}")
        elif line.startswith("/"):
            for help_line in HELP:
                self._show(f"-- {help_line}")
        elif line:
            self._say(BOT_NICK if is_move(line) else DEFAULT_CHANNEL, line)
        return True

    def linger(self) -> None:
        """Wait until all is quiet, since a script's input ends before the answers arrive."""
        deadline = time.monotonic() + _LINGER_SECONDS
        while time.monotonic() < min(deadline, self._last_activity + _QUIET_SECONDS):
            time.sleep(0.05)

    def close(self) -> None:
        self._closing = True
        self._send("QUIT :Bye")
        self._connection.close()
        if self._reader:
            self._reader.join()

    def _try_nick(self) -> bool:
        # The bot tells local players apart by ident. This one also finds a seat after a restart.
        ident = f"u{zlib.crc32(self.nick.lower().encode()):08x}"
        self._connection.send(f"USER {ident} 0 * :gameroom play")
        self._connection.send(f"NICK {self.nick}")
        answer = self._next(lambda message: message.command in ("376", "422", "432", "433"))
        if answer.command == "432":
            raise CommandError(
                f"The server refuses the nick {self.nick}. Give another with --nick."
            )
        return answer.command != "433"

    def _next(self, wanted: Callable[[Message], bool]) -> Message:
        for message in self._messages:
            if wanted(message):
                return message
        raise CommandError("The IRC server closed the connection.")

    def _say(self, target: str, text: str) -> None:
        text = text.replace("\r", " ").replace("\0", "")
        if len(f"{target}{text}".encode(errors="replace")) > _LONGEST_TEXT:
            self._show(f"-- Not sent: keep a line under {_LONGEST_TEXT} bytes.")
            return
        private = "" if target.lower() == DEFAULT_CHANNEL else f"(private, to {target}) "
        self._show(f"{private}<{self.nick}> {text}")
        self._send(f"PRIVMSG {target} :{text}")

    def _send(self, line: str) -> None:
        # The reader notices a lost connection, and says so.
        with contextlib.suppress(OSError):
            self._connection.send(line)

    def _is_repeat(self, message: Message) -> bool:
        """Whether this is the bot's private copy of a result that the channel has just shown."""
        if message.command != "PRIVMSG" or message.nick != BOT_NICK:
            return False
        if message.target.lower() == DEFAULT_CHANNEL:
            self._heard_in_channel.append(message.text)
            return False
        return "Total:" in message.text and any(
            message.text in each for each in self._heard_in_channel
        )

    def _listen(self, on_lost: Callable[[], None]) -> None:
        try:
            for message in self._messages:
                self._last_activity = time.monotonic()
                if (line := describe(message, self.nick)) and not self._is_repeat(message):
                    self._show(line)
            if not self._closing:
                self._show("-- The server has stopped.")
        except BrokenPipeError:
            pass  # Nobody reads our output any more.
        finally:
            if not self._closing:
                on_lost()
