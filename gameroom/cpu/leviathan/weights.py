"""What the instinct takes things to be worth, in points.

`python -m tests.bench.leviathan_tuning` finds these by self-play and prints both sets.
"""

from __future__ import annotations

from typing import NamedTuple

from ...rules.leviathan import Settings
from ...rules.leviathan.settings import KNOCKOUT


class Weights(NamedTuple):
    # Winning the hit: always; with one, or more, hits in a row; against one, or more.
    hit: float
    streak_one: float
    streak_more: float
    against_one: float
    against_more: float
    # Each point that the next character could score, by a run or by another shape.
    own_run: float
    own_shape: float
    their_run: float
    their_shape: float
    run_after_lead: float
    shape_after_lead: float
    run_return: float
    # Parting with a character: one of several of its kind, the last of it, and by its number.
    spare: float
    last_of_kind: float
    number: float
    # Roughly, chances in tenths: a lead that can be beaten, one that cannot, face down, a catch.
    lead_holds: float
    safe_lead_holds: float
    blind: float
    catch: float
    # Using up an extra, a sign, or 200 mon, while there is time to use it later.
    extra: float
    sign: float
    mon: float
    # Each extra, beyond what it does at once.
    zero: float
    opposite: float
    face_down: float
    trap_side: float
    trap_kind: float
    trap_number: float
    steal_run: float
    steal_next_run: float
    steal_shape: float
    steal_streak: float
    steal_next_streak: float
    motion: float
    rest: float
    # Using up Rest while the opponent has another trap to set.
    early_rest: float


USUAL = Weights(
    hit=-0.72,
    streak_one=1.16,
    streak_more=0.55,
    against_one=1.55,
    against_more=1.25,
    own_run=0.21,
    own_shape=-0.05,
    their_run=0.75,
    their_shape=-0.47,
    run_after_lead=0.57,
    shape_after_lead=1.18,
    run_return=0.24,
    spare=0.22,
    last_of_kind=-0.24,
    number=-0.03,
    lead_holds=-0.15,
    safe_lead_holds=6.43,
    blind=2.31,
    catch=2.39,
    extra=10.27,
    sign=1.11,
    mon=2.83,
    zero=-1.78,
    opposite=2.23,
    face_down=1.88,
    trap_side=0.67,
    trap_kind=4.42,
    trap_number=8.1,
    steal_run=1.25,
    steal_next_run=1.0,
    steal_shape=-0.03,
    steal_streak=1.48,
    steal_next_streak=0.93,
    motion=2.7,
    rest=5.51,
    early_rest=0.0,
)
IN_KNOCKOUT = Weights(
    hit=1.32,
    streak_one=1.33,
    streak_more=-0.33,
    against_one=1.43,
    against_more=0.62,
    own_run=0.07,
    own_shape=0.62,
    their_run=0.99,
    their_shape=0.45,
    run_after_lead=0.46,
    shape_after_lead=0.46,
    run_return=-0.15,
    spare=0.3,
    last_of_kind=-0.3,
    number=-0.01,
    lead_holds=1.84,
    safe_lead_holds=5.62,
    blind=7.0,
    catch=3.48,
    extra=7.92,
    sign=-0.13,
    mon=3.29,
    zero=0.45,
    opposite=0.26,
    face_down=1.54,
    trap_side=0.25,
    trap_kind=4.0,
    trap_number=6.09,
    steal_run=0.62,
    steal_next_run=0.85,
    steal_shape=2.0,
    steal_streak=1.0,
    steal_next_streak=4.51,
    motion=0.3,
    rest=9.96,
    early_rest=6.0,
)


def weights_for(settings: Settings) -> Weights:
    return IN_KNOCKOUT if settings.mode == KNOCKOUT else USUAL
