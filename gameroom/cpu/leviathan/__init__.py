"""The computer player for Leviathan; see docs/leviathan-computer.md.

`choose_move(view, level, rng)` gives a move, and `explain(view, move)` what speaks for it. Pass
`iterations=PLAYOUTS` for a move that the seed of `rng` decides.
"""

from .learners import as_learnt
from .levels import LEVELS, PLAYOUTS, choose_move, is_quick
from .looking_back import BadLuck, Mistake, Review, review
from .reasons import Explanation, explain, share_beaten

__all__ = [
    "LEVELS",
    "PLAYOUTS",
    "BadLuck",
    "Explanation",
    "Mistake",
    "Review",
    "as_learnt",
    "choose_move",
    "explain",
    "is_quick",
    "review",
    "share_beaten",
]
