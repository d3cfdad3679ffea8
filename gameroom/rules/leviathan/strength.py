"""Which of two characters is the stronger, before any piece has its say."""

from __future__ import annotations

from .pieces import BEATS, Character

OVERWHELMING = 200


def answer_is_stronger(
    lead: Character, answer: Character, lead_mon: int = 0, answer_mon: int = 0
) -> bool:
    """Compare by number if the kinds are equal or the margin is 200 or more, else by kind."""
    margin = answer.number + answer_mon - lead.number - lead_mon
    if lead.kind == answer.kind or not -OVERWHELMING < margin < OVERWHELMING:
        return margin > 0
    return lead.kind in BEATS[answer.kind]
