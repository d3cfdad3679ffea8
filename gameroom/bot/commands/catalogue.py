"""The commands that the games have, by their names without the game's prefix."""

from __future__ import annotations

from . import (
    banning,
    daily,
    explaining,
    forgetting,
    notices,
    opening,
    parties,
    playing,
    records,
    seating,
    settings,
    status,
    stopping,
    tournaments,
)
from .call import Command, Route

# Also goes by the name of the game.
INTRODUCTION = Command(explaining.introduce, Route.QUICK_IN_PRIVATE, nests=True, relays=True)
FOR_EVERY_GAME = {
    "start": Command(opening.start, Route.LITERAL, nests=True),
    "join": Command(seating.join, Route.LITERAL, nests=True),
    "leave": Command(seating.leave, Route.LITERAL),
    "rematch": Command(opening.rematch, nests=True),
    "stop": Command(stopping.stop, Route.LITERAL),
    "ban": Command(banning.ban, Route.LITERAL),
    "unban": Command(banning.unban, Route.LITERAL),
    "tournament": Command(tournaments.tournament, Route.LITERAL, relays=True),
    "play": Command(playing.play, Route.QUICK),
    "status": Command(status.status, Route.QUICK_IN_PRIVATE, nests=True, relays=True),
    "rules": Command(explaining.rules, Route.QUICK_IN_PRIVATE, nests=True, relays=True),
    "help": INTRODUCTION,
    "setoption": Command(settings.set_option, Route.LITERAL),
    "showoptions": Command(settings.show_options, Route.LITERAL, nests=True, relays=True),
    "stats": Command(records.stats, Route.LITERAL, nests=True, relays=True),
    "top": Command(records.top, Route.LITERAL, nests=True, relays=True),
    "replay": Command(records.replay, Route.LITERAL, nests=True, relays=True),
    "void": Command(records.void),
    "merge": Command(records.merge, Route.LITERAL),
    "notify": Command(notices.notify, Route.LITERAL),
    "forget": Command(forgetting.forget, Route.LITERAL),
}
WITH_A_COMPUTER = {
    "start": Command(opening.start_with_computer, Route.LITERAL, nests=True),
    "join": Command(seating.join_with_computer, Route.LITERAL, nests=True),
    "hint": Command(playing.hint, Route.QUICK),
}
HAND = Command(playing.hand, Route.QUICK)
PARTY = Command(parties.party, Route.QUICK_IN_PRIVATE, relays=True)
DAILY = Command(daily.daily, relays=True)
