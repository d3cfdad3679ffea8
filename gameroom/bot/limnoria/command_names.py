"""What a game's commands are called now, after the owner's `rename`, `disable` and `defaultplugin`.

The rest of the code knows a command by its name in the catalogue, such as "start".
"""

from __future__ import annotations

import re
from typing import Any

from supybot import conf

from ...text import DISABLED
from . import internals


class CommandNames:
    def __init__(self, plugin: Any) -> None:
        self._plugin = plugin
        self._prefix: str = plugin.game.command_prefix
        # `rename` moves a method within the class, and tells nobody.
        self._members = vars(type(plugin))
        self._known_members: tuple[str, ...] = ()

    def current(self, command: str) -> str:
        """Return the name that Limnoria has for a command."""
        self._catch_up()
        return self._names.get(command, self._prefix + command)

    def command_called(self, name: str) -> str:
        """Return the command that has this name now, or an empty string."""
        self._catch_up()
        return next((command for command, each in self._names.items() if each == name), "")

    def occur_in(self, text: str) -> bool:
        """Whether the text holds a name. It is cheap, and nearly all of a channel's talk fails."""
        self._catch_up()
        return bool(self._any_name.search(text))

    def to_type(self, usage: str, address: str = "") -> str:
        """Return what a person has to type for a command and its words, such as "start cpu"."""
        command, space, words = usage.partition(" ")
        name, defaults = self.current(command), conf.supybot.commands.defaultPlugins
        if self._plugin.isDisabled(name):
            return DISABLED
        own = self._plugin.canonicalName()
        if internals.has_child(defaults, name) and defaults.get(name)().lower() != own:
            name = f"{own} {name}"
        return address + name + space + words

    def updated(self, text: str) -> str:
        """Bring up to date the names that are written out in a text, which must quote nobody."""
        self._catch_up()
        written = rf"\b{self._prefix}({'|'.join(self._names)})\b"
        return re.sub(written, lambda found: self.to_type(found[1]), text)

    def _catch_up(self) -> None:
        if (members := tuple(self._members)) != self._known_members:
            self._names: dict[str, str] = {
                method.command: name
                for name, method in self._members.items()
                if hasattr(method, "command")
            }
            self._any_name = re.compile("|".join(map(re.escape, self._names.values())), re.I)
            self._known_members = members
