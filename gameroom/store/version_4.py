"""The steps to schema version 4 that SQL alone cannot take. What they write must not change."""

from __future__ import annotations

import json
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from ..rules import standings
from ..rules.outcome import PLAYED, Outcome
from .names import shown_name

Data = dict[str, Any]

_OPTIONS = {"commentary": "full", "best_of": 1, "slow": False, "unrated": False}
_TABLE = {
    **dict.fromkeys(("tournament", "daily", "waiting")),
    **dict.fromkeys(("climbs", "is_parked"), False),
    **dict.fromkeys(("game_id", "moves_made"), 0),
    "is_rated": True,
    "series": [0, 0, 0],
}
_SEAT: Data = {
    **dict.fromkeys(("level", "host_hash", "own_nick")),
    **dict.fromkeys(("is_bot_user", "is_lasting", "knows_rules"), False),
    "games_to_learn": 0,
    "has_moved": True,
    "tips_given": [],
}
_COUNTED_GAMES = """
SELECT first, second, game, winner, reason, coalesce(score0, 0), coalesce(score1, 0)
FROM pairings LEFT JOIN games ON games.id = game
LEFT JOIN names a ON a.id = name0 LEFT JOIN names b ON b.id = name1
WHERE tournament = ? AND game IS NOT NULL AND NOT (struck OR (void OR a.player = b.player) IS 1)
"""
# A damaged row stays as it is, and is set aside when it is loaded.
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def freeze_standings(sql: Connection) -> None:
    """Store the final standings of the tournaments that today's rules would rank otherwise.

    Version 2 struck some of a leaver's games, and took no notice of games given up.
    """
    finished = "SELECT id, scoring FROM tournaments WHERE ending IS NOT NULL"
    has_laps = "id IN (SELECT tournament FROM entrants WHERE laps < 2147483648)"
    for number, scoring in sql.execute(f"{finished} AND (scoring = 1 OR {has_laps})").fetchall():
        query = "SELECT number FROM entrants WHERE tournament = ? AND laps IS NOT 0"
        field = {at: standings.Status.IN for (at,) in sql.execute(query, [number])}
        results = []
        for first, second, game, winner, reason, *scores in sql.execute(_COUNTED_GAMES, [number]):
            outcome = Outcome(winner, reason) if game else standings.WALKOVER
            if scoring == 1 and outcome.has_result:
                outcome = Outcome(outcome.winner, PLAYED)
            results.append(standings.Result((first, second), outcome, tuple(scores)))
        rows = json.dumps(standings.rank(field, results))
        sql.execute("UPDATE tournaments SET standings = ? WHERE id = ?", (rows, number))


def complete_sessions(sql: Connection) -> None:
    """Give each stored table, party and tournament all the keys that version 4 has."""
    times = dict(sql.execute("SELECT lower(network), running_at FROM heartbeats"))
    for name, text in sql.execute("SELECT table_id, data FROM journal").fetchall():
        with suppress(*_DAMAGE):
            old = json.loads(text)
            now = times.get(old["network"].lower(), 0)
            data = _party(old) if name.startswith("party ") else _table(old, now)
            sql.execute("UPDATE journal SET data = ? WHERE table_id = ?", (json.dumps(data), name))
    for number, text in sql.execute("SELECT id, state FROM tournaments").fetchall():
        with suppress(*_DAMAGE):
            state = json.dumps(_tournament(json.loads(text)))
            sql.execute("UPDATE tournaments SET state = ? WHERE id = ?", (state, number))


def _table(old: Data, now: float) -> Data:
    data = {**_TABLE, **old, "terms": {**_OPTIONS, **old["terms"]}, "active_at": now}
    # A daily try used to count from its deal.
    counted = {"has_moved": True} if data["daily"] else {}
    data["seats"] = [{**_seat(seat), **counted} for seat in old["seats"]]
    data["guest"] = old["guest"] and _seat(old["guest"])
    if old["last_line"] and not data["waiting"]:
        news = [[] if seat["level"] else [old["last_line"]] for seat in data["seats"]]
        clock = {"used": 0, "running_since": None, "warned": False}
        data["waiting"] = {**clock, "awaited": [], "told": [False, False], "news": news}
    return data


def _seat(old: Data) -> Data:
    return {**_SEAT, "name": shown_name(old["key"] or "", old["nick"]), **old}


def _party(old: Data) -> Data:
    def seat(nick: str, mask: str, account: str | None) -> Data:
        key = f"account:{account}".lower() if account else f"nick:{nick}".lower()
        who = {"nick": nick, "mask": mask, "account": account}
        return _seat({**who, "key": key} if mask else {**who, "key": None, "level": "party"})

    opener, rows = old.pop("opener"), old["players"]
    if opener and all(who[:2] != opener[:2] for who, *_ in rows):
        rows.append([opener, None, None, False])
    players = [
        [seat(*who), total, *rest, total is None, bool(opener) and who[:2] == opener[:2]]
        for who, total, *rest in rows
    ]
    # The last round's line announced that it counts double.
    line = None if old["round"] == old["rounds"] else old["round_line"]
    return {**old, "players": players, "round_line": line, "has_winner": True}


def _tournament(old: Data) -> Data:
    entrants = [
        {"seat": _seat(each["seat"]), "status": int(each["is_withdrawn"]), "owes": each.get("owes")}
        for each in old["entrants"]
    ]
    return {
        "opener": 0,
        **old,
        "has_title": True,
        "terms": {**_OPTIONS, **old["terms"]},
        "entrants": entrants,
        # Without the lap.
        "pairings": [each[:3] + each[4:] for each in old["pairings"]],
    }
