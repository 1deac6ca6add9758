"""What a run of paired games says about the true score, and the true share of rounds.

The two games of a pair share their cards, so they are not independent, but pairs are. The score's
interval is therefore a function of how many pairs gave each of the five possible scores.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from math import comb, exp, log, log1p
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

Pairs: TypeAlias = Sequence[int]
"""How many pairs had each of `PAIR_SCORES`."""

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
EVEN = (0.45, 0.55)

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)
_FEW = 10
# Large stakes expose a rout within a few pairs, and small ones a slight edge in the long run.
_STAKES = (0.95, 0.75, 0.5, 0.3, 0.15, 0.06)


class Verdict(StrEnum):
    """What a match's interval says of side ``a``."""

    BETTER = auto()
    """The interval is above 0.5."""
    WORSE = auto()
    """The interval is below 0.5."""
    EVEN = auto()
    """The interval holds 0.5 and lies between 0.45 and 0.55, and most games had a winner."""
    DRAWN = auto()
    """The interval holds 0.5, but most games were drawn, so it says little of either side."""
    UNCLEAR = auto()
    """None of these: it takes more games to tell."""


class Rounds(NamedTuple):
    """The rounds that a side won and lost in one pair of games."""

    won: int
    lost: int


def mean(pairs: Pairs) -> float:
    """The score so far. With no games, neither side is ahead."""
    total = sum(pairs)
    return sum(n * x for n, x in zip(pairs, PAIR_SCORES, strict=True)) / total if total else 0.5


def interval(pairs: Pairs, *, sequential: bool) -> tuple[float, float]:
    """The true scores that these pairs do not rule out, at 95%."""
    if not any(pairs):
        return 0.0, 1.0
    above, mirrored = _test(sequential), pairs[::-1]
    return (
        _boundary(lambda score: above(pairs, score), mean(pairs)),
        1 - _boundary(lambda score: above(mirrored, score), mean(mirrored)),
    )


def covers(pairs: Pairs, score: float, *, sequential: bool) -> bool:
    """Whether `interval` holds a score between 0 and 1, found without working out its ends."""
    above = _test(sequential)
    return not above(pairs, score) and not above(pairs[::-1], 1 - score)


def verdict(pairs: Pairs, *, sequential: bool) -> Verdict:
    """Where `interval` lies, found without working out its ends."""
    if not covers(pairs, 0.5, sequential=sequential):
        return Verdict.BETTER if mean(pairs) > 0.5 else Verdict.WORSE
    above = _test(sequential)
    if above(pairs, EVEN[0]) and above(pairs[::-1], 1 - EVEN[1]):
        return Verdict.EVEN
    return Verdict.UNCLEAR


def round_interval(pairs: Iterable[Rounds], most: int) -> tuple[float, float]:
    """The true shares of rounds won that these pairs do not rule out, at 95%.

    A pair's rounds hang together, since a bot that has worked out a sign may win several in a row.
    So the pair is the unit here too.

    :param most: How many rounds a side can win in a pair.
    """
    seen = Counter(pairs)

    def lowest(seen: Counter[Rounds]) -> float:
        def above(share: float) -> bool:
            gaps = [(n, won - share * (won + lost)) for (won, lost), n in seen.items()]
            return _mean_is_positive(gaps, worst=share * most)

        return _boundary(above, 1)

    return lowest(seen), 1 - lowest(Counter({Rounds(b, a): n for (a, b), n in seen.items()}))


def _test(sequential: bool) -> Callable[[Pairs, float], bool]:
    return _above_at_any_time if sequential else _above_at_the_end


def _above_at_the_end(pairs: Pairs, score: float) -> bool:
    """Whether the truth is above ``score``, for a match of a fixed length."""
    gaps = [(n, x - score) for n, x in zip(pairs, PAIR_SCORES, strict=True) if n]
    return _mean_is_positive(gaps, worst=score) and not _could_be_a_fluke(pairs, score)


def _mean_is_positive(gaps: Sequence[tuple[int, float]], worst: float) -> bool:
    """Wilson's score test, widened to any outcomes. Each is given with how often it was seen.

    The variance is not the sample's, which is zero after a sweep or a run of draws. It is that of
    the likeliest probabilities whose mean is zero: each is the observed share divided by
    ``1 + tilt * gap``, and whatever is left over goes to the worst outcome, ``-worst``.
    """
    lead = sum(n * gap for n, gap in gaps)
    if lead <= 0:
        return False
    tilt = _boundary(lambda t: sum(n * gap / (1 + t * gap) for n, gap in gaps) > 0, 1 / worst)
    # The variance of the sum comes to lead / tilt, so lead**2 / variance is:
    return lead * tilt > _Z**2


def _could_be_a_fluke(pairs: Pairs, score: float) -> bool:
    """An exact check for when few pairs scored at all, where Wilson's test is too sure of itself.

    Take a side whose true score is ``score``, and whose pairs give either nothing or the mean of
    those that scored here. Would it score as often as this in one match of twenty?
    """
    total, scored = sum(pairs), sum(pairs[1:])
    if scored > _FEW:
        return False
    chance = score * scored / (mean(pairs) * total)
    fewer = sum(comb(total, n) * chance**n * (1 - chance) ** (total - n) for n in range(scored))
    return 1 - fewer > 2 * _TAIL


def _above_at_any_time(pairs: Pairs, score: float) -> bool:
    """Whether the truth is above ``score``, by a mixture of sequential likelihood ratio tests.

    Each ratio is the wealth of a gambler who stakes a fixed share on every pair, at odds that are
    fair if ``score`` is the truth. By Ville's inequality their mean wealth then has at most one
    chance in 40 of ever reaching 40, however often we look.
    """
    if mean(pairs) <= score:
        return False
    seen = [(n, x / score - 1) for n, x in zip(pairs, PAIR_SCORES, strict=True) if n]
    logs = [sum(n * log1p(stake * gain) for n, gain in seen) for stake in _STAKES]
    best = max(logs)
    return best + log(sum(exp(each - best) for each in logs) / len(logs)) > -log(_TAIL)


def _boundary(holds: Callable[[float], bool], top: float) -> float:
    """The point between 0 and ``top`` up to which something holds, by bisection."""
    low, high = 0.0, top
    for _ in range(40 if top else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
