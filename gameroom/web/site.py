"""From the path of a request to the response."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from dataclasses import dataclass
from http import HTTPStatus

from ..store import StoreError
from ..store.public import PublicHistory
from ..store.values import StoredGame
from . import views
from .layout import GamePages, document
from .markup import Content, tag

_ID = "([1-9][0-9]{0,17})"
_PLAYER = re.compile(f"/players/{_ID}")
_GAME = re.compile(rf"/games/{_ID}(\.json)?")


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes


class Site:
    """The pages under `/<name>/`. Methods take the path as it was requested, query and all."""

    def __init__(self, name: str, history: PublicHistory, pages: GamePages) -> None:
        self._name = name
        self._history = history
        self._pages = pages
        digest = base64.b64encode(hashlib.sha256(pages.style_sheet.encode()).digest()).decode()
        self._policy = (
            f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )

    def get(self, path: str) -> Response:
        try:
            response = self._route(path)
        except StoreError as error:
            return self._error(path, HTTPStatus.SERVICE_UNAVAILABLE, str(error))
        return response or self._error(
            path, HTTPStatus.NOT_FOUND, "There is no public page at this address."
        )

    def read_only(self, path: str) -> Response:
        response = self._error(path, HTTPStatus.METHOD_NOT_ALLOWED, "These pages are read-only.")
        response.headers["Allow"] = "GET, HEAD"
        return response

    def failure(self, path: str) -> Response:
        advice = "This page could not be drawn. The bot's log says why."
        return self._error(path, HTTPStatus.INTERNAL_SERVER_ERROR, advice)

    def _locate(self, path: str) -> tuple[str, str]:
        """The path within the site, and the way from there back to the site's root."""
        route = path.partition("?")[0].removeprefix(f"/{self._name}")
        return route, ("../" * (route.count("/") - 1) or "./") if route else f"{self._name}/"

    def _route(self, path: str) -> Response | None:
        route, root = self._locate(path)
        history, pages = self._history, self._pages
        if not route:
            return self._respond(HTTPStatus.MOVED_PERMANENTLY, "text/plain", "", {"Location": root})
        if route == "/":
            return self._page(root, "Leaderboard", views.leaderboard(history, pages, root))
        if route == "/rules":
            heading = tag("h1", f"How to play {pages.title}"), tag("p.lede", pages.tagline)
            return self._page(root, "Rules", (heading, pages.rules()))
        if (found := _PLAYER.fullmatch(route)) and (player := history.standing(int(found[1]))):
            return self._page(root, player.name, views.player(history, player, root))
        if (found := _GAME.fullmatch(route)) and (game := history.game(int(found[1]))):
            if found[2]:
                return self._download(game)
            title = " v ".join(map(views.seat_name, game.seats))
            return self._page(root, title, views.game(history, pages, game, root))
        return None

    def _download(self, game: StoredGame) -> Response:
        record = {
            **self._history.record(game),
            "players": [views.seat_name(seat) for seat in game.seats],
            "ended_at": int(game.ended_at),
        }
        headers = {"Content-Disposition": f'attachment; filename="{self._name}-{game.id}.json"'}
        return self._respond(HTTPStatus.OK, "application/json", json.dumps(record) + "\n", headers)

    def _error(self, path: str, status: HTTPStatus, advice: str) -> Response:
        _, root = self._locate(path)
        body = tag("h1", status.phrase), tag("p.lede", advice)
        return self._page(root, status.phrase, body, status)

    def _page(
        self, root: str, title: str, body: Content, status: HTTPStatus = HTTPStatus.OK
    ) -> Response:
        return self._respond(status, "text/html", document(self._pages, root, title, body), {})

    def _respond(self, status: HTTPStatus, kind: str, text: str, extra: dict[str, str]) -> Response:
        body = text.encode(errors="replace")
        headers = {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": self._policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            # A forgotten name or a hidden channel must not live on in a cache.
            "Cache-Control": "no-store",
        }
        return Response(status.value, {**headers, **extra}, body)
