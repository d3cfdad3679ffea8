"""The commands that the games have, by their names without the game's prefix."""

from __future__ import annotations

from . import (
    banning,
    channel_options,
    corrections,
    daily,
    explaining,
    forgetting,
    join_leave,
    leaderboard,
    moves,
    notices,
    parties,
    replays,
    start_rematch,
    stats,
    status,
    stopping,
    tournaments,
)
from .call import Command, Route

# Also goes by the name of the game.
INTRODUCTION = Command(explaining.introduce, Route.QUICK_IN_PRIVATE, nests=True, relays=True)
FOR_EVERY_GAME = {
    "start": Command(start_rematch.start, Route.LITERAL, nests=True),
    "join": Command(join_leave.join, Route.LITERAL, nests=True),
    "leave": Command(join_leave.leave, Route.LITERAL),
    "rematch": Command(start_rematch.rematch, nests=True),
    "stop": Command(stopping.stop, Route.LITERAL),
    "ban": Command(banning.ban, Route.LITERAL),
    "unban": Command(banning.unban, Route.LITERAL),
    "tournament": Command(tournaments.tournament, Route.LITERAL, relays=True),
    "play": Command(moves.play, Route.QUICK),
    "status": Command(status.status, Route.QUICK_IN_PRIVATE, nests=True, relays=True),
    "rules": Command(explaining.rules, Route.QUICK_IN_PRIVATE, nests=True, relays=True),
    "help": INTRODUCTION,
    "setoption": Command(channel_options.set_option, Route.LITERAL),
    "showoptions": Command(channel_options.show_options, Route.LITERAL, nests=True, relays=True),
    "stats": Command(stats.stats, Route.LITERAL, nests=True, relays=True),
    "top": Command(leaderboard.top, Route.LITERAL, nests=True, relays=True),
    "replay": Command(replays.replay, Route.LITERAL, nests=True, relays=True),
    "void": Command(corrections.void),
    "merge": Command(corrections.merge, Route.LITERAL),
    "notify": Command(notices.notify, Route.LITERAL),
    "forget": Command(forgetting.forget, Route.LITERAL),
}
WITH_A_COMPUTER = {
    "start": Command(start_rematch.start_with_computer, Route.LITERAL, nests=True),
    "join": Command(join_leave.join_with_computer, Route.LITERAL, nests=True),
    "hint": Command(moves.hint, Route.QUICK),
}
HAND = Command(moves.hand, Route.QUICK)
PARTY = Command(parties.party, Route.QUICK_IN_PRIVATE, relays=True)
DAILY = Command(daily.daily, relays=True)
