"""The games that the command line knows: those that have a module here with their name.

Such a module has `LEVELS`, `DEFAULT_LEVEL`, `looks_like_move(text)`, `from_record(record)`,
`replay(game)` and `advise(game, level, rng)`. The last two return JSON keys and lines of text.
"""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec

from ..games import GAMES

MODULES = {
    name: import_module(f".{name}", __package__)
    for name in map(str.lower, GAMES)
    if find_spec(f".{name}", __package__)
}
