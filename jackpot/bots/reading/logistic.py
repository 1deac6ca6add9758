"""Learning which features of a choice matter."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, fsum, tanh
from operator import mul
from typing import TypeAlias

Features: TypeAlias = Mapping[str, float]
"""What is true of a choice: each feature's name, and its size."""


class LogisticModel:
    """Picks among choices by their features, and learns from each answer as it comes.

    Each feature has a weight, and a choice's odds grow with the sum of its features' weights.
    """

    def __init__(self, weights: Mapping[str, float], rate: float) -> None:
        self.weights = defaultdict(float, weights)
        self._rate = rate

    def _score(self, features: Features) -> float:
        return fsum(map(mul, map(self.weights.__getitem__, features), features.values()))

    def chance(self, features: Features, prior: float = 0) -> float:
        """The chance that one choice is right, against one with no features.

        :param prior: Log odds from evidence that the model does not weigh.
        """
        return (1 + tanh((self._score(features) + prior) / 2)) / 2

    def odds(self, choices: Sequence[Features], priors: Sequence[float] = ()) -> list[float]:
        """The chance that each choice is the right one, with a prior for each or for none."""
        scores = list(map(self._score, choices))
        for place, prior in enumerate(priors):
            scores[place] += prior
        best = max(scores)
        shares = [exp(score - best) for score in scores]
        total = fsum(shares)
        return [share / total for share in shares]

    def learn(self, choices: Sequence[Features], right: int) -> None:
        """Move weight to the features of the right choice, by as much as it came as a surprise."""
        for place, (features, chance) in enumerate(zip(choices, self.odds(choices), strict=True)):
            self._move(features, (place == right) - chance)

    def learn_whether(self, features: Features, right: bool) -> None:
        """`learn`, for one choice against one with no features."""
        self._move(features, right - self.chance(features))

    def _move(self, features: Features, surprise: float) -> None:
        weights, step = self.weights, self._rate * surprise
        for name, size in features.items():
            weights[name] += step * size
