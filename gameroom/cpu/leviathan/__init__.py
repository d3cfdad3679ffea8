"""The computer player for Leviathan; see docs/leviathan-computer.md.

`choose_move(view, level, rng)` gives a move. Pass `iterations=PLAYOUTS` for a move that the seed
of `rng` decides. Hints are in `advice`, and reviews in `looking_back`.
"""

from .levels import LEVELS, PLAYOUTS, choose_move, is_quick

__all__ = ["LEVELS", "PLAYOUTS", "choose_move", "is_quick"]
