"""The queries and rows that several parts of the store have in common."""

from __future__ import annotations

from typing import Any

from ..rules.outcome import Outcome
from . import ops
from .database import Database
from .journal import from_json
from .names import is_verified, shown_name
from .values import RatingChange, Side, Standing, StoredGame, Tally

MAX_ID = 2**63 - 1

STANDING = "id, network, name, key, rating, deviation, wins, losses, ties"
TALLY = (
    "count(CASE score WHEN 1 THEN 1 END),"
    " count(CASE score WHEN 0 THEN 1 END),"
    " count(CASE score WHEN 0.5 THEN 1 END)"
)

# Conditions on a row `g` of games, or of tournaments.
NOT_SECRET_NOW = (
    "NOT EXISTS (SELECT 1 FROM secret_channels s"
    " WHERE s.network = g.network AND s.folded_channel = g.folded_channel)"
)
PUBLIC = f"(g.public AND {NOT_SECRET_NOW})"

_GAME = f"""
SELECT n0.player, n0.name, level0, r0.rating_before, r0.rating_after,
       n1.player, n1.name, level1, r1.rating_before, r1.rating_after,
       network, channel, {PUBLIC}, ended_at, winner, reason, score0, score1, record, void, unrated,
       {ops.name_in("stopped_by")}, {ops.name_in("voided_by")}, by_ban,
       (SELECT tournament FROM pairings WHERE game = g.id),
       (SELECT day FROM daily_games WHERE game = g.id)
FROM games g LEFT JOIN records ON records.game = g.id
LEFT JOIN names n0 ON n0.id = name0 LEFT JOIN results r0 ON r0.player = n0.player AND r0.game = g.id
LEFT JOIN names n1 ON n1.id = name1 LEFT JOIN results r1 ON r1.player = n1.player AND r1.game = g.id
WHERE g.id = ?
"""


def read_standing(row: Any) -> Standing:
    player, network, name, key, rating, deviation, *counts = row
    name = shown_name(key, name)
    return Standing(player, network, name, is_verified(key), rating, deviation, Tally(*counts))


def _side(player: int | None, name: str | None, level: str | None, *ratings: Any) -> Side:
    return Side(player, name, level, None if None in ratings else RatingChange(*ratings))


def read_game(sql: Database, game_id: int) -> StoredGame | None:
    row = sql.row(_GAME, game_id) if 0 < game_id <= MAX_ID else None
    if row is None:
        return None
    network, channel, public, ended_at, winner, reason, first, second, record = row[10:19]
    void, unrated, stopped_by, voided_by, by_ban, tournament, day = row[19:]
    return StoredGame(
        *(game_id, network, channel, bool(public), ended_at),
        Outcome(winner, reason),
        (first, second),
        (_side(*row[:5]), _side(*row[5:10])),
        from_json(record) or {},
        *(bool(void), bool(unrated)),
        *(stopped_by, voided_by),
        by_ban=bool(by_ban),
        tournament=tournament,
        day=day,
    )


def read_computer_tallies(sql: Database, player: int, condition: str = "1") -> dict[str, Tally]:
    """Return a player's tally against each level, in the games `g` that meet a condition."""
    rows = sql.run(
        f"SELECT coalesce(level0, level1) AS level, {TALLY}"
        " FROM results CROSS JOIN games g ON id = game WHERE player = ? AND opponent IS NULL"
        f" AND score IS NOT NULL AND {condition} GROUP BY level ORDER BY level",
        player,
    )
    return {level: Tally(*counts) for level, *counts in rows}
