"""Positions for the tests."""

import json
from pathlib import Path

from gameroom.rules import undercut

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "cases/undercut-positions.jsonl")
    .read_text()
    .splitlines()
]


def view_of(moves, **fields):
    return undercut.from_record({"moves": moves, **fields}).public


def random_views(variant, goal, rng, games):
    """Every unfinished position of some games in which both sides are fond of streaks."""
    for _ in range(games):
        view, picks = undercut.View(variant, goal), rng.choices(undercut.PICKS, k=2)
        loyalty = rng.choice([0.0, 0.6, 0.95])
        while not view.outcome:
            yield view
            picks = [p if rng.random() < loyalty else rng.choice(undercut.PICKS) for p in picks]
            view = view.after(*picks)
