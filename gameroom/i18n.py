"""Translation, for the parts that must work without Limnoria too."""

from __future__ import annotations

import re
from typing import Callable


def N_(text: str) -> str:
    """Marks a constant for the catalogue. `_` translates it when it is used."""
    return text


class Catalog:
    """One package's strings, by their English. It is empty until the bot fills it."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self.plurals: dict[str, Callable[[int], str]] = {}

    def gettext(self, text: str) -> str:
        return self.texts.get(text, text)

    def ngettext(self, one: str, many: str, count: int) -> str:
        plural = self.plurals.get(one)
        return plural(count) if plural else self.gettext(one if count == 1 else many)


def unwrapped(help_text: str) -> str:
    """Help as the catalogues have it: each paragraph on one line."""
    paragraphs = re.split(r"\n\s*\n", help_text.strip())
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


SHARED = Catalog()
_, ngettext = SHARED.gettext, SHARED.ngettext
