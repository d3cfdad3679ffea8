"""A relay between the bot and a real server, which imitates servers that cannot be installed."""

import re
import selectors
import socket
import threading
import time
from contextlib import suppress

from gameroom.cli.play.process import LOOPBACK
from gameroom.cli.play.wire import Message

from .client import BOT
from .limits import LIMITS

# ircu stops reading a client at so many seconds of debt, and disconnects it at so many bytes.
MOST_DEBT, MOST_UNREAD = 10, 1024
REFUSALS = {
    439: "Target change too fast. Please wait 60 seconds.",
    707: "Targets changing too fast, message dropped",
}
_REFUSAL_PONG = re.compile(rb" PONG .*refused/(\d+)")
_GREETING = re.compile(rb"(:\S+ 004 \S+ \S+ )\S+")
_MESSAGES = ("PRIVMSG", "NOTICE")
_TICK = 0.02


class Relay:
    """Give it to a bot in place of `server`. It serves one connection at a time.

    `like` names the server in `limits.LIMITS` whose greeting and limits it takes on. `refused` has
    the numeric, by nick, with which private lines to that nick are dropped. While `is_cut`, the
    connection is ended and a new one is left waiting. While `is_frozen`, lines wait both ways.
    """

    def __init__(self, server, like=None):
        self.like = like
        self.refused = {}
        self.is_cut = self.is_frozen = False
        self.excess_floods = 0
        self.most_unread = 0
        self.dropped = 0
        self._limits, self._refusals = LIMITS[like](), []
        self._in_debt_until = 0.0
        self._server_port = server.port
        self._listener = socket.create_server((LOOPBACK, 0))
        self._listener.settimeout(_TICK)
        self.port = self._listener.getsockname()[1]
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._thread.join()
        self._listener.close()

    def _serve(self):
        while not self._closing.is_set():
            if self.is_cut:
                time.sleep(_TICK)
                continue
            with suppress(OSError):
                bot, _ = self._listener.accept()
                with bot, socket.create_connection((LOOPBACK, self._server_port)) as server:
                    self._in_debt_until = 0.0
                    self._relay(bot, server)

    def _relay(self, bot, server):
        unread = {bot: bytearray(), server: bytearray()}
        with selectors.DefaultSelector() as selector:
            for end in unread:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(end, selectors.EVENT_READ)
            while not (self._closing.is_set() or self.is_cut):
                for key, _ in selector.select(_TICK):
                    if not (data := key.fileobj.recv(65536)):
                        return
                    unread[key.fileobj] += data
                if self.is_frozen:
                    continue
                if self._is_flooded(len(unread[bot])):
                    bot.sendall(b"ERROR :Closing Link: (Excess Flood)\r\n")
                    server.sendall(b"QUIT :Excess Flood\r\n")
                    return
                while self._reads_on() and (line := _take_line(unread[bot])):
                    self._charge(line)
                    server.sendall(self._for_server(line))
                while line := _take_line(unread[server]):
                    bot.sendall(self._for_bot(line))

    def _is_flooded(self, unread):
        if self.like != "ircu":
            return False
        self.most_unread = max(self.most_unread, unread)
        self.excess_floods += unread > MOST_UNREAD
        return unread > MOST_UNREAD

    def _reads_on(self):
        return self._in_debt_until - time.monotonic() < MOST_DEBT

    def _charge(self, line):
        self._in_debt_until = max(self._in_debt_until, time.monotonic()) + self._limits.cost(line)

    def _for_server(self, line):
        """A refusal travels as a PING, so that it keeps its place among the server's answers."""
        message = _parse(line)
        if message.command not in _MESSAGES:
            return line
        if numeric := self.refused.get(message.target):
            self._refusals.append(f"{numeric} {BOT} {message.target} :{REFUSALS[numeric]}")
        elif refusal := self._limits.refusal(message.command, message.target, time.time()):
            self._refusals.append(refusal)
        else:
            return line
        return f"PING :refused/{len(self._refusals) - 1}\r\n".encode()

    def _for_bot(self, line):
        if self.like and (greeting := _GREETING.match(line)):
            return greeting[1] + self._limits.version.encode() + line[greeting.end() :]
        if refusal := _REFUSAL_PONG.search(line):
            return f":irc.test {self._refusals[int(refusal[1])]}\r\n".encode()
        message = _parse(line)
        is_counted = message.command in _MESSAGES and b"!" in line.partition(b" ")[0]
        if is_counted and not self._limits.passes(message.nick, message.target, time.time()):
            self.dropped += 1
            return b""
        return line


def _parse(line):
    return Message.parse(line.decode(errors="replace").rstrip("\r\n"))


def _take_line(buffer):
    """Removes and returns the first whole line; empty if there is none."""
    end = buffer.find(b"\n") + 1
    line = bytes(buffer[:end])
    del buffer[:end]
    return line
