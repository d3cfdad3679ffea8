"""Limnoria's translation hook for this plugin's strings."""

from __future__ import annotations

from typing import Callable

from supybot.i18n import PluginInternationalization

_: Callable[[str], str] = PluginInternationalization("Leviathan")
