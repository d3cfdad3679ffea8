"""What the instinct takes things to be worth, in points.

`python -m tests.bench.leviathan_tuning` finds these by self-play and prints both sets. The
defaults are the set for every mode but knockout.
"""

from __future__ import annotations

from typing import NamedTuple

from ...rules.leviathan import Settings
from ...rules.leviathan.settings import KNOCKOUT


class Weights(NamedTuple):
    # Winning the hit: always; with one, or more, hits in a row; against one, or more.
    hit: float = -0.72
    streak_one: float = 1.16
    streak_more: float = 0.55
    against_one: float = 1.55
    against_more: float = 1.25
    # Each point that the next character could score, by a run or by another shape.
    own_run: float = 0.21
    own_shape: float = -0.05
    their_run: float = 0.75
    their_shape: float = -0.47
    run_after_lead: float = 0.57
    shape_after_lead: float = 1.18
    run_return: float = 0.24
    # Parting with a character: one of several of its kind, the last of it, and by its number.
    spare: float = 0.22
    last_of_kind: float = -0.24
    number: float = -0.03
    # Roughly, chances in tenths: a lead that can be beaten, one that cannot, face down, a catch.
    lead_holds: float = -0.15
    safe_lead_holds: float = 6.43
    blind: float = 2.31
    catch: float = 2.39
    # Using up an extra, a sign, or 200 mon, while there is time to use it later.
    extra: float = 10.27
    sign: float = 1.11
    mon: float = 2.83
    # Each extra, beyond what it does at once.
    zero: float = -1.78
    opposite: float = 2.23
    face_down: float = 1.88
    trap_side: float = 0.67
    trap_kind: float = 4.42
    trap_number: float = 8.1
    steal_run: float = 1.25
    steal_next_run: float = 1.0
    steal_shape: float = -0.03
    steal_streak: float = 1.48
    steal_next_streak: float = 0.93
    motion: float = 2.7
    rest: float = 5.51
    # Using up Rest while the opponent has another trap to set.
    early_rest: float = 0.0


USUAL = Weights()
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
