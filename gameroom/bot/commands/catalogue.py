"""The commands that the games have, by their names without the game's prefix."""

from __future__ import annotations

from . import playing, records, seating, settings
from .call import Command, Route

# Also goes by the name of the game.
INTRODUCTION = Command(playing.introduce, nests=True)
FOR_EVERY_GAME = {
    "start": Command(seating.start, Route.LITERAL, nests=True),
    "join": Command(seating.join, Route.LITERAL, nests=True),
    "leave": Command(seating.leave),
    "rematch": Command(seating.rematch, nests=True),
    "stop": Command(seating.stop, Route.LITERAL),
    "play": Command(playing.play, Route.QUICK),
    "status": Command(playing.status, Route.QUICK_IN_PRIVATE, nests=True),
    "rules": Command(playing.rules, Route.QUICK_IN_PRIVATE, nests=True),
    "help": INTRODUCTION,
    "setoption": Command(settings.set_option, Route.LITERAL),
    "showoptions": Command(settings.show_options, Route.LITERAL, nests=True),
    "stats": Command(records.stats, Route.LITERAL, nests=True),
    "top": Command(records.top, nests=True),
    "replay": Command(records.replay, nests=True),
    "forget": Command(records.forget, Route.LITERAL),
}
WITH_A_COMPUTER = {"hint": Command(playing.hint, Route.QUICK)}
HAND = Command(playing.hand, Route.QUICK)
