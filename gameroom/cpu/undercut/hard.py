"""The level `hard`: read the opponent, and leave the equilibrium as far as the evidence allows.

Three explanations of the opponent's picks compete by Bayes' rule: a habit (one of `MODELS`), the
equilibrium, and bait, which looks like a habit until we answer it and then punishes the answer.
Whatever we believe, we risk no more winning chance than an allowance plus what the opponent has
given away, so that no line of play can beat us by more than that allowance. Little of it is
risked on a pick that a short cycle could make: 5, 3, 4 must not win by looking like a habit.
"""

from __future__ import annotations

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from gameroom.rules.undercut import PICKS, View

from .equilibrium import Analysis, analyse
from .matrix_game import Mix, column_payoffs, row_payoffs, solve
from .models import LONGEST_LOOK_BACK, MODELS, Counts, Cues, learn, predict, read_cues
from .position import position_after
from .rote import Read, cycle_picks

_ALLOWANCE = 0.24
_CYCLE_ALLOWANCE = 0.04
_BLOCK = 20  # only the last one to two blocks of rounds are weighed: all of any game to 40
_PRIORS = (*(model.prior / 2 for model in MODELS), 0.5)  # the last is the equilibrium's
_BAIT_PRIOR = 0.2
_SLIP = 0.02  # the chance that a strong player picks at random
_MISSED_PUNISHMENT = 0.1  # the chance that a baiter lets an answer pass
_CHANGE_OF_STYLE = 0.005  # the chance in each round that the opponent starts afresh
_LEAST_TRUST = 0.6  # with less belief in a habit than this, stay on the equilibrium
_LEAST_SHARE = 0.1  # an answer that must be thinned further than this is not worth giving
_NEGLIGIBLE = 1e-9
_NEAR = 1e-4  # values this close count as equal


class _Belief(NamedTuple):
    counts: Counts
    weights: tuple[float, ...]
    bait: float
    budget: float


class _Plan(NamedTuple):
    """What we do in one round, with what we believed and expected when we chose it."""

    mix: Mix
    read: Read | None
    belief: _Belief
    cues: Cues
    predictions: list[Mix]
    expected: list[float]
    gains: list[float]  # over the value of the position, for each pick of the opponent


def hard_mix(view: View, seat: int) -> tuple[Mix, Read | None]:
    """Return the mix to draw from, and the read behind it unless it is the equilibrium's."""
    start = max(0, len(view.rounds) // _BLOCK - 1) * _BLOCK
    lead_in = min(start, LONGEST_LOOK_BACK)
    plan = _plan(View(view.variant, view.goal, view.rounds[start - lead_in :]), seat, lead_in)
    return plan.mix, plan.read


@lru_cache(maxsize=256)
def _plan(recent: View, seat: int, lead_in: int) -> _Plan:
    """Plan the next round from the `recent` ones, of which the first `lead_in` are only cues."""
    if len(recent.rounds) == lead_in:
        belief = _Belief({}, _PRIORS, _BAIT_PRIOR, _ALLOWANCE)
    else:
        before = _plan(View(recent.variant, recent.goal, recent.rounds[:-1]), seat, lead_in)
        belief = _revised(before, recent.rounds[-1].picks[1 - seat])
    analysis = analyse(position_after(recent, len(recent.rounds), seat))
    cues = read_cues(recent.rounds, seat)
    strong = tuple((1 - _SLIP) * chance + _SLIP / len(PICKS) for chance in analysis.other_mix)
    predictions = [*predict(belief.counts, cues), strong]
    expected = column_payoffs(predictions, belief.weights)

    mix, read = analysis.mix, None
    trust = 1 - belief.weights[-1]
    if trust >= _LEAST_TRUST:
        habit = [share / trust for share in column_payoffs(predictions[:-1], belief.weights)]
        by_rote = cycle_picks([past.picks[1 - seat] for past in recent.rounds[lead_in:]])
        held_back = _ALLOWANCE - _CYCLE_ALLOWANCE
        budgets = [belief.budget - held_back * (pick in by_rote) for pick in PICKS]
        if answer := _answer(analysis, habit, trust * (1 - belief.bait), budgets):
            chance, likeliest = max(zip(expected, PICKS))
            mix, read = answer, Read(likeliest, chance)
    gains = [payoff - analysis.value for payoff in column_payoffs(analysis.matrix, mix)]
    return _Plan(mix, read, belief, cues, predictions, expected, gains)


def _answer(
    analysis: Analysis, habit: list[float], faith: float, budgets: list[float]
) -> Mix | None:
    """Find best play if the opponent keeps to `habit` with chance `faith`, or else punishes us.

    As faith grows this goes from the equilibrium, for which it gives None, to the best reply.
    An answer that would risk more against a pick than its budget is thinned with the equilibrium.
    """
    replies = row_payoffs(analysis.matrix, habit)
    mix, _ = solve(
        [
            [faith * reply + (1 - faith) * payoff for payoff in row]
            for reply, row in zip(replies, analysis.matrix)
        ]
    )
    gain = sum(map(mul, mix, replies)) - sum(map(mul, analysis.mix, replies))
    risks = [analysis.value - payoff for payoff in column_payoffs(analysis.matrix, mix)]
    share = min(
        budget / risk if risk > max(budget, _NEAR) else 1.0 for risk, budget in zip(risks, budgets)
    )
    if gain < _NEGLIGIBLE or share < _LEAST_SHARE:
        return None
    return tuple(share * bold + (1 - share) * safe for bold, safe in zip(mix, analysis.mix))


def _revised(plan: _Plan, pick: int) -> _Belief:
    """Update the belief after the opponent has met `plan` with `pick`."""
    counts, weights, bait, budget = plan.belief
    kept = (1 - _CHANGE_OF_STYLE) / plan.expected[pick - 1]
    weights = tuple(
        kept * weight * prediction[pick - 1] + _CHANGE_OF_STYLE * prior
        for weight, prediction, prior in zip(weights, plan.predictions, _PRIORS)
    )
    if plan.read:
        evidence = _evidence_of_bait(plan, pick)
        bait = bait * evidence / (bait * evidence + 1 - bait)
    bait += _CHANGE_OF_STYLE * (_BAIT_PRIOR - bait)
    return _Belief(learn(counts, plan.cues, pick), weights, bait, budget + plan.gains[pick - 1])


def _evidence_of_bait(plan: _Plan, pick: int) -> float:
    """Return how much likelier `pick` is from a baiter than from the opponent that we expected."""
    worst = min(plan.gains) + _NEAR
    if plan.gains[pick - 1] > worst:
        return _MISSED_PUNISHMENT
    by_chance = sum(chance for chance, gain in zip(plan.expected, plan.gains) if gain <= worst)
    return _MISSED_PUNISHMENT + (1 - _MISSED_PUNISHMENT) / by_chance
