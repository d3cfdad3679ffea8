"""The computer player for Undercut and the Flaunts; see docs/undercut-computer.md."""

from .habits import Habit, HabitKind
from .levels import LEVELS, Advice, advise
from .looking_back import Loss, Review, review, winning_chances
from .table import is_ready

# The public interface. The other names are for this project's own use.
__all__ = ["advise"]
