"""Glicko-2 ratings, by the steps of Mark Glickman's "Example of the Glicko-2 system"."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

START_RATING = 1500.0
START_DEVIATION = 350.0
TAU = 0.5
PROVISIONAL_DEVIATION = 110.0
IDLE_PERIOD_SECONDS = 7 * 24 * 3600

_SCALE = 173.7178
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Rating:
    value: float = START_RATING
    deviation: float = START_DEVIATION
    volatility: float = 0.06


def after_absence(rating: Rating, seconds: float) -> Rating:
    """The rating after so long without a game: less certain, but never less than new."""
    periods = max(0, seconds) // IDLE_PERIOD_SECONDS
    deviation = math.hypot(rating.deviation, _SCALE * rating.volatility * math.sqrt(periods))
    return replace(rating, deviation=min(deviation, START_DEVIATION))


def rated(rating: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period's games, each an opponent and a score of 1, 0.5 or 0."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        lead = weight * (rating.value - opponent.value) / _SCALE
        # Far beyond any real lead the expectation rounds to 1, and would carry no information.
        expected = 1 / (1 + math.exp(-max(-20.0, min(lead, 20.0))))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)

    phi = rating.deviation / _SCALE
    volatility = _volatility(rating.volatility, phi**2 + 1 / information, surprise / information)
    variance = 1 / (1 / (phi**2 + volatility**2) + information)
    return Rating(
        rating.value + _SCALE * variance * surprise,
        min(_SCALE * math.sqrt(variance), START_DEVIATION),
        volatility,
    )


def _volatility(old: float, spread: float, delta: float) -> float:
    """Step 5: find the root of `f` by the Illinois method."""
    start = math.log(old**2)

    def f(x: float) -> float:
        total = spread + math.exp(x)
        return math.exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / TAU**2

    a = start
    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
