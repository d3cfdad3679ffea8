"""Leviathan on the web: the illustrated rules, and the drawing of a finished game."""

from __future__ import annotations

from gameroom.rules.fields import Record
from gameroom.rules.leviathan import Settings
from gameroom.web.layout import GamePages

from ..i18n import _
from . import finished, rules, snake


def _variant(record: Record) -> str:
    """A record spells its variant as a deal and a mode, which a match repeats in each deal."""
    try:
        deal = record.get("deals", [record])[0]
        return Settings(deal["deal"], deal["mode"]).variant
    except (LookupError, TypeError, ValueError):
        return ""


PAGES = GamePages(
    title="Leviathan",
    tagline=lambda: _("Lay sea creatures in one long snake, and score the shapes that it makes."),
    rules=rules.draw,
    draw=finished.draw,
    style=rules.STYLE + snake.STYLE + finished.STYLE,
    variant=_variant,
)
