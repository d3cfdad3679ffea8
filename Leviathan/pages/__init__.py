"""Leviathan on the web: the illustrated rules, and the drawing of a finished game."""

from __future__ import annotations

from gameroom.web import GamePages

from ..i18n import _
from . import finished, rules, snake

PAGES = GamePages(
    title="Leviathan",
    tagline=lambda: _("Lay sea creatures in one long snake, and score the shapes that it makes."),
    rules=rules.draw,
    draw=finished.draw,
    style=rules.STYLE + snake.STYLE + finished.STYLE,
)
