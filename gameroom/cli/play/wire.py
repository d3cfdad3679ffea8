"""The client's side of the IRC protocol: lines in, lines out."""

from __future__ import annotations

import contextlib
import re
import socket
import threading
from collections.abc import Iterator
from dataclasses import dataclass

from .process import LOOPBACK

FORMATTING = re.compile(r"\x03(?:([0-9][0-9]?)(?:,[0-9][0-9]?)?)?|[\x00-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """Remove IRC colours, and any control character that a terminal would obey."""
    return FORMATTING.sub("", text)


@dataclass(frozen=True)
class Message:
    raw: str
    tags: str
    source: str
    command: str
    params: tuple[str, ...]

    @classmethod
    def parse(cls, raw: str) -> Message:
        rest, tags, source = raw, "", ""
        if rest.startswith("@"):
            tags, _, rest = rest[1:].partition(" ")
        if rest.startswith(":"):
            source, _, rest = rest[1:].partition(" ")
        head, has_trailing, trailing = rest.partition(" :")
        command, *params = [word for word in head.split(" ") if word] or [""]
        if has_trailing:
            params.append(trailing)
        return cls(raw, tags, source, command.upper(), tuple(params))

    @property
    def nick(self) -> str:
        return self.source.partition("!")[0]

    @property
    def target(self) -> str:
        return self.params[0] if self.params else ""

    @property
    def text(self) -> str:
        return plain(self.params[-1]) if self.params else ""


class IrcSocket:
    """A connection to a server on this machine. One thread may read while others send."""

    def __init__(self, port: int) -> None:
        # Importing Limnoria sets a default timeout, after which silence would end the connection.
        self._socket = socket.create_connection((LOOPBACK, port), timeout=None)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._sending = threading.Lock()

    def send(self, line: str) -> None:
        with self._sending:
            self._socket.sendall(f"{line}\r\n".encode(errors="replace"))

    def messages(self) -> Iterator[Message]:
        """Yield what the server sends until the connection ends, and answer its pings."""
        with contextlib.suppress(OSError), self._socket.makefile("rb") as lines:
            for line in lines:
                message = Message.parse(line.decode(errors="replace").rstrip("\r\n"))
                if message.command == "PING":
                    self.send(f"PONG :{message.text}")
                else:
                    yield message

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
