"""Finished games, and the ratings and tallies that come of them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from . import corrections, glicko, ops
from .bot_users import BotUsers
from .database import Database
from .journal import to_json
from .names import fold_loosely, is_verified, keyed_hash, shown_name
from .public import PublicHistory
from .rankings import Rankings
from .reading import PUBLIC, STANDING, TALLY, read_computer_tallies, read_game, read_standing
from .subscriptions import Subscriptions
from .tournaments import Tournaments
from .values import FinishedGame, Player, Standing, StoredGame, Tally

MOST_GAMES_COUNTED = 100
MOST_COMPUTER_RESULTS = 300

_BY_KEY = "(SELECT id FROM players WHERE network = ? AND key = ?)"
# A row of results whose player may see its game, though the game is hidden.
_IS_OWN = (
    "NOT inherited AND NOT EXISTS"
    " (SELECT 1 FROM daily_games d WHERE d.game = results.game AND hidden)"
)


def _score(game: FinishedGame, seat: int) -> float | None:
    """Return 1 for a win, 0.5 for a tie, 0 for a loss, and None if the game does not count."""
    first, second = game.players
    if not (game.counts and game.rated and game.outcome.has_result) or first.key == second.key:
        return None
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat)


class History:
    """Adds finished games, rates their players, and looks both up."""

    def __init__(
        self, database: Database, subscriptions: Subscriptions, bot_users: BotUsers
    ) -> None:
        self._subscriptions = subscriptions
        self._bot_users = bot_users
        self._sql = database
        self.rankings = Rankings(database)
        self.tournaments = Tournaments(database, self._enrol)
        self.public = PublicHistory(database)
        self._host_secret = database.value("SELECT secret FROM host_secret")

    def hash_host(self, mask: str) -> str:
        """Return all that the history keeps of a user@host."""
        return keyed_hash(self._host_secret, mask)

    def add(self, game: FinishedGame) -> int:
        """Store a game, rate its players, and return its id."""
        with self._sql.transaction():
            people, names = zip(*(self._enrol(game.network, player) for player in game.players))
            game_id = self._insert_game(game, names)
            before = [self._rating(person, game.ended_at) for person in people]
            for seat, person in enumerate(people):
                if person is None:
                    continue
                opponent, score = people[1 - seat], _score(game, seat)
                self._sql.run("UPDATE players SET last_game = ? WHERE id = ?", game_id, person)
                # Someone who takes both seats has one result.
                self._sql.run(
                    "INSERT OR IGNORE INTO results (player, game, opponent, score, inherited)"
                    " VALUES (?, ?, ?, ?, ?)",
                    *(person, game_id, opponent, score),
                    self._may_be_a_stranger(game.network, game.players[seat]),
                )
                if score is not None and opponent is not None:
                    own, theirs = before[seat], before[1 - seat]
                    after = corrections.rate(self._sql, person, game_id, own, theirs, score)
                    self._count(person, game.ended_at, score, after)
        return game_id

    def host_hash_of(self, network: str, key: str) -> str | None:
        """Return the hash of the user@host that began a record, if that is known."""
        query = "SELECT host_hash FROM players WHERE network = ? AND key = ?"
        host_hash: str | None = self._sql.value(query, network, key)
        return host_hash

    def _may_be_a_stranger(self, network: str, player: Player) -> bool:
        """Whether they play under a nick whose record was begun from another user@host.

        Such a result is marked as `inherited`, which gives no access to a hidden game.
        """
        key = player.key or ""
        return not is_verified(key) and self.host_hash_of(network, key) != player.host_hash

    def _enrol(self, network: str, player: Player) -> tuple[int | None, int | None]:
        """Return the ids of a person's record and of their name, and make them if need be."""
        if player.key is None:
            return None, None
        if known := self.find(network, [player.key]):
            person = known.id
        else:
            person = self._sql.insert(
                "INSERT INTO players (network, key, name, folded_name, host_hash)"
                " VALUES (?, ?, '', '', ?)",
                *(network, player.key, player.host_hash),
            )
        return person, corrections.rename(self._sql, person, player.name)

    def _insert_game(self, game: FinishedGame, names: Sequence[int | None]) -> int:
        seats: list[object] = []
        for name, player, score in zip(names, game.players, game.scores):
            seats += name, player.level, score
        channel, outcome = game.channel, game.outcome
        folded, is_public = channel and fold_loosely(channel), bool(game.public and channel)
        stopper = ops.note(self._sql, game.network, game.stopped_by)
        game_id = self._sql.insert(
            "INSERT INTO games (network, channel, folded_channel, public, ended_at, reason, winner,"
            " name0, level0, score0, name1, level1, score1, unrated, stopped_by, by_ban)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(game.network, channel, folded, is_public, game.ended_at),
            *(outcome.reason, outcome.winner, *seats, not game.rated, stopper, game.by_ban),
        )
        self._sql.run("INSERT INTO records VALUES (?, ?)", game_id, to_json(game.record))
        return game_id

    def _rating(self, person: int | None, now: float) -> glicko.Rating:
        row = self._sql.row(
            "SELECT rated_at, rating, deviation, volatility FROM players"
            " WHERE id = ? AND rating IS NOT NULL",
            person,
        )
        if row is None:
            return glicko.Rating()
        return glicko.after_absence(glicko.Rating(*row[1:]), now - row[0])

    def _count(self, person: int, now: float, score: float, after: glicko.Rating) -> None:
        self._sql.run(
            "UPDATE players SET rating = ?, deviation = ?, volatility = ?, rated_at = ?,"
            " wins = wins + ?, losses = losses + ?, ties = ties + ? WHERE id = ?",
            *(after.value, after.deviation, after.volatility, now),
            *(score == 1, score == 0, score == 0.5, person),
        )

    def set_secret(self, network: str, channel: str, is_secret: bool) -> None:
        """Hide the channel's public games, or show them again. It writes only if that is a change.

        Some servers take #a[ and #a{ for one channel, and others do not. So hiding one hides both,
        and each is shown again only by its own name.
        """
        row = "FROM secret_channels WHERE network = ? AND folded_channel = ? AND channel = ?"
        values = network, fold_loosely(channel), channel
        if is_secret != bool(self._sql.row(f"SELECT 1 {row}", *values)):
            change = (
                "REPLACE INTO secret_channels VALUES (?, ?, ?)" if is_secret else f"DELETE {row}"
            )
            self._sql.write(change, *values)

    def void(self, *game_ids: int, by: Player | None = None) -> list[int]:
        """Take back what the games moved, and mark them. Return those that were not yet void."""
        done = []
        with self._sql.transaction():
            for game in map(self.game, game_ids):
                if game and not game.void:
                    corrections.void(self._sql, game, ops.note(self._sql, game.network, by))
                    done.append(game.id)
        return done

    def has_stake(self, game: StoredGame, keys: Collection[str], host_hash: str) -> bool:
        """Whether a person, by keys or by user@host, may have played in a game or its tournament.

        A forgotten player may be anybody.
        """
        if any(not (seat.player_id or seat.level) for seat in game.seats):
            return True
        rows = self._sql.run(
            "SELECT key, host_hash FROM players WHERE id IN (?, ?) OR id IN ("
            " SELECT player FROM entrants e JOIN names n ON n.id = e.name WHERE tournament = ?)",
            *(*(seat.player_id for seat in game.seats), game.tournament),
        )
        return any(key in keys or began == host_hash for key, began in rows)

    def merge(self, network: str, from_key: str, into_key: str) -> bool:
        """Give all that one key has to another. False unless they are two that have played."""
        with self._sql.transaction():
            people = self.find_all(network, (from_key, into_key))
            if len(set(people)) != 2:
                return False
            corrections.merge(self._sql, people[0].id, people[1].id, people[1].name)
            self._hand_over(network, from_key, into_key)
        return True

    def inherit(self, network: str, from_key: str, into_key: str) -> bool:
        """Give a record to a key that has none, without access to its hidden games."""
        old = self.find(network, [from_key])
        if old is None or self.find(network, [into_key]):
            return False
        with self._sql.transaction():
            self._sql.run("UPDATE results SET inherited = 1 WHERE player = ?", old.id)
            self._sql.run(
                "UPDATE players SET key = ?, name = ?, folded_name = ? WHERE id = ?",
                *(into_key, old.name, fold_loosely(old.name), old.id),
            )
            self._hand_over(network, from_key, into_key)
        return True

    def _hand_over(self, network: str, from_key: str, into_key: str) -> None:
        """Move the rows that refer to a key and not to a record: subscriptions and ops' names."""
        self._subscriptions.hand_over(network, from_key, into_key)
        self._sql.run(
            "UPDATE stoppers SET key = ? WHERE network = ? AND key = ?", into_key, network, from_key
        )

    def forget(
        self, network: str, keys: Sequence[str], seated: Collection[str | None] = ()
    ) -> bool:
        """Erase whoever has any of these keys, but not their games. False if nobody has.

        `seated` are the keys that live games, on any network, still need.
        """
        with self._sql.transaction():
            people = self.find_all(network, keys)
            subscribed = [key for key in keys if self._subscriptions.erase(network, key)]
            erase_stopper = "DELETE FROM stoppers WHERE network = ? AND key = ?"
            stoppers = [key for key in keys if self._sql.write(erase_stopper, network, key)]
            for person in people:
                for table in ("names", "results"):
                    self._sql.run(f"DELETE FROM {table} WHERE player = ?", person.id)
                self._sql.run("DELETE FROM players WHERE id = ?", person.id)
            self._bot_users.erase_unused(keys, seated)
        return bool(people or subscribed or stoppers)

    def forget_former_name(self, network: str, name: str) -> bool:
        """Put a record's present name in place of this earlier one. False if none had it."""
        rows = self._sql.run(
            "SELECT n.id, n.name, p.id, key, p.name FROM names n JOIN players p ON p.id = player"
            " WHERE network = ? AND length(n.name) = ?",
            *(network, len(name)),
        )
        is_found = False
        with self._sql.transaction():
            for name_id, former, player, key, last_name in rows:
                present = shown_name(key, last_name)
                if fold_loosely(former) == fold_loosely(name) != fold_loosely(present):
                    corrections.replace_name(self._sql, name_id, player, present)
                    is_found = True
        return is_found

    def find_all(self, network: str, keys: Iterable[str]) -> list[Standing]:
        query = f"SELECT {STANDING} FROM players WHERE network = ? AND key = ?"
        return [read_standing(row) for key in keys for row in self._sql.run(query, network, key)]

    def find(self, network: str, keys: Iterable[str]) -> Standing | None:
        """Return the record of the first of these keys that has one."""
        return next(iter(self.find_all(network, keys)), None)

    def find_by_name(self, network: str, name: str) -> Standing | None:
        """Return whoever played most recently under this name. A name proves no identity."""
        row = self._sql.row(
            f"SELECT {STANDING} FROM players WHERE network = ? AND folded_name = ?"
            " ORDER BY last_game DESC LIMIT 1",
            network,
            fold_loosely(name),
        )
        return read_standing(row) if row else None

    def keys_named(self, network: str, name: str) -> list[str]:
        """List the keys of all who last played under this name."""
        rows = self._sql.run(
            "SELECT key FROM players WHERE network = ? AND folded_name = ? ORDER BY key",
            *(network, fold_loosely(name)),
        )
        return [key for (key,) in rows]

    def computer_tallies(self, player: Standing) -> dict[str, Tally]:
        return read_computer_tallies(self._sql, player.id)

    def games_played(self, network: str, key: str) -> int:
        """Count a record's finished games of any kind, up to MOST_GAMES_COUNTED."""
        count: int = self._sql.value(
            f"SELECT count(*) FROM (SELECT 1 FROM results WHERE player = {_BY_KEY} LIMIT ?)",
            *(network, key, MOST_GAMES_COUNTED),
        )
        return count

    def computer_results(self, network: str, key: str) -> list[tuple[str, float]]:
        """List the level and the person's score in their latest counted games, oldest first."""
        rows = self._sql.run(
            "SELECT coalesce(level0, level1), score FROM results CROSS JOIN games ON id = game"
            f" WHERE player = {_BY_KEY} AND opponent IS NULL AND score IS NOT NULL"
            " ORDER BY game DESC LIMIT ?",
            *(network, key, MOST_COMPUTER_RESULTS),
        )
        return rows[::-1]

    def head_to_head(self, player: Standing, opponent: Standing) -> Tally:
        query = f"SELECT {TALLY} FROM results WHERE player = ? AND opponent = ?"
        return Tally(*self._sql.row(query, player.id, opponent.id))

    def game(self, game_id: int, network: str | None = None) -> StoredGame | None:
        """Return a game. With a network, another network's counts as none."""
        game = read_game(self._sql, game_id)
        return game if game and (network or game.network).lower() == game.network.lower() else None

    def has_played(self, player: Standing, game_id: int) -> bool:
        """Whether this game is surely the player's own, and is no daily deal that is hidden."""
        query = f"SELECT 1 FROM results WHERE player = ? AND game = ? AND {_IS_OWN}"
        return bool(self._sql.row(query, player.id, game_id))

    def hidden_daily_of(self, player: Standing) -> int:
        """Return the player's latest try at a daily deal that is still hidden, or 0."""
        query = "SELECT max(game) FROM daily_games JOIN results USING (game) WHERE hidden"
        return int(self._sql.value(f"{query} AND player = ?", player.id) or 0)

    def latest_games_of(
        self, player: Standing, limit: int, shown_in: str | None, shown_to: Sequence[Standing]
    ) -> list[int]:
        """List the ids of the games that may be shown in a channel, or with None in private.

        `shown_to` are the records of whoever asks, whose own hidden games show in private.
        """
        askers = [] if shown_in else [each.id for each in shown_to]
        is_askers = " OR EXISTS (SELECT 1 FROM results WHERE player = ? AND game = g.id"
        rows = self._sql.run(
            "SELECT game FROM results CROSS JOIN games g ON id = game"
            f" WHERE player = ? AND ({PUBLIC} OR channel = ?"
            + f"{is_askers} AND {_IS_OWN})" * len(askers)
            + ") ORDER BY game DESC LIMIT ?",
            *(player.id, shown_in, *askers, limit),
        )
        return [game_id for (game_id,) in rows]

    def last_game_in(self, network: str, channel: str) -> int | None:
        game_id: int | None = self._sql.value(
            "SELECT max(id) FROM games WHERE network = ? AND channel = ?", network, channel
        )
        return game_id
