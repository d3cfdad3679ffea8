"""The computer player for Undercut and the Flaunts; see docs/undercut-computer.md."""

from .habits import Habit, HabitKind
from .hard import Read
from .levels import LEVELS, Advice, advise, is_ready
from .looking_back import Loss, Review, review, winning_chances
from .table import BadTable

__all__ = [
    "LEVELS",
    "Advice",
    "BadTable",
    "Habit",
    "HabitKind",
    "Loss",
    "Read",
    "Review",
    "advise",
    "is_ready",
    "review",
    "winning_chances",
]
