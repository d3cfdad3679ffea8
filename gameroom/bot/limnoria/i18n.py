"""Keeps each package's catalogue in the bot's language."""

from __future__ import annotations

from pathlib import Path

from supybot import i18n, log

from ...i18n import SHARED, Catalog
from . import internals, po


def po_path(package: Path, language: str) -> Path:
    return package / "locales" / f"{language}.po"


def _read(path: Path) -> Catalog:
    try:
        catalog, unfit = po.read(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return Catalog()
    except (OSError, ValueError) as error:
        log.warning("Cannot read %s, so its strings stay English: %s", str(path), str(error))
        return Catalog()
    for english in unfit:
        log.warning("%s: wrong placeholders or plural forms for: %s", str(path), english)
    return catalog


class _Catalogs:
    def __init__(self) -> None:
        self._by_package = {Path(__file__).resolve().parents[2]: SHARED}

    def of(self, file: str) -> Catalog:
        """Return the catalogue of the package that holds `file`, read anew."""
        catalog = self._by_package.setdefault(Path(file).resolve().parent, Catalog())
        self.load()
        return catalog

    def load(self) -> None:
        """Read every catalogue.

        Each gets the others' strings behind its own, so any `_` translates any GameError.
        """
        read = {
            catalog: _read(po_path(package, i18n.currentLocale))
            for package, catalog in self._by_package.items()
        }
        for catalog, own in read.items():
            sources = [*read.values(), own]
            catalog.texts = {key: text for each in sources for key, text in each.texts.items()}
            catalog.plurals = {key: form for each in sources for key, form in each.plurals.items()}


CATALOGS = _Catalogs()
CATALOGS.load()
internals.on_reloadlocale(CATALOGS.load)
_ = SHARED.gettext
