"""What a seat can work out about its next move, for prompts, tips and hints."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from .formations import Formation, best_formation, extended, run_formation, streak_bonus
from .pieces import KINDS, STREAK, Character, Move
from .settings import COPIES_OF_A_KIND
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


def run_ahead(view: View, count: int) -> tuple[str, ...]:
    """Up to `count` kinds that would each score a run, if they were laid next in this order."""
    trail, ahead = view.tail[0], []
    for _ in range(count):
        kind = next((kind for kind in KINDS if trail[kind].run), None)
        if kind is None:
            break
        ahead.append(kind)
        trail = trail[kind]
    return tuple(ahead)


def still_set(view: View) -> list[Move]:
    """The seat's own hides and traps that have not gone off."""
    return [move for place, move in view.own_places.items() if view.snake[place].armed]


def unseen_kinds(view: View) -> Counter[str]:
    """How many of each kind the seat was not dealt, and has not seen its opponent lay."""
    theirs = (shown.character for shown in view.snake if shown.seat != view.seat)
    deck = Counter(KINDS * COPIES_OF_A_KIND[view.settings.deal])
    return deck - Counter(character.kind for character in (*view.dealt, *theirs) if character)


def opponent_stakes(view: View) -> tuple[int, int]:
    """What the waiting lead scores for its owner if it takes the hit, and if it loses it.

    A bonus that the seat's own devastating trap would steal is left out.
    """
    lead = view.lead
    assert lead is not None
    stolen = {move.trigger for move in still_set(view)}
    won, lost = (
        shape.points if shape and shape.name not in stolen else 0
        for shape in (lead.formation, lead.run)
    )
    streak = 0 if STREAK in stolen else streak_bonus(view.streak(lead.shown.seat) + 1)
    return won + streak, lost
