"""Leviathan's commands."""

from __future__ import annotations

from typing import Any, ClassVar

from gameroom.bot.commands.catalogue import DAILY, HAND
from gameroom.bot.commands.reviewing import review_command
from gameroom.bot.plugin import GamePlugin
from gameroom.i18n import N_

from . import config
from .game import LeviathanGame
from .pages import PAGES
from .teaching.review import review
from .wording import LeviathanWording


class Leviathan(GamePlugin):
    """Two players lay sea creatures in one long snake, and score the shapes that it makes. Type
    lvstart in a channel to play, or lvrules to learn how. A channel op turns the game on with:
    lvsetoption allow_game true"""

    game = LeviathanGame()
    wording = LeviathanWording()
    pages = PAGES
    own_commands: ClassVar = {"hand": HAND, "review": review_command(review), "daily": DAILY}
    own_help: ClassVar = {
        "start": N_("""[<variant>] [goal <points>] [<nick>|cpu [<level>]] [best of <n>]

        Opens a table for anybody, or for <nick> alone; with cpu, starts a game against the
        computer (from easy up to hard). The variants are even or uneven, with knockout [<limit>]
        or continued; lvrules explains each. Add slow for days to each move, or unrated. The words
        can come in any order."""),
        "play": N_("""[<opponent>] <character> [<sign>|<extra>] [mon <amount>]

        Lays a character from your hand, as in R6Y, P8Y * or R6Y trap kind. In private the move
        alone is enough. Hide, traps and zero are secret, and work only in private. Name the
        opponent to choose among slow games."""),
        "hand": N_("""[<opponent>]

        Tells you your characters, kit and mon, in private. Name the opponent to choose among slow
        games."""),
        "rules": N_("""[<topic>]

        Tells the rules in three lines and lists the topics, or tells the rules of one topic."""),
        "review": N_("""takes no arguments

        After a game, names the one or two moves that cost you most, judging by what you could see,
        with a better move and why."""),
    }

    def __init__(self, irc: Any) -> None:
        super().__init__(irc, config.OPTIONS)
