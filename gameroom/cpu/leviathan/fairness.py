"""The head start, for a deal's first leader, that makes each variant an even game.

`python -m tests.bench.leviathan_strength --only fairness` checks them by self-play.
"""

FAIR_HEAD_STARTS = {"even": 0, "knockout": 1, "uneven": 3, "uneven-knockout": 9, "continued": 0}
