"""Limnoria's HTTP server, kept from waiting for visitors while any of our pages are on it.

It serves one connection at a time, waits for each for ever, and makes a plugin that unloads wait
too. It has no option for any of that, so this module replaces two of its methods for a while.
"""

from __future__ import annotations

import io
import socket
import threading
import time
from functools import cache, partial
from typing import Any

from supybot import httpserver, log

# For the whole of a request to arrive, and again for the whole of the answer to be taken.
DEADLINE_SECONDS = 10.0
MAX_VISITORS = 64

# Our pages that are on the server, by name.
HOOKED: dict[str, Any] = {}
_vacancies = threading.Semaphore(MAX_VISITORS)
# Other plugins' pages count on being asked one at a time.
_answering = threading.Lock()


def hook(name: str, callback: Any) -> None:
    # On the class and beforehand, because a new server has its first visitor before we see it.
    httpserver.RealSupyHTTPServer.process_request = _admit
    HOOKED[name] = callback
    try:
        httpserver.hook(name, callback)
        if not httpserver.http_servers:
            # Older versions of Limnoria raise; newer ones only log why.
            raise OSError("the HTTP server did not start; see supybot.servers.http.port")
    except OSError:
        unhook(name)
        raise


def unhook(name: str) -> None:
    """Remove our pages. It returns at once, with the port free if nothing else needs the server."""
    servers = [server for server in httpserver.http_servers if hasattr(server, "socket")]
    for server in servers:
        server.shutdown = partial(_close, server)
    try:
        httpserver.unhook(name)
    finally:
        for server in servers:
            del server.shutdown
        del HOOKED[name]
        if not HOOKED:
            del httpserver.RealSupyHTTPServer.process_request


def _close(server: Any) -> None:
    def finish() -> None:
        type(server).shutdown(server)
        server.server_close()

    # A reload binds the port again before the server's thread has noticed anything.
    try:
        server.socket.shutdown(socket.SHUT_RDWR)
    except OSError:
        # Only Linux can shut a listening socket down.
        server.server_close()
    threading.Thread(target=finish, name="HTTP shutdown", daemon=True).start()


def _admit(server: Any, connection: socket.socket, address: Any) -> None:
    def serve() -> None:
        try:
            _buffering(server.RequestHandlerClass)(visitor, address, server)
        except OSError as error:
            log.debug("A web visitor left early: %s", error)
        except Exception:
            server.handle_error(visitor, address)
        finally:
            server.shutdown_request(visitor)
            _vacancies.release()

    _vacancies.acquire()
    visitor = _Visitor(connection)
    try:
        threading.Thread(target=serve, name="HTTP visitor", daemon=True).start()
    except RuntimeError:
        _vacancies.release()
        visitor.close()
        raise


class _Visitor(socket.socket):
    """A socket's own timeout starts afresh with each byte. This one's does not."""

    def __init__(self, connection: socket.socket) -> None:
        super().__init__(fileno=connection.detach())
        self._deadlines: dict[str, float] = {}

    def recv_into(self, *arguments: Any) -> int:
        self._allow("request")
        return super().recv_into(*arguments)

    def sendall(self, *arguments: Any) -> None:
        self._allow("answer")
        super().sendall(*arguments)

    def _allow(self, part: str) -> None:
        now = time.monotonic()
        left = self._deadlines.setdefault(part, now + DEADLINE_SECONDS) - now
        if left <= 0:
            raise socket.timeout("timed out")
        self.settimeout(left)


@cache
def _buffering(handler: Any) -> Any:
    """Return the server's handler, made to hold up nobody while a visitor reads slowly."""

    def do_X(self: Any, *arguments: Any, **options: Any) -> None:
        visitor, self.wfile = self.wfile, io.BytesIO()
        try:
            with _answering:
                handler.do_X(self, *arguments, **options)
        finally:
            answer, self.wfile = self.wfile.getvalue(), visitor
        visitor.write(answer)

    return type(handler.__name__, (handler,), {"do_X": do_X})
