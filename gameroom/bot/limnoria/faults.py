"""What to say of an exception."""

from __future__ import annotations

from supybot import log

from ...rules.errors import GameError
from .i18n import _


def explain(error: Exception) -> str:
    """Word the exception that is being handled, and log it if it is a bug."""
    if isinstance(error, GameError):
        return error.translated(_)
    log.exception("Uncaught exception in a game:")
    return _("Something went wrong; the bot's owner will find it in the log.")
