"""Learning which clues matter."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import TypeAlias

Clues: TypeAlias = dict[str, float]


class Hunch:
    """Picks among choices by their clues, and learns from the answer: online logistic regression.

    Each clue has a weight, and a choice's odds grow with the sum of its clues' weights.
    """

    def __init__(self, weights: Mapping[str, float], rate: float) -> None:
        self.weights = dict(weights)
        self._rate = rate

    def odds(self, choices: Sequence[Clues]) -> list[float]:
        """The chance that each choice is the right one."""
        weight = self.weights.get
        scores = [sum([weight(name, 0) * size for name, size in c.items()]) for c in choices]
        best = max(scores)
        shares = [exp(score - best) for score in scores]
        total = sum(shares)
        return [share / total for share in shares]

    def learn(self, choices: Sequence[Clues], right: int) -> None:
        """Move weight to the clues of the right choice, by as much as it came as a surprise."""
        for place, (clues, chance) in enumerate(zip(choices, self.odds(choices), strict=True)):
            step = self._rate * ((place == right) - chance)
            for name, size in clues.items():
                self.weights[name] = self.weights.get(name, 0) + step * size
