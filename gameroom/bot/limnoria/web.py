"""Puts a game's pages on Limnoria's HTTP server."""

from __future__ import annotations

from typing import Any, Callable

from supybot import httpserver, log

from ...store import History
from ...web import GamePages, Response, Site
from . import httpd


def page_url(base_url: str, name: str, path: str) -> str:
    """The address of one of a game's pages, given the public address of the HTTP server's root."""
    return f"{base_url.rstrip('/')}/{name.lower()}/{path}"


class WebPages:
    """Serves `/<name>/` from `start` to `stop`, either of which may be called repeatedly.

    `history` is called for each page, on a thread of the server. It raises StoreError while there
    is no database.
    """

    def __init__(self, name: str, history: Callable[[], History], pages: GamePages) -> None:
        self._name = name.lower()
        self._site = Site(self._name, lambda: history().public, pages, _served_games)
        self._title = pages.title
        self._started = False

    def start(self) -> None:
        if not self._started:
            httpd.hook(self._name, _Callback(self._title, self._site))
            self._started = True

    def stop(self) -> None:
        if self._started:
            self._started = False
            httpd.unhook(self._name)


def _served_games() -> dict[str, str]:
    return {
        name: callback.name
        for server in httpserver.http_servers[:1]
        for name, callback in server.callbacks.copy().items()
        if isinstance(callback, _Callback)
    }


class _Callback(httpserver.SupyHTTPServerCallback):  # type: ignore[misc]
    fullpath = True

    def __init__(self, title: str, site: Site) -> None:
        super().__init__()
        self.name = title
        self._site = site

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
    handler.send_response(response.status)
    for name, value in response.headers.items():
        handler.send_header(name, value)
    handler.end_headers()
    if write_content:
        handler.wfile.write(response.body)
