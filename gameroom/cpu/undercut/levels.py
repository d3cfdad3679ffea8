"""The three levels. Each is a function of the public view, so it has no state to restore."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from gameroom.rules.errors import GameError, IllegalMove
from gameroom.rules.undercut import PICKS, View

from .equilibrium import analyse
from .hard import Read, hard_mix
from .matrix_game import Mix
from .position import position_after
from .table import is_loaded

LEVELS = ("easy", "hard", "perfect")
DEFAULT_LEVEL = "hard"

_EASY_LEANING = (0.05, 0.1, 0.2, 0.3, 0.35)
_EASY_HABIT = 0.6


@dataclass(frozen=True)
class Advice:
    """`move` is drawn from `mix`; `value` is the seat's result under best play (win 1, tie 0.5).

    `read` is set when `hard` leaves the equilibrium to answer what it expects of the opponent.
    """

    move: int
    mix: Mix
    value: float
    exact: bool
    read: Read | None = None


def is_ready(view: View) -> bool:
    """Whether advice and reviews can be had without loading a table first."""
    return is_loaded(view.variant)


def advise(view: View, seat: int, level: str, rng: Random) -> Advice:
    if level not in LEVELS:
        raise GameError("That is not a level. Choose from {levels}.", levels=", ".join(LEVELS))
    if view.outcome:
        raise IllegalMove("The game is already over.")
    analysis = analyse(position_after(view, len(view.rounds), seat))
    mix, read = analysis.mix, None
    if level == "easy":
        mix = _easy_mix(view, seat)
    elif level == "hard":
        mix, read = hard_mix(view, seat)
    return Advice(rng.choices(PICKS, mix)[0], mix, analysis.value, analysis.exact, read)


def _easy_mix(view: View, seat: int) -> Mix:
    """Likes high picks, repeats one that scored, and copies the pick that undercut it."""
    if not view.rounds:
        return _EASY_LEANING
    last = view.rounds[-1]
    habit = last.picks[seat if last.points[seat] else 1 - seat]
    return tuple(
        (1 - _EASY_HABIT) * leaning + _EASY_HABIT * (pick == habit)
        for pick, leaning in zip(PICKS, _EASY_LEANING)
    )
