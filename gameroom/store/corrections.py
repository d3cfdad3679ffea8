"""Corrects the history: voids a game, or merges two records.

Both rewrite rows of `results`, which the web pages read, and then draw the player's rating and
tallies from those rows afresh. A new game uses `rename` and `rate` too. The caller holds a
transaction.
"""

from __future__ import annotations

from .database import Database
from .glicko import Rating, after_absence, rated
from .names import fold_loosely
from .reading import MAX_ID, TALLY
from .tournaments import crown
from .values import StoredGame

# Games further back than this have no noticeable effect on a rating.
MOST_GAMES_RATED_AGAIN = 500

_UNCOUNTED = "score = NULL, rating_before = NULL, rating_after = NULL, deviation = NULL"
_RATED = "player = ? AND rating_after IS NOT NULL"
_GAMES_OF = "(SELECT game FROM results WHERE player = ?)"


def void(sql: Database, game: StoredGame, op: int | None) -> None:
    sql.run("UPDATE games SET void = 1, voided_by = ? WHERE id = ?", op, game.id)
    for seat in game.seats:
        if seat.player_id is None:
            continue
        query = f"UPDATE results SET {_UNCOUNTED} WHERE player = ? AND game = ?"
        sql.run(query, seat.player_id, game.id)
        if seat.rating:
            gain = seat.rating.after - seat.rating.before
            sql.run(
                "UPDATE results SET rating_before = rating_before - ?,"
                f" rating_after = rating_after - ? WHERE {_RATED} AND game > ?",
                *(gain, gain, seat.player_id, game.id),
            )
        _recount(sql, seat.player_id)
    if game.tournament:
        crown(sql, game.tournament)


def merge(sql: Database, old: int, kept: int, kept_name: str) -> None:
    firsts = [
        sql.value(f"SELECT min(game) FROM results WHERE {_RATED}", one) for one in (old, kept)
    ]
    _move_results(sql, old, kept)
    for (name_id,) in sql.run("SELECT id FROM names WHERE player = ?", old):
        replace_name(sql, name_id, kept, kept_name)
    sql.run("DELETE FROM players WHERE id = ?", old)
    # Until the younger record began there was only one, and its ratings stand.
    if None not in firsts:
        _rate_again(sql, kept, max(firsts))
    _recount(sql, kept)
    entered_twice = sql.run(
        "SELECT tournament FROM names JOIN entrants e ON e.name = names.id WHERE player = ?"
        " GROUP BY tournament HAVING count(*) > 1",
        kept,
    )
    for (tournament,) in entered_twice:
        crown(sql, tournament)


def rename(sql: Database, player: int, name: str) -> int:
    """Make this the player's present name, and return the id by which games refer to it."""
    query = "UPDATE players SET name = ?, folded_name = ? WHERE id = ?"
    sql.run(query, name, fold_loosely(name), player)
    sql.run("INSERT OR IGNORE INTO names (player, name) VALUES (?, ?)", player, name)
    return int(sql.value("SELECT id FROM names WHERE player = ? AND name = ?", player, name))


def replace_name(sql: Database, old_id: int, player: int, name: str) -> None:
    """Erase a name, and give the player's games and tournaments that bore it this one instead."""
    new_id = rename(sql, player, name)
    for column in ("name0", "name1"):
        query = f"UPDATE games SET {column} = ? WHERE {column} = ? AND id IN {_GAMES_OF}"
        sql.run(query, new_id, old_id, player)
    sql.run("UPDATE entrants SET name = ? WHERE name = ?", new_id, old_id)
    sql.run("DELETE FROM names WHERE id = ?", old_id)


def _move_results(sql: Database, old: int, kept: int) -> None:
    sql.run(
        "UPDATE results SET opponent = ?"
        " WHERE (player, game) IN (SELECT opponent, game FROM results WHERE player = ?)",
        *(kept, old),
    )
    # A game between the two now has one person in both seats: one result, which counts nowhere.
    sql.run("UPDATE OR IGNORE results SET player = ? WHERE player = ?", kept, old)
    sql.run("DELETE FROM results WHERE player = ?", old)
    sql.run(f"UPDATE results SET {_UNCOUNTED} WHERE player = ? AND opponent = player", kept)


def _rate_again(sql: Database, player: int, first_game: int) -> None:
    """Rate the player's games as one person's, against the opponents as they stood then."""
    games = sql.run(
        "SELECT game, ended_at, opponent, score FROM results CROSS JOIN games ON id = game"
        f" WHERE {_RATED} AND game >= ? ORDER BY game DESC LIMIT ?",
        *(player, first_game, MOST_GAMES_RATED_AGAIN),
    )
    for game, ended_at, opponent, score in reversed(games):
        before, theirs = (_rating_before(sql, one, game, ended_at) for one in (player, opponent))
        rate(sql, player, game, before, theirs, score)


def rate(
    sql: Database, player: int, game: int, own: Rating, theirs: Rating, score: float
) -> Rating:
    """Write into a result what the game makes of the player's rating, and return the new one."""
    after = rated(own, [(theirs, score)])
    sql.run(
        "UPDATE results SET rating_before = ?, rating_after = ?, deviation = ?"
        " WHERE player = ? AND game = ?",
        *(own.value, after.value, after.deviation, player, game),
    )
    return after


def _rating_before(sql: Database, player: int, game: int, now: float) -> Rating:
    """Return a player's rating before a game. A forgotten player counts as new."""
    last = _last_rated(sql, player, game)
    if last is None:
        return Rating()
    value, deviation, rated_at = last
    return after_absence(Rating(value, deviation), now - rated_at)


def _last_rated(sql: Database, player: int, before: int) -> tuple[float, float, float] | None:
    """Return the rating, deviation and time of the last rated game before the given one."""
    last: tuple[float, float, float] | None = sql.row(
        "SELECT rating_after, deviation, ended_at FROM results CROSS JOIN games ON id = game"
        f" WHERE {_RATED} AND game < ? ORDER BY game DESC LIMIT 1",
        *(player, before),
    )
    return last


def _recount(sql: Database, player: int) -> None:
    sql.run(
        "UPDATE players SET rating = ?, deviation = ?, rated_at = ?,"
        " volatility = coalesce(volatility, ?),"
        " last_game = (SELECT max(game) FROM results WHERE player = players.id),"
        f" (wins, losses, ties) = (SELECT {TALLY} FROM results WHERE {_RATED}) WHERE id = ?",
        *(_last_rated(sql, player, MAX_ID) or (None, None, None)),
        *(Rating().volatility, player, player),
    )
