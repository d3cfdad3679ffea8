"""People and finished games for the tests of everything that reads the history."""

from gameroom.rules.outcome import Outcome
from gameroom.store.values import FinishedGame, Player

NET = "libera"
NOON = 1_767_268_800.0  # 2026-01-01 12:00 UTC
ALICE = Player("alice", "account:alice")
BOB = Player("Bob", "user:bob")
CAROL = Player("carol", "nick:carol")
HARD = Player("cpu", None, "hard")
EASY = Player("cpu", None, "easy")
RECORD = {"game": "undercut", "variant": "undercut", "goal": 10, "moves": [[3, 4], [5, 2]]}


def finished(first=ALICE, second=BOB, winner=0, reason="played", **changes):
    fields = {
        "network": NET,
        "channel": "#games",
        "public": True,
        "players": (first, second),
        "record": RECORD,
        "outcome": Outcome(winner, reason),
        "scores": (12, 2),
        "ended_at": NOON,
        "counts": True,
    }
    return FinishedGame(**{**fields, **changes})


def rate(history, game):
    """Add a game, and return what it did to the ratings of its two seats."""
    return tuple(seat.rating for seat in history.game(history.add(game)).seats)
