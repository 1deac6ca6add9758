"""An interval for the share of rounds that a side wins.

The rounds of a pair of games hang together: they share cards, and a bot that has worked out a sign
may win several in a row. So the rounds count for less than their number. This is Wilson's interval
on an effective number of rounds, found as Korn and Graubard do for a survey of clusters.
"""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Rounds(NamedTuple):
    """The rounds that a side won and lost in one pair of games."""

    won: int
    lost: int


def share_interval(pairs: Iterable[Rounds]) -> tuple[float, float]:
    """The true shares that these pairs do not rule out, at 95%."""
    seen = Counter(pair for pair in pairs if any(pair))
    clusters = seen.total()
    if clusters < 2:
        return 0.0, 1.0
    rounds = sum(n * sum(pair) for pair, n in seen.items())
    share = sum(n * pair.won for pair, n in seen.items()) / rounds
    spread = sum(n * (pair.won - share * sum(pair)) ** 2 for pair, n in seen.items())
    variance = spread / rounds**2 * clusters / (clusters - 1)
    effective = min(rounds, share * (1 - share) / variance) if variance else rounds
    weight = _student(clusters - 1) ** 2 / effective
    half = sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = ((share + weight / 2 + gap) / (1 + weight) for gap in (-half, half))
    return max(0.0, min(low, share)), min(1.0, max(high, share))  # Against rounding errors.


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by Fisher's expansion. It is within 1% from 2 degrees up."""
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
