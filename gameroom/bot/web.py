"""Puts a game's pages on Limnoria's HTTP server."""

from __future__ import annotations

from typing import Any

from supybot import httpserver, log

from ..store import History
from ..web import GamePages, Response, Site, game_path

# Limnoria serves one connection at a time and waits for it for ever, also when a plugin unloads.
IDLE_SECONDS = 2


def game_url(base_url: str, name: str, game_id: int) -> str:
    """The address of a game's page, given the public address of the HTTP server's root."""
    return f"{base_url.rstrip('/')}/{name.lower()}/{game_path(game_id)}"


class WebPages:
    """Serves `/<name>/` from `start` to `stop`, either of which may be called repeatedly."""

    def __init__(self, name: str, history: History, pages: GamePages) -> None:
        self._name = name.lower()
        self._site = Site(self._name, history.public, pages)
        self._title = pages.title
        self._started = False

    def start(self) -> None:
        if not self._started:
            httpserver.hook(self._name, _Callback(self._title, self._site))
            self._started = True

    def stop(self) -> None:
        if not self._started:
            return
        self._started = False
        servers = list(httpserver.http_servers)
        httpserver.unhook(self._name)
        for server in servers:
            # Limnoria leaves a stopped server's port open, where the next start could not bind.
            if server not in httpserver.http_servers and hasattr(server, "socket"):
                server.server_close()


class _Callback(httpserver.SupyHTTPServerCallback):  # type: ignore[misc]
    fullpath = True

    def __init__(self, title: str, site: Site) -> None:
        super().__init__()
        self.name = title
        self._site = site

    def doHook(self, server: Any, subdir: str) -> None:
        handler = getattr(server, "RequestHandlerClass", None)
        if handler is not None and handler.timeout is None:
            server.RequestHandlerClass = type(
                handler.__name__, (handler,), {"timeout": IDLE_SECONDS}
            )

    def doGetOrHead(self, handler: Any, path: str, write_content: bool) -> None:
        try:
            response = self._site.get(path)
        except Exception:
            log.exception("Could not draw a page of %s:", self.name)
            response = self._site.failure(path)
        _send(handler, response, write_content)

    def doPost(self, handler: Any, path: str, form: object = None) -> None:
        _send(handler, self._site.read_only(path), write_content=True)


def _send(handler: Any, response: Response, write_content: bool) -> None:
    # Through the handler: the shortcuts on a callback are shared by the IPv4 and IPv6 threads.
    try:
        handler.send_response(response.status)
        for name, value in response.headers.items():
            handler.send_header(name, value)
        handler.end_headers()
        if write_content:
            handler.wfile.write(response.body)
    except OSError as error:
        log.debug("A visitor left before the page was sent: %s", error)
