"""The levels. Each is a function of the public view, so it has no state to restore."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from gameroom.rules.errors import GameError, IllegalMove
from gameroom.rules.undercut import PICKS, View

from .equilibrium import analyse
from .hard import hard_mix
from .matrix_game import Mix
from .models import UNIFORM
from .position import position_after
from .rote import Read, answer_to_rote

# From the weakest to the strongest.
LEVELS = ("easy", "normal", "hard", "perfect")

_EASY_LEANING = (0.05, 0.1, 0.2, 0.3, 0.35)
_EASY_HABIT = 0.6
_NORMAL_HABIT = 0.3


@dataclass(frozen=True)
class Advice:
    """`move` is drawn from `mix`; `value` is the seat's result under best play (win 1, tie 0.5).

    `read` is set when the level leaves the equilibrium to answer what it expects of the opponent.
    """

    move: int
    mix: Mix
    value: float
    exact: bool
    read: Read | None = None


def advise(view: View, seat: int, level: str, rng: Random) -> Advice:
    """Choose a pick for `seat` as the computer would at `level`."""
    if level not in LEVELS:
        raise GameError("That is not a level. Choose from {levels}.", levels=", ".join(LEVELS))
    if view.outcome:
        raise IllegalMove("The game is already over.")
    analysis = analyse(position_after(view, len(view.rounds), seat))
    mix, read = analysis.mix, None
    if level == "easy":
        mix = _easy_mix(view, seat)
    elif level == "normal":
        mix = _normal_mix(view, seat)
    elif not analysis.exact and (answer := answer_to_rote(view, seat, analysis)):
        best, read = answer
        mix = tuple(float(pick == best) for pick in PICKS)
    elif level == "hard":
        mix, read = hard_mix(view, seat)
    return Advice(rng.choices(PICKS, mix)[0], mix, analysis.value, analysis.exact, read)


def _easy_mix(view: View, seat: int) -> Mix:
    """Likes high picks, repeats one that scored, and copies the pick that undercut it."""
    if not view.rounds:
        return _EASY_LEANING
    last = view.rounds[-1]
    habit = last.picks[seat if last.points[seat] else 1 - seat]
    return _with_habit(_EASY_LEANING, habit, _EASY_HABIT)


def _normal_mix(view: View, seat: int) -> Mix:
    """Spreads its picks, and leans to the one that gains most if the opponent repeats."""
    if not view.rounds:
        return UNIFORM
    expected = view.rounds[-1].picks[1 - seat]

    def gain(pick: int) -> int:
        after = view.after(expected, pick) if seat else view.after(pick, expected)
        return after.scores[seat] - after.scores[1 - seat]

    return _with_habit(UNIFORM, max(PICKS, key=gain), _NORMAL_HABIT)


def _with_habit(leaning: Mix, habit: int, share: float) -> Mix:
    return tuple(
        (1 - share) * chance + share * (pick == habit) for pick, chance in zip(PICKS, leaning)
    )
