"""Options: what each accepts, and their place in Limnoria's registry."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from supybot import conf, ircutils, registry, world

from ..i18n import N_
from ..rules.errors import GameError
from ..sessions import options
from ..sessions.table.ladder import AUTO
from ..text import quoted
from .limnoria import internals
from .limnoria.i18n import _

_YES = ("true", "on", "yes", "enable", "enabled", "1")
_NO = ("false", "off", "no", "disable", "disabled", "0")
_DAY = 86400
_FOR_COMPUTER = ("cpu_level", "private_games", "max_private_games")
_FOR_PAGES = ("web", "web_url")


@dataclass(frozen=True)
class Option:
    name: str
    default: Any
    # Marked with N_.
    help: str

    def read(self, text: str) -> Any:
        """Return the value that `text` stands for, or None."""
        raise NotImplementedError

    def refusal(self) -> GameError:
        """Return the error that says which values are valid."""
        raise NotImplementedError

    def describe(self) -> str:
        return f"{_(self.help)} {self.refusal().translated(_)}"

    def parse(self, text: str) -> Any:
        value = self.read(text.strip())
        if value is None:
            raise self.refusal()
        return value

    def registry_value(self) -> Any:
        """Make a registry node that takes exactly what `parse` takes."""
        option = self

        # Limnoria builds each channel's node from the class, so the class has to know the option.
        class Checked(registry.Value):  # type: ignore[misc]
            def setValue(self, value: object) -> None:
                try:
                    super().setValue(option.parse(str(value)))
                except GameError as error:
                    invalid = registry.InvalidRegistryValue(error.translated(_))
                    invalid.value = self
                    raise invalid from None

            def __str__(self) -> str:
                return str(self())

            def help(self) -> str:
                return option.describe()

        return Checked(self.default, self.describe())


@dataclass(frozen=True)
class Flag(Option):
    def read(self, text: str) -> bool | None:
        return read_flag(text)

    def refusal(self) -> GameError:
        # Translators: The six values are typed: keep them.
        return GameError(
            "{name} must be on or off (also true or false, yes or no).", name=self.name
        )


@dataclass(frozen=True)
class Number(Option):
    low: int
    high: int
    # A word that is accepted beside the numbers.
    word: str | None = None

    def read(self, text: str) -> int | str | None:
        if text.lower() == self.word:
            return self.word
        number = read_number(text)
        return number if number is not None and self.low <= number <= self.high else None

    def refusal(self) -> GameError:
        text = N_("{name} must be a whole number from {low} to {high}.")
        if self.word:
            text = N_("{name} must be a whole number from {low} to {high}, or {word}.")
        return GameError(text, name=self.name, low=self.low, high=self.high, word=self.word)


@dataclass(frozen=True)
class Choice(Option):
    values: Sequence[str]
    aliases: Mapping[str, str] = field(default_factory=dict)

    def read(self, text: str) -> str | None:
        value = self.aliases.get(text.lower(), text.lower())
        return value if value in self.values else None

    def refusal(self) -> GameError:
        return GameError(
            "{name} must be one of: {values}.", name=self.name, values=", ".join(self.values)
        )


@dataclass(frozen=True)
class Address(Option):
    def read(self, text: str) -> str | None:
        text = text.strip("\"'")
        return text if re.fullmatch(r"(https?://[!-~]{1,150})?", text) else None

    def refusal(self) -> GameError:
        return GameError(
            "{name} must be an address that starts with http:// or https://, or empty.",
            name=self.name,
        )


def read_flag(text: str) -> bool | None:
    return True if text.lower() in _YES else False if text.lower() in _NO else None


def read_number(text: str) -> int | None:
    """Read decimal digits. Limnoria's own converter reads 010 as 8 and takes 0x3."""
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def _table_options(levels: Sequence[str]) -> list[Option]:
    """List the channel options that the games share."""
    level = Choice(
        "cpu_level",
        AUTO,
        N_(
            "Determines how well the computer plays when no level is named. With auto, a person"
            " starts at the lowest, goes up with a win, and goes down after two losses."
        ),
        (AUTO, *levels),
    )
    return [
        Flag("allow_game", False, N_("Determines whether games can be started in the channel.")),
        Number("max_tables", 5, N_("Determines how many tables a channel can have."), 1, 1000),
        level,
        Number(
            "move_timeout",
            180,
            N_("Determines how many seconds a player has for a move. 0 means no limit."),
            0,
            _DAY,
        ),
        Number(
            "join_timeout",
            300,
            N_("Determines how many seconds a table waits for an opponent. 0 means no limit."),
            0,
            _DAY,
        ),
        Number(
            "grace",
            120,
            N_(
                "Determines for how many seconds a seat is held for a player who has left. With 0,"
                " leaving loses the game at once."
            ),
            0,
            _DAY,
        ),
        Number(
            "slow_timeout",
            3,
            N_("Determines how many days a player has for a move in a slow game."),
            1,
            14,
        ),
        Choice(
            "commentary",
            options.AUTO,
            N_(
                "Determines whether the channel gets every move of a game (full), or only its"
                " first and last line (brief). With auto, it gets every move of the oldest game"
                " between people. The players get everything in private."
            ),
            (options.AUTO, options.FULL, options.BRIEF),
        ),
        Flag("color", True, N_("Determines whether the game's lines use bold and colour.")),
    ]


def _owner_options() -> list[Option]:
    """List the bot-wide options that the games share."""
    return [
        Number(
            "moves_per_minute",
            120,
            N_(
                "Determines how many moves a player can send in a minute. It takes the place of"
                " the bot's flood guard, which moves do not count toward. 0 means no limit."
            ),
            0,
            10000,
        ),
        Flag(
            "private_games",
            False,
            N_(
                "Determines whether people can play the computer in private without being in a"
                " channel that allows games."
            ),
        ),
        Number(
            "max_private_games",
            10,
            N_("Determines how many private games can run at once on a network."),
            1,
            1000,
        ),
        Number(
            "max_slow_games",
            1000,
            N_("Determines how many slow games can run at once on a network. 0 turns them off."),
            0,
            10000,
        ),
        Flag(
            "trust_channel_ops",
            True,
            N_(
                "Determines whether +o in a channel is enough to set its options and stop its"
                " games. The channel's op capability always is."
            ),
        ),
        Flag("web", False, N_("Determines whether the bot's HTTP server has the game's pages.")),
        Address(
            "web_url",
            "",
            N_(
                "Determines the public address of the bot's HTTP server, for links to finished"
                " games. If it is empty, supybot.servers.http.publicUrl is used."
            ),
        ),
    ]


def can_hold_options(channel: str) -> bool:
    """Whether Limnoria can store options for this name, and read its config back afterwards."""
    return bool(
        ircutils.isChannel(channel)
        and not channel.endswith("\\")
        and registry.isValidRegistryName(channel)
    )


class Options:
    """One plugin's options. Making this registers them."""

    def __init__(
        self, plugin: str, levels: Sequence[str], own: Sequence[Option] = (), has_pages: bool = True
    ) -> None:
        needless = (() if levels else _FOR_COMPUTER) + (() if has_pages else _FOR_PAGES)
        by_channel = [each for each in (*_table_options(levels), *own) if each.name not in needless]
        by_owner = [each for each in _owner_options() if each.name not in needless]
        self.group = conf.registerPlugin(plugin)
        self.plugin = plugin
        self.by_channel = {option.name: option for option in by_channel}
        self.by_owner = {option.name: option for option in by_owner}
        for option in by_channel:
            conf.registerChannelValue(self.group, option.name, option.registry_value())
        for option in by_owner:
            conf.registerGlobalValue(self.group, option.name, option.registry_value())

    def get(self, name: str, network: str | None = None, channel: str | None = None) -> Any:
        node = self.group.get(name)
        if name in self.by_owner:
            return node()
        return node.getSpecific(
            network, channel if channel and can_hold_options(channel) else None
        )()

    def resolve(self, name: str, network: str, channel: str | None) -> str:
        """Return the option that a typed name means. A game with other names for them overrides
        it."""
        if name.lower() not in {**self.by_channel, **self.by_owner}:
            raise GameError(
                "There is no option {name}. The options are: {names}.",
                name=quoted(name),
                names=", ".join(self.by_channel),
            )
        return name.lower()

    def knows(self, name: str, network: str, channel: str) -> bool:
        parents = self._parents(name, network) if name in self.by_channel else ()
        return any(internals.has_child(parent, channel) for parent in parents)

    def is_set(self, name: str, network: str, channel: str) -> bool:
        return any(
            internals.was_set(parent.get(channel)) for parent in self._parents(name, network)
        )

    def set(self, name: str, value: object, network: str, channel: str) -> None:
        self.group.get(name).get(f":{network}").get(channel).setValue(value)

    def unset(self, name: str, network: str, channel: str) -> None:
        # `config channel` writes to both places, so both go back to inheriting.
        for parent in self._parents(name, network):
            internals.inherit(parent.get(channel), parent)

    def save(self) -> None:
        """Write the config file now.

        Limnoria writes its registry only hourly and at a clean exit. Raises OSError.
        """
        # Not world.flush, which hides a failure.
        if conf.supybot.flush() and world.registryFilename:
            registry.close(conf.supybot, world.registryFilename)

    def _parents(self, name: str, network: str) -> tuple[Any, Any]:
        node = self.group.get(name)
        return node.get(f":{network}"), node
