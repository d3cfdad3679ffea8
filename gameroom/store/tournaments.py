"""Tournaments: who was in each, its games, and for a live one all that the bot needs to go on.

Names and results are referred to and not copied, so forgetting, merging and voiding apply to a
tournament too.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Callable, NamedTuple

from ..rules import standings
from ..rules.outcome import PLAYED, Outcome
from . import ops
from .database import Database
from .journal import from_json, to_json
from .names import fold_loosely
from .reading import MAX_ID, PUBLIC
from .values import Player, Side

# In the column `game` of a pairing, which is null while the game is under way.
_WALKOVER = 0
# Pairings `p`, their games, and the names `a` and `b` of their entrants.
_PAIRINGS = (
    "pairings p LEFT JOIN games ON games.id = game"
    " LEFT JOIN entrants e ON (e.tournament, e.number) = (p.tournament, first)"
    " LEFT JOIN entrants f ON (f.tournament, f.number) = (p.tournament, second)"
    " LEFT JOIN names a ON a.id = e.name LEFT JOIN names b ON b.id = f.name"
)
# After a merge, one person may have both seats.
_VOID = "(void OR struck OR a.player = b.player)"


class Heading(NamedTuple):
    number: int
    network: str
    channel: str
    # The game that is played, such as "Undercut to 40".
    title: str
    minutes: int | None
    public: bool
    has_begun: bool
    # PLAYED or STOPPED, once it is over.
    ending: str | None
    unrated: bool
    # Zero once no more games start. None before it has begun, and without a length.
    seconds_left: float | None
    # False if an entrant finished it early, or put a rival out.
    has_title: bool


class StoredPairing(NamedTuple):
    """Two entrants' game. It has no id and no result while under way; a walkover has no id."""

    players: tuple[int, int]
    game_id: int | None
    result: standings.Result | None
    void: bool
    unrated: bool


@dataclass(frozen=True)
class StoredTournament:
    heading: Heading
    opened_at: float
    seats: Mapping[int, Side]
    field: standings.Field
    pairings: Sequence[StoredPairing]
    # The op's name, unless they have been forgotten.
    stopped_by: str | None
    # As it ended, if that was under an earlier release's rules.
    final_standings: list[standings.Row] | None

    def rank(self) -> list[standings.Row]:
        if self.final_standings is not None:
            return self.final_standings
        results = (each.result for each in self.pairings if each.result and not each.void)
        return standings.rank(self.field, results)

    def winners(self) -> list[int]:
        is_won = self.heading.ending == PLAYED and self.heading.has_title
        return standings.winners(self.field, self.rank()) if is_won else []


class Tournaments:
    """Stores tournaments. `enrol` returns a player's record id and name id, made if need be."""

    def __init__(self, database: Database, enrol: Callable[[str, Player], tuple[Any, Any]]) -> None:
        self._sql = database
        self._enrol = enrol

    def next_number(self) -> int:
        return int(self._sql.value("SELECT coalesce(max(id), 0) + 1 FROM tournaments"))

    def save(self, heading: Heading, state: dict[str, Any] | None, now: float) -> None:
        """Store a heading and a state, which is None once the tournament is closed."""
        self._sql.write(
            "INSERT INTO tournaments (id, network, channel, title, minutes, public, begun,"
            " ending, unrated, seconds_left, has_title, folded_channel, opened_at, state)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET public = excluded.public, begun = excluded.begun,"
            " ending = excluded.ending, state = excluded.state, unrated = excluded.unrated,"
            " seconds_left = excluded.seconds_left, has_title = excluded.has_title",
            *(*heading, fold_loosely(heading.channel), now, state and to_json(state)),
        )

    def save_draw(
        self,
        heading: Heading,
        players: Mapping[int, Player],
        field: standings.Field,
        pairings: Mapping[str, tuple[int, int, bool]],
        stopped_by: Player | None,
    ) -> None:
        """Store who is in it and who meets whom.

        `pairings` has, for each table, the entrant in each seat and whether it is a walkover.
        """
        sql, number = self._sql, heading.number
        with self._sql.transaction():
            names = dict(sql.run("SELECT number, name FROM entrants WHERE tournament = ?", number))
            sql.run("DELETE FROM entrants WHERE tournament = ?", number)
            for at, status in field.items():
                name = names[at] if at in names else self._enrol(heading.network, players[at])[1]
                sql.run("INSERT INTO entrants VALUES (?, ?, ?, ?, 0)", number, at, name, status)
            rows = sql.run("SELECT table_id FROM pairings WHERE tournament = ?", number)
            known = {table_id for (table_id,) in rows}
            for table_id in known - pairings.keys():
                sql.run("DELETE FROM pairings WHERE table_id = ?", table_id)
            for table_id, (*pairing, is_walkover) in pairings.items():
                if table_id not in known:
                    query = "INSERT INTO pairings VALUES (?, ?, ?, ?, 0, ?)"
                    sql.run(query, table_id, number, *pairing, _WALKOVER if is_walkover else None)
            if op := ops.note(sql, heading.network, stopped_by):
                sql.run("UPDATE tournaments SET stopped_by = ? WHERE id = ?", op, number)
            if heading.ending:
                crown(sql, number)

    def load(self) -> list[tuple[int, dict[str, Any] | None]]:
        """List the tournaments that are to go on, with None for a state that cannot be read."""
        rows = self._sql.run("SELECT id, state FROM tournaments WHERE state IS NOT NULL")
        return [(number, from_json(state)) for number, state in rows]

    def set_aside(self, number: int, ending: str) -> None:
        with self._sql.transaction():
            self._sql.run(
                "INSERT INTO set_aside SELECT 'tournament ' || id, state FROM tournaments"
                " WHERE id = ?",
                number,
            )
            self._sql.run(
                "UPDATE tournaments SET state = NULL, ending = coalesce(ending, ?) WHERE id = ?",
                *(ending, number),
            )
            self._sql.run("DELETE FROM pairings WHERE tournament = ? AND game IS NULL", number)

    def note_game(self, table_id: str, game_id: int) -> None:
        """Link a finished game to its pairing. Call it in the transaction that stores the game."""
        self._sql.run("UPDATE pairings SET game = ? WHERE table_id = ?", game_id, table_id)

    def game_at(self, table_id: str) -> int | None:
        game: int | None = self._sql.value("SELECT game FROM pairings WHERE table_id = ?", table_id)
        return game

    def void_games(self, number: int) -> set[str]:
        query = f"SELECT table_id FROM {_PAIRINGS} WHERE p.tournament = ? AND {_VOID}"
        return {table_id for (table_id,) in self._sql.run(query, number)}

    def read(self, number: int) -> StoredTournament | None:
        return read_tournament(self._sql, number)

    def last_played_in(self, network: str, channel: str) -> StoredTournament | None:
        number = self._sql.value(
            "SELECT max(id) FROM tournaments"
            " WHERE network = ? AND channel = ? AND begun AND ending IS NOT NULL",
            *(network, channel),
        )
        return read_tournament(self._sql, number or 0)

    def won_by(self, player: int) -> int:
        count: int = self._sql.value(
            "SELECT count(DISTINCT tournament) FROM names JOIN entrants e ON e.name = names.id"
            " WHERE player = ? AND won",
            player,
        )
        return count


def crown(sql: Database, number: int) -> None:
    """Note who has won the tournament, as its results now stand."""
    sql.run("UPDATE tournaments SET standings = NULL WHERE id = ?", number)
    tournament = read_tournament(sql, number)
    sql.run("UPDATE entrants SET won = 0 WHERE tournament = ?", number)
    for at in tournament.winners() if tournament else ():
        sql.run("UPDATE entrants SET won = 1 WHERE tournament = ? AND number = ?", number, at)


def read_tournament(sql: Database, number: int) -> StoredTournament | None:
    query = (
        f"SELECT opened_at, {ops.name_in('stopped_by')}, standings, id, network, channel, title,"
        f" minutes, {PUBLIC}, begun, ending, unrated, seconds_left, has_title"
        " FROM tournaments g WHERE id = ?"
    )
    # These reads must agree, though a page is built while the bot plays on.
    with sql.lock:
        row = sql.row(query, number) if 0 < number <= MAX_ID else None
        if row is None:
            return None
        entrants = sql.run(
            "SELECT number, status, player, n.name FROM entrants e"
            " LEFT JOIN names n ON n.id = e.name WHERE tournament = ? ORDER BY number",
            number,
        )
        pairings = sql.run(
            f"SELECT first, second, game, {_VOID}, unrated, winner, reason, score0, score1"
            f" FROM {_PAIRINGS} WHERE p.tournament = ? ORDER BY p.rowid",
            number,
        )
    opened_at, stopped_by, final, *heading = row
    return StoredTournament(
        Heading(*heading),
        opened_at,
        {at: Side(player, name, None, None) for at, _, player, name in entrants},
        {at: standings.Status(status) for at, status, *_ in entrants},
        [_pairing(*each) for each in pairings],
        stopped_by,
        final and [standings.Row(*each) for each in json.loads(final)],
    )


def _pairing(first: int, second: int, game: int | None, *played: Any) -> StoredPairing:
    void, unrated, winner, reason, *scores = played
    result = None
    if game == _WALKOVER:
        result = standings.Result((first, second), standings.WALKOVER, (0, 0))
    elif game:
        result = standings.Result((first, second), Outcome(winner, reason), tuple(scores))
    return StoredPairing((first, second), game or None, result, bool(void), bool(unrated))
