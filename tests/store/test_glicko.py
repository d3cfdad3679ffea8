import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameroom.store.glicko import IDLE_PERIOD_SECONDS, Rating, after_absence, rated

ratings = st.builds(Rating, st.floats(-5000, 8000), st.floats(20, 350), st.floats(0.01, 0.3))


def test_glickmans_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = rated(Rating(1500, 200, 0.06), games)
    assert after.value == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_rest_widens_the_deviation_up_to_that_of_a_newcomer():
    settled = Rating(1700, 50)
    week = IDLE_PERIOD_SECONDS
    assert after_absence(settled, week).deviation == pytest.approx(51.075, abs=0.001)
    assert after_absence(settled, week - 1) == settled
    assert after_absence(settled, 10_000 * week) == Rating(1700, 350)


@settings(derandomize=True, database=None, deadline=None)
@given(ratings, ratings)
def test_a_win_never_lowers_a_rating_and_a_loss_never_raises_it(own, other):
    won, lost = rated(own, [(other, 1)]), rated(own, [(other, 0)])
    assert lost.value <= own.value <= won.value
    assert math.isfinite(won.value - lost.value)
    assert 0 < won.deviation <= 350
