"""Habits that can be put into words, reported only when chance is a poor explanation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from gameroom.rules.undercut import PICKS, Round, View

from .matrix_game import Mix

# About fifty habits are tried, so each must be this unlikely by chance alone.
_MOST_CHANCE = 0.002


class HabitKind(Enum):
    FAVOURITE = "favourite"  # picks `pick`
    REPEATS = "repeats"  # picks the own last pick again
    COPIES = "copies"  # picks the opponent's last pick
    UNDERCUTS_LAST = "undercuts last"  # picks one below the opponent's last pick
    STEPS_UP = "steps up"  # picks one above the own last pick, and 1 after 5
    STEPS_DOWN = "steps down"  # picks one below the own last pick, and 5 after 1
    ALTERNATES = "alternates"  # goes back to the own pick of two rounds ago
    FOLLOWS = "follows"  # picks `pick` after an own `after`
    ANSWERS = "answers"  # picks `pick` after the opponent's `after`
    NEVER_REPEATS = "never repeats"  # picks anything but the own last pick


@dataclass(frozen=True)
class Habit:
    """The player did this in `count` of the `out_of` rounds in which it was possible.

    In those rounds the player was undercut `undercuts` times, `scored` and `conceded` points.
    """

    kind: HabitKind
    count: int
    out_of: int
    pick: int | None = None
    after: int | None = None
    undercuts: int = 0
    scored: int = 0
    conceded: int = 0


_Key = tuple[HabitKind, "int | None", "int | None"]


def find_habit(view: View, seat: int, best_mixes: Sequence[Mix]) -> Habit | None:
    """The habit least likely to arise by chance, either from best play or from random picks."""
    trials: dict[_Key, list[tuple[bool, float, float]]] = {}
    shown_in: dict[_Key, list[Round]] = {}
    for index, (past, mix) in enumerate(zip(view.rounds, best_mixes)):
        for key, picks in _expectations(view, seat, index):
            by_best_play = sum(mix[pick - 1] for pick in picks)
            trial = past.picks[seat] in picks, by_best_play, len(picks) / len(PICKS)
            trials.setdefault(key, []).append(trial)
            if past.picks[seat] in picks:
                shown_in.setdefault(key, []).append(past)
    found, least = None, _MOST_CHANCE
    for (kind, pick, after), rounds in trials.items():
        hits, by_best_play_each, at_random_each = zip(*rounds)
        count = sum(hits)
        if count <= max(sum(by_best_play_each), sum(at_random_each)):
            continue
        chance = max(_at_least(count, by_best_play_each), _at_least(count, at_random_each))
        if chance < least:
            shown = shown_in[kind, pick, after]
            undercuts = sum(past.undercutter == 1 - seat for past in shown)
            points = (sum(past.points[side] for past in shown) for side in (seat, 1 - seat))
            found = Habit(kind, count, len(rounds), pick, after, undercuts, *points)
            least = chance
    return found


def _expectations(view: View, seat: int, index: int) -> Iterator[tuple[_Key, tuple[int, ...]]]:
    """Each habit that could show in this round, with the picks that would show it."""
    for pick in PICKS:
        yield (HabitKind.FAVOURITE, pick, None), (pick,)
    if not index:
        return
    own, other = (view.rounds[index - 1].picks[side] for side in (seat, 1 - seat))
    yield (HabitKind.REPEATS, None, None), (own,)
    yield (HabitKind.COPIES, None, None), (other,)
    if other > 1:
        yield (HabitKind.UNDERCUTS_LAST, None, None), (other - 1,)
    yield (HabitKind.STEPS_UP, None, None), (PICKS[own % len(PICKS)],)
    yield (HabitKind.STEPS_DOWN, None, None), (PICKS[own - 2],)
    if index > 1 and (earlier := view.rounds[index - 2].picks[seat]) != own:
        yield (HabitKind.ALTERNATES, None, None), (earlier,)
    for pick in PICKS:
        yield (HabitKind.FOLLOWS, pick, own), (pick,)
        yield (HabitKind.ANSWERS, pick, other), (pick,)
    yield (HabitKind.NEVER_REPEATS, None, None), tuple(pick for pick in PICKS if pick != own)


def _at_least(count: int, chances: Sequence[float]) -> float:
    """The chance of `count` hits or more, in independent trials with these chances."""
    by_misses = [1.0] + [0.0] * (len(chances) - count)
    for chance in chances:
        by_misses = [
            same * chance + fewer * (1 - chance)
            for same, fewer in zip(by_misses, [0.0, *by_misses])
        ]
    return sum(by_misses)
