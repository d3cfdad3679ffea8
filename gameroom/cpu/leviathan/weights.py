"""What the instinct takes things to be worth, in points.

`python -m tests.bench.leviathan_tuning` finds these by self-play and prints both sets.
"""

from __future__ import annotations

from typing import NamedTuple

from ...rules.leviathan import Settings
from ...rules.leviathan.settings import KNOCKOUT


class Weights(NamedTuple):
    # Winning the hit: always; with one, or more, hits in a row; against one, or more.
    hit: float = 0.5
    streak_one: float = 1.5
    streak_more: float = 1.0
    against_one: float = 1.5
    against_more: float = 1.0
    # Each point that the next character could score, by a run or by another shape.
    own_run: float = 0.6
    own_shape: float = 0.1
    their_run: float = 0.6
    their_shape: float = 0.1
    run_after_lead: float = 0.4
    shape_after_lead: float = 0.3
    run_return: float = 0.3
    # Parting with a character: one of several of its kind, the last of it, and by its number.
    spare: float = 0.2
    last_of_kind: float = -0.2
    number: float = -0.02
    # Chances, in tenths: a lead that can be beaten, one that cannot, a face-down one, a catch.
    lead_holds: float = 1.0
    safe_lead_holds: float = 7.0
    blind: float = 5.0
    catch: float = 4.0
    # Using up an extra, a sign, or 200 mon, while there is time to use it later.
    extra: float = 5.0
    sign: float = 2.5
    mon: float = 3.5
    # Each extra, beyond what it does at once.
    zero: float = 0.0
    opposite: float = 0.0
    face_down: float = 0.0
    trap_side: float = 2.0
    trap_kind: float = 3.5
    trap_number: float = 8.0
    steal_run: float = 3.0
    steal_next_run: float = 1.0
    steal_shape: float = 3.0
    steal_streak: float = 3.0
    steal_next_streak: float = 1.5
    motion: float = 0.0
    rest: float = 3.0


USUAL = Weights()
IN_KNOCKOUT = Weights()


def weights_for(settings: Settings) -> Weights:
    return IN_KNOCKOUT if settings.mode == KNOCKOUT else USUAL
