"""Limnoria's translation hook for the strings that both games share."""

from __future__ import annotations

from typing import Callable

from supybot.i18n import PluginInternationalization

_: Callable[[str], str] = PluginInternationalization("gameroom")
