"""Limnoria's translation hook for the strings that both games share."""

from __future__ import annotations

from supybot.i18n import PluginInternationalization

from ..i18n import SHARED

SHARED.translate = PluginInternationalization("gameroom")
_ = SHARED.gettext
