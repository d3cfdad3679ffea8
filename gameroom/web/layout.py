"""What a game supplies, the addresses of the pages, and the frame around each."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Callable

from ..i18n import _
from ..rules.fields import Record
from .markup import Content, Html, join, tag
from .style import STYLE


@dataclass(frozen=True)
class GamePages:
    """`draw` is given a finished game's record and the names of its two seats.

    `variant` names a record's variant, and must not raise for a broken one.
    """

    title: str
    tagline: Callable[[], str]
    rules: Callable[[], Html]
    draw: Callable[[Record, tuple[str, str]], Html]
    style: str = ""
    variant: Callable[[Record], str] = lambda record: str(record.get("variant", ""))

    @property
    def style_sheet(self) -> Html:
        return Html(STYLE + self.style)


def game_path(game_id: int) -> str:
    return f"games/{game_id}"


def tournament_path(number: int) -> str:
    return f"tournaments/{number}"


def player_path(player_id: int) -> str:
    return f"players/{player_id}"


def document(
    pages: GamePages, root: str, others: Mapping[str, str], title: str, body: Content
) -> Html:
    """A whole page. Links start from the relative `root`, so they work behind any proxy.

    `others` are the titles of the games that are served beside this one, by name.
    """
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title} · {pages.title}"),
        tag("link", rel="icon", href="data:,"),
        tag("style", pages.style_sheet),
    )
    menu = tag(
        "nav",
        tag("a.brand", pages.title, href=root),
        tag("a", _("Leaderboard"), href=root),
        tag("a", _("Rules"), href=root + "rules"),
        (tag("a.other", others[name], href=f"{root}../{name}/") for name in sorted(others)),
    )
    # Translators: the code of your language, which browsers and screen readers go by.
    language = _("en")
    page = tag("html", head, tag("body", menu, tag("main", body)), lang=language)
    return join(Html("<!DOCTYPE html>\n"), page)
