"""Learning which clues matter."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, fsum, tanh
from operator import mul
from typing import TypeAlias

Features: TypeAlias = dict[str, float]


class LogisticModel:
    """Picks among choices by their clues, and learns from the answer: online logistic regression.

    Each clue has a weight, and a choice's odds grow with the sum of its clues' weights.
    """

    def __init__(self, weights: Mapping[str, float], rate: float) -> None:
        self._weights = defaultdict(float, weights)
        self._rate = rate

    def chance(self, clues: Features) -> float:
        """The chance that one choice is right, against one with no clues."""
        return (1 + tanh(self._score(clues) / 2)) / 2

    def odds(self, choices: Sequence[Features]) -> list[float]:
        """The chance that each choice is the right one."""
        scores = [self._score(clues) for clues in choices]
        best = max(scores)
        shares = [exp(score - best) for score in scores]
        total = fsum(shares)
        return [share / total for share in shares]

    def learn(self, choices: Sequence[Features], right: int) -> None:
        """Move weight to the clues of the right choice, by as much as it came as a surprise."""
        for place, (clues, chance) in enumerate(zip(choices, self.odds(choices), strict=True)):
            step = self._rate * ((place == right) - chance)
            for name, size in clues.items():
                self._weights[name] += step * size

    def _score(self, clues: Features) -> float:
        return fsum(map(mul, map(self._weights.__getitem__, clues), clues.values()))
