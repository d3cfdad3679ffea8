"""This plugin's own strings."""

from __future__ import annotations

from supybot.i18n import PluginInternationalization

from gameroom.i18n import Catalog

_CATALOG = Catalog()
_CATALOG.translate = PluginInternationalization("Undercut")
_, ngettext = _CATALOG.gettext, _CATALOG.ngettext
