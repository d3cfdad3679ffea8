"""Why a move is a good one, as data for a hint to word."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from ...rules.leviathan import SIGNS, Character, Formation, Move, View, run_kinds
from ...rules.leviathan.formations import (
    GAP,
    best_formation,
    extended,
    last_streak,
    run_formation,
    streak_bonus,
    streak_points,
)
from ...rules.leviathan.pieces import MOTION, OPPOSITE, REST, ZERO
from ...rules.leviathan.previews import beats_lead
from ...rules.leviathan.strength import answer_is_stronger
from .guess import Guesser
from .odds import challenge_odds

_GUESSES = 40


@dataclass(frozen=True)
class Explanation:
    """What a move would do if no trap springs, as far as its seat can tell.

    `wins` is None when that is not known: for a lead, against a face-down lead, and for a
    challenge, whose chance to win is `odds`. A win scores `formation` and `streak`, and keeps
    `denies` points from the opponent; a loss scores `run`. `trap` is what would spring the trap
    that it sets. `regains` is the character from which its Motion wins a hit back, for
    `motion_points`. `disarms` counts the face-down characters and open traps that its Rest clears.
    `breaks_run` says that it stops a run.
    """

    move: Move
    leads: bool
    wins: bool | None
    odds: float | None
    formation: Formation | None
    run: Formation | None
    streak: int
    denies: int
    trap: str | None
    regains: Character | None
    motion_points: int
    disarms: int
    breaks_run: bool

    @property
    def points_if_won(self) -> int:
        return (self.formation.points if self.formation else 0) + self.streak + self.motion_points

    @property
    def points_if_lost(self) -> int:
        return (self.run.points if self.run else 0) + self.motion_points


def explain(view: View, move: Move) -> Explanation:
    """`move` must be legal for the view's seat."""
    assert view.seat is not None
    seat, lead = view.seat, view.lead
    tail = GAP if move.is_face_down or move.piece == ZERO else extended(view.tail, move.character)
    hits = list(view.hits)
    regains = _regained(view, move)
    if regains:
        hits[len(hits) - 1 - view.streak(seat)] = seat
    streaks = [last_streak(hits) if hits and hits[-1] == who else 0 for who in (0, 1)]
    denies = streak_bonus(streaks[1 - seat] + 1)
    if lead and lead.formation:
        denies += lead.formation.points - (lead.run.points if lead.run else 0)
    waiting = sum(shown.armed and shown.seat != seat for shown in view.snake)
    wins, odds = _prospects(view, move)
    kinds = view.tail[0]
    return Explanation(
        move=move,
        leads=lead is None,
        wins=wins,
        odds=odds,
        formation=best_formation(tail),
        run=run_formation(tail),
        streak=streak_bonus(streaks[seat] + 1),
        denies=denies,
        trap=move.trigger,
        regains=regains,
        motion_points=streak_points(hits, seat) - streak_points(view.hits, seat),
        disarms=waiting if move.piece == REST else 0,
        breaks_run=bool(kinds.run and run_kinds(view) and not run_formation(tail)),
    )


def share_beaten(view: View, move: Move) -> float:
    """How much of what the move may meet unseen it beats, if nothing is added to that.

    A lead may meet any character of the other hand; an answer, whatever the face-down lead is.
    """
    assert view.seat is not None
    guesser, lead, opposite = Guesser(view, Random(0)), view.lead, move.piece == OPPOSITE
    wins = []
    for deal in (guesser.guess() for _ in range(_GUESSES)):
        if lead:
            led = lead._replace(
                shown=lead.shown._replace(character=deal.moves[lead.place].character)
            )
            wins.append(bool(beats_lead(led, move.character, move.mon, opposite)))
        else:
            hand = deal.hands[1 - view.seat]
            wins += (
                answer_is_stronger(move.character, each, move.mon) == opposite for each in hand
            )
    return sum(wins) / len(wins)


def _regained(view: View, move: Move) -> Character | None:
    loss = view.means.last_loss
    if move.piece != MOTION or loss is None or loss.character is None:
        return None
    return loss.character if answer_is_stronger(loss.character, move.character) else None


def _prospects(view: View, move: Move) -> tuple[bool | None, float | None]:
    lead = view.lead
    if lead is None:
        return None, None
    if move.piece == ZERO:
        return True, None
    if move.piece in SIGNS and lead.shown.character and not lead.caught:
        numbers = lead.shown.character.number + lead.mon, move.character.number + move.mon
        may_zero = view.means.zero_hits_left > 0
        return None, challenge_odds(move.piece, *numbers, lead.opposite, may_zero)
    return beats_lead(lead, move.character, move.mon, move.piece == OPPOSITE), None
