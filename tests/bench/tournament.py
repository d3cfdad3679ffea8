"""What the strength benchmarks share: a mean score with its interval, and a table to show it."""

import math
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Score:
    """A mean result (win 1, tie 0.5, loss 0) and its 95% interval."""

    mean: float
    low: float
    high: float
    games: int

    def __str__(self):
        return f"{self.mean:.3f} ({self.low:.3f}–{self.high:.3f})"


def result_for(seat, outcome):
    return 0.5 if outcome.winner is None else float(outcome.winner == seat)


def mean_score(results):
    """Wilson's interval, which stays honest for a clean sweep. Ties make it a little wide."""
    results = list(results)
    games = len(results)
    if not games:
        raise ValueError("A score needs at least one game.")
    mean = sum(results) / games
    pull = _Z**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Score(mean, max(0.0, centre - reach), min(1.0, centre + reach), games)


def paired_score(results):
    """For games in pairs that share a deal: the interval comes from the pairs, not the games."""
    pairs = [fmean(pair) for pair in zip(results[::2], results[1::2])]
    mean, reach = fmean(pairs), _Z * stdev(pairs) / math.sqrt(len(pairs))
    if not reach:
        return mean_score(results)
    return Score(mean, max(0.0, mean - reach), min(1.0, mean + reach), len(results))


def markdown_table(header, rows):
    cells = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells)]
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n".join(lines)


def print_table(header, rows):
    print(markdown_table(header, rows), end="\n\n", flush=True)
