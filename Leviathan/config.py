"""Leviathan's options."""

from __future__ import annotations

from supybot import conf

from gameroom.bot.options import Choice, Number, Options
from gameroom.cpu.leviathan import LEVELS
from gameroom.i18n import N_
from gameroom.rules import leviathan as rules

from .settings import BY_DEAL, BY_VARIANT


def configure(advanced: bool) -> None:
    conf.registerPlugin("Leviathan", True)


OPTIONS = Options(
    "Leviathan",
    LEVELS,
    [
        Choice(
            "variant",
            "even",
            N_("Determines the variant that is played when none is named."),
            rules.VARIANTS,
        ),
        Number(
            "goal",
            0,
            N_("Determines the score that ends a match of several deals. 0 means one deal."),
            0,
            rules.MAX_GOAL,
        ),
        Number(
            "extra_limit",
            rules.DEFAULT_EXTRA_LIMIT,
            N_("Determines how many extras a player can use in a deal."),
            0,
            rules.MAX_EXTRA_LIMIT,
        ),
        Number(
            "zero_limit",
            rules.DEFAULT_ZERO_LIMIT,
            N_("Determines how many hits a player can take with a zero or a rate of 0 in a deal."),
            0,
            rules.MAX_ZERO_LIMIT,
        ),
        Number(
            "knockout_limit",
            BY_DEAL,
            N_(
                "Determines after how many hits a character retires in knockout. 0 means never;"
                " auto means never in the even deal and 2 in the uneven."
            ),
            0,
            rules.MAX_KNOCKOUT_LIMIT,
            word=BY_DEAL,
        ),
        Number(
            "head_start",
            BY_VARIANT,
            N_(
                "Determines how many points a deal's first leader begins with. auto means the"
                " number that makes the variant fair."
            ),
            0,
            rules.MAX_HEAD_START,
            word=BY_VARIANT,
        ),
    ],
)
