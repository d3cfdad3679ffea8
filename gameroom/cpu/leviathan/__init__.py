"""The computer player for Leviathan; see docs/leviathan-computer.md.

`choose_move(view, level, rng)` gives a move, and `explain(view, move)` what speaks for it. Pass
`iterations=PLAYOUTS` for a move that the seed of `rng` decides.
"""

from .levels import LEVELS, PLAYOUTS, choose_move, is_quick
from .reasons import Explanation, explain

__all__ = [
    "LEVELS",
    "PLAYOUTS",
    "Explanation",
    "choose_move",
    "explain",
    "is_quick",
]
