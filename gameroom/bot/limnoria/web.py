"""Puts a game's pages on Limnoria's HTTP server."""

from __future__ import annotations

from typing import Any, Callable

from supybot import httpserver, log

from ...store.history import History
from ...web.layout import GamePages
from ...web.site import Response, Site
from . import httpd


class WebPages(httpserver.SupyHTTPServerCallback):  # type: ignore[misc]
    """Serves `/<name>/` from `start` to `stop`, either of which may be called repeatedly.

    `history` is called for each page, on a thread of the server. It raises StoreError while there
    is no database.
    """

    fullpath = True

    def __init__(self, name: str, history: Callable[[], History], pages: GamePages) -> None:
        super().__init__()
        # What Limnoria's own index calls these pages.
        self.name = pages.title
        self._folder = name.lower()
        self._site = Site(self._folder, lambda: history().public, pages, _served_games)

    def start(self) -> None:
        if self._folder not in httpd.HOOKED:
            httpd.hook(self._folder, self)

    def stop(self) -> None:
        if self._folder in httpd.HOOKED:
            httpd.unhook(self._folder)

    def doGetOrHead(self, handler: Any, path: str, write_content: bool) -> None:
        try:
            response = self._site.get(path)
        except Exception:
            log.exception("Could not draw a page of %s:", self.name)
            response = self._site.failure(path)
        _send(handler, response, write_content)

    def doPost(self, handler: Any, path: str, form: object = None) -> None:
        _send(handler, self._site.read_only(path), write_content=True)


def _served_games() -> dict[str, str]:
    return {folder: pages.name for folder, pages in httpd.HOOKED.copy().items()}


def _send(handler: Any, response: Response, write_content: bool) -> None:
    handler.send_response(response.status)
    for name, value in response.headers.items():
        handler.send_header(name, value)
    handler.end_headers()
    if write_content:
        handler.wfile.write(response.body)
