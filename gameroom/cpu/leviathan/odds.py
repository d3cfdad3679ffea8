"""How likely an answer is to take the hit."""

from __future__ import annotations

from collections import Counter
from functools import cache, lru_cache
from itertools import accumulate, product

from ...rules.leviathan import SIGNS, Move, Rate, View, rate_of
from ...rules.leviathan.pieces import OPPOSITE, ZERO
from ...rules.leviathan.previews import beats_lead
from ...rules.leviathan.rate import DIE


@cache
def _rates() -> tuple[list[Rate], list[float]]:
    """One rate of each value, from 0 upwards, and the chance of rolling that much or less."""
    rates = [rate_of("".join(map(str, parts))) for parts in product(DIE, SIGNS, DIE, SIGNS, DIE)]
    counts = Counter(rate.value for rate in rates)
    examples = {rate.value: rate for rate in rates}
    values = sorted(counts)
    at_most = accumulate(counts[value] for value in values)
    return [examples[value] for value in values], [count / len(rates) for count in at_most]


@lru_cache(maxsize=4096)
def challenge_odds(sign: str, lead: int, answer: int, opposed: bool, may_zero: bool) -> float:
    """The numbers include mon. `opposed` says that the lead played Opposite."""
    rates, at_most = _rates()
    # A higher rate never hurts the answer, so look for the lowest that is enough.
    low, high = 1, len(rates)
    while low < high:
        middle = (low + high) // 2
        lead_number, answer_number = rates[middle].applied(sign, lead, answer)
        low, high = (low, middle) if answer_number > lead_number else (middle + 1, high)
    zero = at_most[0]
    wins = at_most[low - 1] - zero if opposed else 1 - at_most[low - 1]
    return wins + zero if may_zero else wins / (1 - zero)


def extreme_rates() -> tuple[Rate, ...]:
    """0, the lowest other rate and the highest. No other roll ends a challenge differently."""
    rates, _ = _rates()
    return rates[0], rates[1], rates[-1]


def odds_of(view: View, move: Move) -> float | None:
    """The chance of an answer that is not caught. None for a lead, or against a face-down one."""
    lead = view.lead
    if lead is None:
        return None
    if move.piece in SIGNS and lead.shown.character and not lead.caught:
        numbers = lead.shown.character.number + lead.mon, move.character.number + move.mon
        return challenge_odds(move.piece, *numbers, lead.opposite, view.means.zero_hits_left > 0)
    return move.piece == ZERO or beats_lead(lead, move.character, move.mon, move.piece == OPPOSITE)
