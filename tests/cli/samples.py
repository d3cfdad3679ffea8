"""Records for the tests of the command."""

import json
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


def cases(name):
    lines = (CHECKOUT / "tests" / "cases" / name).read_text().splitlines()
    return [json.loads(line) for line in lines]


UNDERCUT = {"game": "undercut", "variant": "flaunt1", "goal": 40, "moves": [[3, 4], [3, 2]]}
UNDERCUT_RESULT = {"scores": [7, 8], "over": False, "winner": None}
LEVIATHAN_GAMES = cases("leviathan-games.jsonl")
LEVIATHAN = LEVIATHAN_GAMES[0]
OPENING = {**LEVIATHAN, "moves": LEVIATHAN["moves"][:3]}
