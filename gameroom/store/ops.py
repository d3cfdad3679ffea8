"""The names of the ops who stopped or voided something. An op need never have played."""

from __future__ import annotations

from .database import Database
from .values import Player


def note(sql: Database, network: str, op: Player | None) -> int | None:
    """Store an op's name, and return the id by which a game or a tournament refers to it."""
    query = "INSERT INTO stoppers (network, key, name) VALUES (?, ?, ?)"
    return sql.insert(query, network, op.key, op.name) if op else None


def name_in(column: str) -> str:
    """Return the SQL for the name that a column refers to, which is null once it is forgotten."""
    return f"(SELECT name FROM stoppers WHERE id = {column})"
