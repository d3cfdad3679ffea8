"""From the path of a request to the response."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Callable

from ..i18n import _
from ..store.errors import StoreError
from ..store.public import PublicHistory
from ..store.values import StoredGame
from . import crosstable, views
from .labels import seat_name
from .layout import GamePages, document
from .markup import Content, tag

_NUMBERED = re.compile(r"/(players|games|tournaments)/([1-9][0-9]{0,17})(\.json)?")
_SLASHED = re.compile(f"(/rules|{_NUMBERED.pattern})/")
_REFRESH_SECONDS = 20


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes


class Site:
    """The pages under `/<name>/`. Methods take the path as it was requested, query and all.

    `history` may raise StoreError. `served` gives the title of each game on the server, by name.
    """

    def __init__(
        self,
        name: str,
        history: Callable[[], PublicHistory],
        pages: GamePages,
        served: Callable[[], Mapping[str, str]] = dict,
    ) -> None:
        self._name = name
        self._history = history
        self._pages = pages
        self._served = served
        digest = base64.b64encode(hashlib.sha256(pages.style_sheet.encode()).digest()).decode()
        self._policy = (
            f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )

    def get(self, path: str) -> Response:
        try:
            response = self._route(path)
        except StoreError as error:
            status = HTTPStatus.SERVICE_UNAVAILABLE
            return self._error(path, status, _("Not available"), error.translated(_))
        advice = _("There is no public page at this address.")
        return response or self._error(path, HTTPStatus.NOT_FOUND, _("Not found"), advice)

    def read_only(self, path: str) -> Response:
        advice = _("These pages are read-only.")
        response = self._error(path, HTTPStatus.METHOD_NOT_ALLOWED, _("Not allowed"), advice)
        response.headers["Allow"] = "GET, HEAD"
        return response

    def failure(self, path: str) -> Response:
        advice = _("This page could not be drawn. The bot's log says why.")
        status = HTTPStatus.INTERNAL_SERVER_ERROR
        return self._error(path, status, _("Something went wrong"), advice)

    def _locate(self, path: str) -> tuple[str, str]:
        """The path within the site, and the way from there back to the site's root."""
        route = path.partition("?")[0].removeprefix(f"/{self._name}")
        return route, ("../" * (route.count("/") - 1) or "./") if route else f"{self._name}/"

    def _route(self, path: str) -> Response | None:
        route, root = self._locate(path)
        pages = self._pages
        if not route or _SLASHED.fullmatch(route):
            headers = {"Location": root + route.strip("/")}
            return self._respond(HTTPStatus.MOVED_PERMANENTLY, "text/plain", "", headers)
        if route == "/":
            leaderboard = views.leaderboard(self._history(), pages, root)
            return self._page(root, _("Leaderboard"), leaderboard)
        if route == "/rules":
            return self._page(root, _("Rules"), views.rules(pages))
        found = _NUMBERED.fullmatch(route)
        if found is None:
            return None
        history, kind, number = self._history(), found[1] + (found[3] or ""), int(found[2])
        if kind == "players" and (player := history.standing(number)):
            return self._page(root, player.name, views.player(history, pages, player, root))
        if kind == "games" and (game := history.game(number)):
            first, second = map(seat_name, game.seats)
            # Translators: Versus, between two players' names.
            title = _("{first} v {second}").format(first=first, second=second)
            return self._page(root, title, views.game(history, pages, game, root))
        if kind == "games.json" and (game := history.game(number)) and game.record:
            return self._download(game)
        if kind == "tournaments" and (tournament := history.tournament(number)):
            title = _("Tournament {number}").format(number=number)
            response = self._page(root, title, crosstable.page(history, tournament, root))
            if tournament.heading.ending is None:
                response.headers["Refresh"] = str(_REFRESH_SECONDS)
            return response
        return None

    def _download(self, game: StoredGame) -> Response:
        names = [seat_name(seat) for seat in game.seats]
        record = {**game.record, "players": names, "ended_at": int(game.ended_at)}
        headers = {"Content-Disposition": f'attachment; filename="{self._name}-{game.id}.json"'}
        return self._respond(HTTPStatus.OK, "application/json", json.dumps(record) + "\n", headers)

    def _error(self, path: str, status: HTTPStatus, title: str, advice: str) -> Response:
        root = self._locate(path)[1]
        return self._page(root, title, (tag("h1", title), tag("p.lede", advice)), status)

    def _page(
        self, root: str, title: str, body: Content, status: HTTPStatus = HTTPStatus.OK
    ) -> Response:
        others = {name: game for name, game in self._served().items() if name != self._name}
        page = document(self._pages, root, others, title, body)
        return self._respond(status, "text/html", page, {})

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
