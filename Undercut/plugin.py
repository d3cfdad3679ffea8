"""Undercut's commands."""

from __future__ import annotations

from typing import Any, ClassVar

from gameroom.bot.commands.catalogue import PARTY
from gameroom.bot.commands.reviewing import review_command
from gameroom.bot.plugin import GamePlugin
from gameroom.i18n import N_

from . import config, legacy
from .game import UndercutGame
from .pages import PAGES
from .review import review
from .wording import UndercutWording


class Undercut(GamePlugin):
    """Two players pick 1 to 5 in secret, and a pick just below the other scores both. Type ucstart
    in a channel to play, or ucrules to learn how. A channel op turns the game on with:
    ucsetoption allow_game true"""

    game = UndercutGame()
    wording = UndercutWording()
    pages = PAGES
    own_commands: ClassVar = {"review": review_command(review), "party": PARTY}
    own_help: ClassVar = {
        "start": N_("""[<variant>] [<goal>] [<nick>|cpu [<level>]] [best of <n>]

        Opens a table for anybody, or for <nick> alone; with cpu, starts a game against the
        computer (easy, normal, hard or perfect). The variants are undercut, flaunt1, flaunt2 and
        flaunt3. Add slow for days to each move, or unrated. The words can come in any order."""),
        "play": N_("""[<opponent>] <number>

        Picks a number from 1 to 5. Send it in private, where the number alone is enough. You can
        change it until your opponent has picked. Name the opponent to choose among slow games."""),
        "rules": N_("""[<variant>|party]

        Tells the rules."""),
        "review": N_("""takes no arguments

        After a game, tells what cost you most: a habit that can be exploited, a mistake or bad
        luck."""),
    }

    def __init__(self, irc: Any) -> None:
        super().__init__(irc, config.OPTIONS)
        if irc is not None:
            legacy.import_options(config.OPTIONS)
