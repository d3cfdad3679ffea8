from collections import Counter
from random import Random

from gameroom.rules.undercut import PICKS
from gameroom.rules.undercut_party import FAIR_WEIGHTS, margin, score_round


def test_a_pick_scores_its_points_less_the_others():
    assert score_round([3, 4, 1]) == {1: -5, 3: 9, 4: -4}


def test_the_scores_of_a_round_add_up_to_nothing():
    rng = Random(0)
    for count in range(1, 41):
        picks = rng.choices(PICKS, k=count)
        assert sum(score_round(picks)[pick] * n for pick, n in Counter(picks).items()) == 0


def test_no_pick_gains_against_the_computers_mix():
    for own in PICKS:
        assert sum(margin(own, pick) * share for pick, share in zip(PICKS, FAIR_WEIGHTS)) == 0
