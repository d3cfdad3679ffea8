"""Undercut and the three Flaunts."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from .errors import BadRecord, IllegalMove, UnreadableMove
from .fields import Fields, Record, whole_number
from .outcome import Outcome, leader

PICKS = (1, 2, 3, 4, 5)
DEFAULT_GOALS = {"undercut": 40, "flaunt1": 40, "flaunt2": 200, "flaunt3": 40}
VARIANTS = tuple(DEFAULT_GOALS)
ALIASES = {"flaunt": "flaunt1", "superflaunt": "flaunt2"}
MAX_GOAL = 1000

_PICK = re.compile(r"0?([1-5])\.?")


def pick_value(variant: str, pick: int, streak: int) -> int:
    """Return what `pick` is worth when it is picked for the `streak`th time in a row."""
    if variant == "flaunt1":
        return pick * streak
    if variant == "flaunt2":
        return int(pick**streak)
    if variant == "flaunt3":
        return pick + streak - 1
    return pick


def round_points(picks: tuple[int, int], values: tuple[int, int]) -> tuple[int, int]:
    if picks[1] - picks[0] == 1:
        return sum(values), 0
    if picks[0] - picks[1] == 1:
        return 0, sum(values)
    return values


@dataclass(frozen=True)
class Round:
    """A finished round; every pair is by seat."""

    picks: tuple[int, int]
    streaks: tuple[int, int]
    points: tuple[int, int]
    scores: tuple[int, int]

    @property
    def undercutter(self) -> int | None:
        first, second = self.picks
        return int(second < first) if abs(first - second) == 1 else None


@dataclass(frozen=True)
class View:
    """All that is public. A pending pick is in no view, not even its owner's."""

    variant: str
    goal: int
    rounds: tuple[Round, ...] = ()

    @property
    def scores(self) -> tuple[int, int]:
        return self.rounds[-1].scores if self.rounds else (0, 0)

    @property
    def outcome(self) -> Outcome | None:
        first, second = self.scores
        return Outcome(leader((first,), (second,))) if max(first, second) >= self.goal else None

    def streak_with(self, seat: int, pick: int) -> int:
        """Return the streak that `seat` would have after picking `pick` now."""
        if self.rounds and self.rounds[-1].picks[seat] == pick:
            return self.rounds[-1].streaks[seat] + 1
        return 1

    def after(self, first: int, second: int) -> View:
        """Return the position after a round with these two picks."""
        streaks = self.streak_with(0, first), self.streak_with(1, second)
        values = (
            pick_value(self.variant, first, streaks[0]),
            pick_value(self.variant, second, streaks[1]),
        )
        points = round_points((first, second), values)
        scores = self.scores[0] + points[0], self.scores[1] + points[1]
        played = Round((first, second), streaks, points, scores)
        # Unpacking would copy twice, and this copy is all of a move that grows with the game.
        return View(self.variant, self.goal, self.rounds + (played,))  # noqa: RUF005


@dataclass(frozen=True)
class Game:
    """A game in progress: the public rounds, and the (seat, pick) that waits for the other."""

    public: View
    pending: tuple[int, int] | None = None

    @property
    def scores(self) -> tuple[int, int]:
        return self.public.scores

    @property
    def outcome(self) -> Outcome | None:
        return self.public.outcome

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        return (1 - self.pending[0],) if self.pending else (0, 1)

    def view(self, seat: int | None = None) -> View:
        return self.public

    def play(self, seat: int, pick: int) -> tuple[Game, tuple[Round, ...]]:
        """Make or change a pick. The round is the event, once both picks are in."""
        if self.outcome:
            raise IllegalMove("The game is already over.")
        if type(pick) is not int or pick not in PICKS:
            raise IllegalMove("A pick is a whole number from 1 to 5.")
        if self.pending is None or self.pending[0] == seat:
            return replace(self, pending=(seat, pick)), ()
        other = self.pending[1]
        public = self.public.after(other, pick) if seat else self.public.after(pick, other)
        return Game(public), public.rounds[-1:]


def new_game(variant: str = "undercut", goal: int | None = None) -> Game:
    return Game(View(variant, DEFAULT_GOALS[variant] if goal is None else goal))


def read_pick(text: str) -> int:
    found = _PICK.fullmatch(text.strip())
    if not found:
        raise UnreadableMove("Pick one whole number from 1 to 5, such as 3.")
    return int(found[1])


def to_record(game: Game) -> Record:
    view = game.public
    moves = [list(played.picks) for played in view.rounds]
    return {"game": "undercut", "variant": view.variant, "goal": view.goal, "moves": moves}


def from_record(record: object) -> Game:
    """Replay the moves of a record. Its `"ended"` is the caller's to apply."""
    fields = Fields(record)
    variant = fields.word("variant", (*VARIANTS, *ALIASES), "undercut")
    variant = ALIASES.get(variant, variant)
    game = new_game(variant, fields.number("goal", 1, MAX_GOAL, DEFAULT_GOALS[variant]))
    for index, picks in enumerate(fields.items("moves")):
        if not isinstance(picks, (list, tuple)) or len(picks) != 2:
            raise BadRecord("A move is a pair of picks, such as [3, 4].", move=index)
        try:
            for seat, pick in enumerate(picks):
                game, _ = game.play(seat, whole_number(pick) or 0)
        except IllegalMove as error:
            raise BadRecord("{why}", move=index, why=error) from None
    return game
