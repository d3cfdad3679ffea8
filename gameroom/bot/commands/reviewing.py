"""The command `review`, for a game that can look back at a player's moves."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, Callable, Optional

from ...rules.errors import GameError
from ...sessions.game import KeepGoing
from ...text import Scene
from ..limnoria import faults
from .call import Call, Command

# Words a review from a game's last position, the player's seat and the level of the computer that
# they played, if any. It runs on a worker thread.
Reviewer = Callable[[Scene, Any, int, Optional[str], KeepGoing], list[str]]


def review_command(reviewer: Reviewer) -> Command:
    return Command(partial(_review, reviewer))


def _review(reviewer: Reviewer, call: Call) -> None:
    room, lobby = call.room, call.lobby
    if room.is_busy(call.who):
        raise GameError("Finish your game first, then ask again.")
    place = lobby.last_place(call.who)
    if place is None:
        raise GameError("You have finished no game in the last few minutes. Ask after a game.")
    table, at = place
    # Only the game's own channel has seen it, and others may be about to play the same deal.
    is_public = bool(
        call.channel and table.channel and call.network.same(call.channel, table.channel)
    )
    scene, position = room.scene(table, private=not is_public), table.position

    def deliver(result: Future[list[str]]) -> None:
        # The asker may have changed nick meanwhile.
        who = (lobby.get(table.id) or table).seats[at].who
        if call.network.is_somebody_elses(who):
            return
        replies = replace(call.replies, nick=who.nick)
        if not is_public:
            replies = replace(replies, target=None)
        try:
            lines = result.result()
        except Exception as error:
            replies.refuse(faults.explain(error))
        else:
            replies.say([f"{who.nick}: {line}" if is_public else line for line in lines])

    work = partial(reviewer, scene, position, at, place.opponent.level)
    room.plugin.thinker.submit((table.id, at, "review"), work, lambda: True, deliver, can_wait=True)
