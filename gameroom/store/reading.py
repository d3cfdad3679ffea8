"""The queries that the stats commands and the web pages have in common."""

from __future__ import annotations

from typing import Any

from ..rules.fields import Record
from ..rules.outcome import Outcome
from .database import Connection
from .errors import StoreError
from .journal import from_json
from .values import RatingChange, Seat, StoredGame

MAX_ID = 2**63 - 1

TALLY = (
    "count(CASE score WHEN 1 THEN 1 END),"
    " count(CASE score WHEN 0 THEN 1 END),"
    " count(CASE score WHEN 0.5 THEN 1 END)"
)

_GAME = """
SELECT g.id, network, channel, public, ended_at, winner, reason, score0, score1,
       n0.player, n0.name, level0, r0.rating_before, r0.rating_after,
       n1.player, n1.name, level1, r1.rating_before, r1.rating_after
FROM games g
LEFT JOIN names n0 ON n0.id = name0 LEFT JOIN results r0 ON r0.player = n0.player AND r0.game = g.id
LEFT JOIN names n1 ON n1.id = name1 LEFT JOIN results r1 ON r1.player = n1.player AND r1.game = g.id
WHERE g.id = ?
"""


def _seat(player: int | None, name: str | None, level: str | None, *ratings: Any) -> Seat:
    return Seat(player, name, level, None if None in ratings else RatingChange(*ratings))


def read_game(sql: Connection, game_id: int) -> StoredGame | None:
    row = sql.row(_GAME, game_id) if 0 < game_id <= MAX_ID else None
    if row is None:
        return None
    _, network, channel, public, ended_at, winner, reason, first, second = row[:9]
    seats = _seat(*row[9:14]), _seat(*row[14:])
    outcome = Outcome(winner, reason)
    return StoredGame(
        game_id, network, channel, bool(public), ended_at, outcome, (first, second), seats
    )


def read_record(sql: Connection, game: StoredGame) -> Record:
    record = from_json(sql.value("SELECT record FROM records WHERE game = ?", game.id))
    if record is None:
        raise StoreError("The record of game {id} cannot be read.", id=game.id)
    return record
