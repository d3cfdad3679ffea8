"""Undercut's options."""

from __future__ import annotations

from supybot import conf, registry

from gameroom.bot.options import Choice, Number, Options
from gameroom.cpu.undercut import LEVELS
from gameroom.i18n import N_
from gameroom.rules.undercut import ALIASES, DEFAULT_GOALS, MAX_GOAL, VARIANTS

from .i18n import _


def configure(advanced: bool) -> None:
    conf.registerPlugin("Undercut", True)


class Goal(Number):
    def describe(self) -> str:
        return super().describe().format(variant=self.name.removesuffix("_goal"))


class FileNames(registry.SpaceSeparatedSetOfStrings):  # type: ignore[misc]
    def help(self) -> str:
        return _(str(super().help()))


class UndercutOptions(Options):
    """The options, with the old plugin's names for the goal as aliases."""

    def resolve(self, name: str, network: str, channel: str | None) -> str:
        if name.lower() in ("goal", "target_score"):
            return f"{self.get('variant', network, channel)}_goal"
        return super().resolve(name, network, channel)


OPTIONS = UndercutOptions(
    "Undercut",
    LEVELS,
    [
        Choice(
            "variant",
            "undercut",
            N_("Determines the variant that is played when none is named."),
            VARIANTS,
            ALIASES,
        ),
        *(
            Goal(
                f"{variant}_goal",
                goal,
                N_("Determines the score that ends a game of {variant}."),
                1,
                MAX_GOAL,
            )
            for variant, goal in DEFAULT_GOALS.items()
        ),
    ],
)

conf.registerGlobalValue(
    OPTIONS.group,
    "imported_files",
    FileNames(
        set(),
        N_("Lists the old plugin's option files that have been imported and are now ignored."),
    ),
)
