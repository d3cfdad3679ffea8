"""Leviathan's commands."""

from __future__ import annotations

from typing import Any

from gameroom.bot.commands import playing, records, seating, settings
from gameroom.bot.plugin import Command, GamePlugin

from . import config
from .game import LeviathanGame
from .i18n import _
from .pages import PAGES
from .wording import LeviathanWording


class Leviathan(GamePlugin):
    """Two players lay sea creatures in one long snake, and score the shapes that it makes. Type
    lvstart in a channel to play, or lvrules to learn how. A channel op turns the game on with:
    lvsetoption allow_game true"""

    game = LeviathanGame()
    wording = LeviathanWording()
    pages = PAGES
    quick_commands = {**GamePlugin.quick_commands, "hand": playing.hand}  # noqa: RUF012

    def __init__(self, irc: Any) -> None:
        super().__init__(irc, config.OPTIONS)

    lvstart = Command(
        seating.start,
        _("""[even|uneven] [knockout [<limit>]|continued] [goal <points>] [<nick>|cpu [<level>]]

        Opens a table for anybody, or for <nick> alone; with cpu, starts a game against the
        computer (from easy up to hard). The words can come in any order, and lvrules explains
        each."""),
        nests=True,
    )
    lvplay = Command(
        playing.play,
        _("""<character> [<sign>|<extra>] [mon <amount>]

        Lays a character from your hand, as in R6Y, P8Y * or R6Y trap kind. In private the move
        alone is enough. Hide, traps and zero are secret, and work only in private."""),
    )
    lvhand = Command(
        playing.hand,
        _("""takes no arguments

        Tells you your characters, kit and mon, in private."""),
    )
    lvrules = Command(
        playing.rules,
        _("""[<topic>]

        Tells the rules in three lines and lists the topics, or tells the rules of one topic."""),
        nests=True,
    )
    lvjoin = Command(seating.join, nests=True)
    lvleave = Command(seating.leave)
    lvrematch = Command(seating.rematch, nests=True)
    lvstop = Command(seating.stop)
    lvhint = Command(playing.hint)
    lvstatus = Command(playing.status, nests=True)
    lvsetoption = Command(settings.set_option)
    lvshowoptions = Command(settings.show_options, nests=True)
    lvstats = Command(records.stats, nests=True)
    lvtop = Command(records.top, nests=True)
    lvreplay = Command(records.replay, nests=True)
    lvforget = Command(records.forget)
