"""Translation, for the parts that must work without Limnoria too."""

from __future__ import annotations

from typing import Callable


class Catalog:
    """One package's strings. They are English until the bot supplies `translate`."""

    def __init__(self) -> None:
        self.translate: Callable[[str], str] = str

    def gettext(self, text: str) -> str:
        return self.translate(text)

    def ngettext(self, one: str, many: str, count: int) -> str:
        return self.translate(one if count == 1 else many)


SHARED = Catalog()
_, ngettext = SHARED.gettext, SHARED.ngettext
