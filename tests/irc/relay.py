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

# What ircu (Undernet, QuakeNet) allows a client.
SECONDS_A_LINE, BYTES_A_SECOND, MOST_DEBT, MOST_UNREAD = 2, 120, 10, 1024
# Solanum (Libera.Chat) passes a client so many private lines, then adds a penalty.
FLOOD_COUNT, FLOOD_PENALTY = 10, 2
VERSIONS = {"ircu": b"u2.10.12.19", "solanum": b"solanum-1.0-dev"}
REFUSALS = {
    439: "Target change too fast. Please wait 60 seconds.",
    707: "RecipientLimit changing too fast, message dropped",
}
_REFUSAL_PONG = re.compile(rb" PONG .*refused/(\d+)/(\S+)")
_GREETING = re.compile(rb"(:\S+ 004 \S+ \S+ )\S+")
_PRIVATE_LINE = re.compile(rf":\S+!\S+ (?:PRIVMSG|NOTICE) {BOT} ".encode())
_TICK = 0.02


class FloodCount:
    """Solanum's count of the private lines to one client, which runs down by one a second."""

    def __init__(self):
        self._count = self._counted_at = 0
        self._is_deaf = False

    def admits(self, now):
        second = int(now)
        if second > self._counted_at + 1:
            self._count = max(0, self._count - (second - self._counted_at))
            self._counted_at = second
            self._is_deaf &= self._count > 0
        if self._is_deaf:
            return False
        self._is_deaf = self._count >= FLOOD_COUNT
        self._count += FLOOD_PENALTY if self._is_deaf else 1
        return not self._is_deaf


class Relay:
    """Give it to a bot in place of `server`. It serves one connection at a time.

    `like` "ircu", it greets as one and reads the bot by its sum. `like` "solanum", it greets as one
    and drops private lines to the bot by its count, whoever has voice. `refused` has the numeric,
    by nick, with which private lines to that nick are dropped. While `is_cut`, the connection is
    ended and a new one is left waiting.
    """

    def __init__(self, server, like=None):
        self.like = like
        self.refused = {}
        self.is_cut = False
        self.excess_floods = 0
        self.most_unread = 0
        self.dropped = 0
        self._flood_count = FloodCount()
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
        if self.like == "ircu":
            cost = SECONDS_A_LINE + len(line.partition(b" ")[2].rstrip()) // BYTES_A_SECOND
            self._in_debt_until = max(self._in_debt_until, time.monotonic()) + cost

    def _for_server(self, line):
        """A refusal travels as a PING, so that it keeps its place among the server's answers."""
        message = Message.parse(line.decode(errors="replace").rstrip("\r\n"))
        numeric = message.command in ("PRIVMSG", "NOTICE") and self.refused.get(message.target)
        return f"PING :refused/{numeric}/{message.target}\r\n".encode() if numeric else line

    def _for_bot(self, line):
        if self.like and (greeting := _GREETING.match(line)):
            line = greeting[1] + VERSIONS[self.like] + line[greeting.end() :]
            if self.like == "solanum":
                line += f":irc.test 005 {BOT} TARGMAX=PRIVMSG:4 :are supported\r\n".encode()
        is_counted = self.like == "solanum" and _PRIVATE_LINE.match(line)
        if is_counted and not self._flood_count.admits(time.time()):
            self.dropped += 1
            return b""
        return _as_refusal(line)


def _as_refusal(line):
    if not (refusal := _REFUSAL_PONG.search(line)):
        return line
    numeric, nick = int(refusal[1]), refusal[2].decode()
    return f":irc.test {numeric} {BOT} {nick} :{REFUSALS[numeric]}\r\n".encode()


def _take_line(buffer):
    """Removes and returns the first whole line; empty if there is none."""
    end = buffer.find(b"\n") + 1
    line = bytes(buffer[:end])
    del buffer[:end]
    return line
