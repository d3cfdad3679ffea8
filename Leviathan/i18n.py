"""This plugin's own strings."""

from __future__ import annotations

from gameroom.bot.limnoria.i18n import CATALOGS

_CATALOG = CATALOGS.of(__file__)
_, ngettext = _CATALOG.gettext, _CATALOG.ngettext
