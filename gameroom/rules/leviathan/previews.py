"""What a seat can work out about its next move, for the prompt that teaches the game."""

from __future__ import annotations

from dataclasses import dataclass

from .formations import Formation, best_formation, extended, run_formation, streak_bonus
from .pieces import KINDS, Character
from .strength import answer_is_stronger
from .view import Lead, View


@dataclass(frozen=True)
class Preview:
    """A character played alone, if no trap springs.

    `wins` is None when it would lead, and against a face-down lead. If it wins it scores
    `formation` and `streak`; if it loses, `run`.
    """

    character: Character
    wins: bool | None
    formation: Formation | None
    run: Formation | None
    streak: int

    @property
    def points_if_won(self) -> int:
        return (self.formation.points if self.formation else 0) + self.streak

    @property
    def points_if_lost(self) -> int:
        return self.run.points if self.run else 0


def preview(view: View) -> tuple[Preview, ...]:
    """One for each character of `view.hand`, in its order."""
    if view.seat is None:
        return ()
    tail = view.tail
    streak = streak_bonus(view.streak(view.seat) + 1)
    lead = view.lead if view.is_my_turn else None
    return tuple(
        Preview(
            character,
            beats_lead(lead, character) if lead else None,
            best_formation(extended(tail, character)),
            run_formation(extended(tail, character)),
            streak,
        )
        for character in view.hand
    )


def beats_lead(
    lead: Lead, character: Character, mon: int = 0, opposite: bool = False
) -> bool | None:
    """Whether an answer that is not caught would win; None if the lead is face down."""
    if lead.shown.character is None:
        return False if lead.shown.is_zero else None
    if lead.caught:
        return True
    stronger = answer_is_stronger(lead.shown.character, character, lead.mon, mon)
    return stronger != (lead.opposite != opposite)


def run_kinds(view: View) -> tuple[str, ...]:
    """The kind that would score a run if it were laid next, if there is one."""
    kinds = view.tail[0]
    return tuple(kind for kind in KINDS if kinds[kind].run)
