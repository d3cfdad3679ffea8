"""The tables, and the steps that bring an older database up to date."""

from __future__ import annotations

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Callable

from . import version_4

APPLICATION_ID = int.from_bytes(b"GmRm", "big")

# Version 1, which is never edited. A new database starts here and takes every migration.
FIRST_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;

CREATE TABLE journal (
    position INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL UNIQUE,
    data TEXT NOT NULL
);
CREATE TABLE set_aside (table_id TEXT NOT NULL, data TEXT NOT NULL);

-- Games keep the ids of forgotten players and names, so AUTOINCREMENT never hands them out again.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    network TEXT NOT NULL COLLATE NOCASE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    last_game INTEGER,
    rating REAL,
    deviation REAL,
    volatility REAL,
    rated_at REAL,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    ties INTEGER NOT NULL DEFAULT 0,
    UNIQUE (network, key)
);
CREATE INDEX players_by_name ON players (network, folded_name, last_game);
CREATE INDEX players_by_rating ON players (network, rating);

-- Names stand apart from games so that forgetting a player rewrites no game.
CREATE TABLE names (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (player, name)
);

-- Each seat has a name (an id in names) or the level of the computer.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    network TEXT NOT NULL COLLATE NOCASE,
    channel TEXT COLLATE NOCASE,
    folded_channel TEXT,
    public INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    reason TEXT NOT NULL,
    winner INTEGER,
    name0 INTEGER, level0 TEXT, score0 INTEGER NOT NULL,
    name1 INTEGER, level1 TEXT, score1 INTEGER NOT NULL
);
CREATE INDEX games_by_channel ON games (network, channel);
CREATE INDEX public_games_by_channel ON games (network, folded_channel) WHERE public;
CREATE TABLE records (game INTEGER PRIMARY KEY, record TEXT NOT NULL);

-- One row for each person in a game. The score (1, 0.5 or 0) is null if the game counted nowhere.
CREATE TABLE results (
    player INTEGER NOT NULL,
    game INTEGER NOT NULL,
    opponent INTEGER,
    score REAL,
    rating_before REAL,
    rating_after REAL,
    deviation REAL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- Forgotten players who still have results to erase.
CREATE TABLE forgotten (player INTEGER PRIMARY KEY);

CREATE TABLE computer_tallies (
    player INTEGER NOT NULL,
    level TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    ties INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) WITHOUT ROWID;
"""

_TO_VERSION_2 = (
    "ALTER TABLE games ADD COLUMN void INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX games_by_time ON games (network, ended_at)",
    """CREATE TABLE secret_channels (
        network TEXT NOT NULL COLLATE NOCASE,
        folded_channel TEXT NOT NULL,
        channel TEXT NOT NULL COLLATE NOCASE,
        PRIMARY KEY (network, folded_channel, channel)
    ) WITHOUT ROWID""",
    """CREATE TABLE subscriptions (
        network TEXT NOT NULL COLLATE NOCASE,
        folded_channel TEXT NOT NULL,
        key TEXT NOT NULL,
        PRIMARY KEY (network, folded_channel, key)
    ) WITHOUT ROWID""",
    # Apart from the subscriptions, so that it outlasts switching one off and on.
    """CREATE TABLE last_calls (
        network TEXT NOT NULL COLLATE NOCASE,
        key TEXT NOT NULL,
        called_at REAL NOT NULL,
        PRIMARY KEY (network, key)
    ) WITHOUT ROWID""",
    """CREATE TABLE heartbeats (
        network TEXT PRIMARY KEY COLLATE NOCASE,
        running_at REAL NOT NULL
    ) WITHOUT ROWID""",
    # `state` is to a tournament what the journal is to a table.
    """CREATE TABLE tournaments (
        id INTEGER PRIMARY KEY,
        network TEXT NOT NULL COLLATE NOCASE,
        channel TEXT NOT NULL COLLATE NOCASE,
        title TEXT NOT NULL,
        minutes INTEGER,
        public INTEGER NOT NULL,
        begun INTEGER NOT NULL,
        ending TEXT,
        folded_channel TEXT NOT NULL,
        opened_at REAL NOT NULL,
        state TEXT
    )""",
    # `name` is an id in names. `laps` is null unless the entrant is withdrawn.
    """CREATE TABLE entrants (
        tournament INTEGER NOT NULL,
        number INTEGER NOT NULL,
        name INTEGER,
        laps INTEGER,
        won INTEGER NOT NULL,
        PRIMARY KEY (tournament, number)
    ) WITHOUT ROWID""",
    "CREATE INDEX entrants_by_name ON entrants (name)",
    # `first` and `second` are entrants' numbers. `game` is null until the game is filed.
    """CREATE TABLE pairings (
        table_id TEXT PRIMARY KEY,
        tournament INTEGER NOT NULL,
        first INTEGER NOT NULL,
        second INTEGER NOT NULL,
        lap INTEGER NOT NULL,
        game INTEGER
    )""",
    "CREATE INDEX pairings_by_tournament ON pairings (tournament)",
)

_TO_VERSION_3 = (
    # `id` is Limnoria's number for the user, and null once that user is deleted.
    "CREATE TABLE bot_users (key TEXT PRIMARY KEY, id INTEGER UNIQUE) WITHOUT ROWID",
    # Played under a nick whose record a login has taken over, so perhaps by somebody else.
    "ALTER TABLE results ADD COLUMN inherited INTEGER NOT NULL DEFAULT 0",
    # An id in stoppers, which is apart from players and names because an op need never have played.
    "ALTER TABLE games ADD COLUMN stopped_by INTEGER",
    """CREATE TABLE stoppers (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        network TEXT NOT NULL COLLATE NOCASE,
        key TEXT NOT NULL,
        name TEXT NOT NULL
    )""",
    "ALTER TABLE games ADD COLUMN unrated INTEGER NOT NULL DEFAULT 0",
    # Which rules made the standings: 1 struck a leaver's games, and 2 counts every game.
    "ALTER TABLE tournaments ADD COLUMN scoring INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE tournaments ADD COLUMN unrated INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tournaments ADD COLUMN seconds_left REAL",
    # `channel` is folded as Limnoria does.
    """CREATE TABLE bans (
        network TEXT NOT NULL COLLATE NOCASE,
        channel TEXT NOT NULL,
        nick TEXT NOT NULL,
        mask TEXT NOT NULL,
        account TEXT,
        until REAL
    )""",
    "CREATE INDEX bans_by_channel ON bans (network, channel)",
    """CREATE TABLE voices (
        network TEXT NOT NULL COLLATE NOCASE,
        channel TEXT NOT NULL,
        nick TEXT NOT NULL,
        mask TEXT NOT NULL
    )""",
    "CREATE TABLE daily_secrets (network TEXT PRIMARY KEY COLLATE NOCASE, secret TEXT NOT NULL)",
    "CREATE TABLE daily_tries (mark TEXT PRIMARY KEY, day INTEGER NOT NULL) WITHOUT ROWID",
    # `secret` games were begun from a secret channel. All are `hidden` until their day is over.
    """CREATE TABLE daily_games (
        game INTEGER PRIMARY KEY,
        network TEXT NOT NULL COLLATE NOCASE,
        day INTEGER NOT NULL,
        margin INTEGER,
        secret INTEGER NOT NULL,
        hidden INTEGER NOT NULL
    )""",
    "CREATE INDEX daily_games_by_day ON daily_games (network, day)",
)

_TO_VERSION_4 = (
    "DROP TABLE voices",
    # The tallies follow from `results`.
    "DROP TABLE computer_tallies",
    "DELETE FROM results WHERE player IN forgotten",
    "DROP TABLE forgotten",
    # A struck game counts for nobody in its tournament. Only version 2 struck any.
    """UPDATE pairings SET lap = EXISTS (
        SELECT 1 FROM entrants e WHERE e.tournament = pairings.tournament
        AND number IN (first, second) AND pairings.lap >= laps
    )""",
    "ALTER TABLE pairings RENAME COLUMN lap TO struck",
    # JSON: final standings that today's rules would not give. Null for all others.
    "ALTER TABLE tournaments ADD COLUMN standings TEXT",
    version_4.freeze_standings,
    # A `standings.Status`.
    "UPDATE entrants SET laps = laps IS NOT NULL",
    "ALTER TABLE entrants RENAME COLUMN laps TO status",
    # False if an entrant finished it early, or put a rival out.
    "UPDATE tournaments SET scoring = 1",
    "ALTER TABLE tournaments RENAME COLUMN scoring TO has_title",
    version_4.complete_sessions,
    # Ids in stoppers.
    "ALTER TABLE tournaments ADD COLUMN stopped_by INTEGER",
    "ALTER TABLE games ADD COLUMN voided_by INTEGER",
    # It was by a ban that `stopped_by` ended it.
    "ALTER TABLE games ADD COLUMN by_ban INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX pairings_by_game ON pairings (game)",
    # A keyed hash of the user@host that began the record, and its key.
    "ALTER TABLE players ADD COLUMN host_hash TEXT",
    "CREATE TABLE host_secret AS SELECT hex(randomblob(32)) AS secret",
)

# The steps that lead from version 1 to 2, from 2 to 3, and so on. Only ever append.
MIGRATIONS: Sequence[Sequence[str | Callable[[Connection], None]]] = (
    _TO_VERSION_2,
    _TO_VERSION_3,
    _TO_VERSION_4,
)
