"""What a game supplies, the addresses of the pages, and the frame around each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

from ..rules.fields import Record
from .markup import Content, Html, join, tag
from .style import STYLE


@dataclass(frozen=True)
class GamePages:
    """`draw` is given a finished game's record and the names of its two seats."""

    title: str
    tagline: str
    rules: Callable[[], Html]
    draw: Callable[[Record, tuple[str, str]], Html]
    style: str = ""

    @property
    def style_sheet(self) -> Html:
        return Html(STYLE + self.style)


def game_path(game_id: int) -> str:
    return f"games/{game_id}"


def player_path(player_id: int) -> str:
    return f"players/{player_id}"


def document(pages: GamePages, root: str, title: str, body: Content) -> Html:
    """A whole page. Links start from the relative `root`, so they work behind any proxy."""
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
        tag("a", "Leaderboard", href=root),
        tag("a", "Rules", href=root + "rules"),
    )
    page = tag("html", head, tag("body", menu, tag("main", body)), lang="en")
    return join(Html("<!DOCTYPE html>\n"), page)
