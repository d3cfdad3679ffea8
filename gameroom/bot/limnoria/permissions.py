"""What Limnoria's ignore list, `disable` and capabilities say, for the routes that skip them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from supybot import callbacks, conf, ircdb, ircmsgs

from ...rules.errors import GameError
from . import internals
from .command_names import CommandNames


@dataclass(frozen=True)
class Permissions:
    plugin: Any
    names: CommandNames

    def is_ignored(self, hostmask: str, channel: str | None = None) -> bool:
        """Whether a person has set an ignore on this hostmask. The flood guard's own does not
        count."""
        with internals.without_flood_ignores():
            return bool(ircdb.checkIgnored(hostmask, channel or ""))

    def check(self, hostmask: str, channel: str | None, command: str) -> None:
        """Refuse a command, given by the name that it ships with, as Limnoria would."""
        command = self.names.current(command.removeprefix(self.plugin.game.command_prefix))
        if self.plugin.isDisabled(command):
            raise GameError("The bot's owner has disabled {command}.", command=command)
        msg, name = ircmsgs.privmsg(channel or "*", command, hostmask), self.plugin.canonicalName()
        msg.channel = channel
        for capability in (command, [name], [name, command]):
            if callbacks.checkCommandCapability(msg, self.plugin, capability):
                raise GameError("You do not have the capability to use {command}.", command=command)

    def would_take(self, hostmask: str, command: str) -> bool:
        """Whether the settings let this person use a command, whatever the ignore list says."""
        if conf.supybot.defaultIgnore() and not bot_user(hostmask):
            return False
        try:
            self.check(hostmask, None, command)
        except GameError:
            return False
        return True

    def is_silenced(self, channel: str) -> bool:
        """Whether a lobotomy, or `channel disable` of the whole plugin, keeps us from speaking
        there."""
        settings = ircdb.channels.getChannel(channel)
        return bool(settings.lobotomized) or f"-{self.plugin.name().lower()}" in [
            capability.lower() for capability in settings.capabilities
        ]


def bot_user(name_or_hostmask: str) -> Any:
    """Return Limnoria's user for a name or a hostmask, or None."""
    try:
        return ircdb.users.getUser(name_or_hostmask)
    except (KeyError, ValueError):
        return None
