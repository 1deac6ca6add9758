"""Bradley-Terry ratings, fitted to the games that had a winner.

The model gives each entrant a strength, and takes the log of the odds in a game to be the
difference between two strengths. The games measure that difference only if each of the two has
beaten the other, directly or through a chain of wins. After a clean sweep, any larger gap fits
better still, and a number would be made up. So the largest group in which all such chains exist is
rated, and an entrant outside it gets only a bound.

The libraries for this need NumPy and SciPy, which are many times the size of all else that the
command installs, and what is needed of them is Newton's method on a small matrix.
"""

from collections.abc import Sequence
from math import exp, log, log1p, sqrt, tanh
from operator import mul
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

Wins: TypeAlias = Sequence[Sequence[int]]
"""``wins[i][j]`` is how often entrant ``i`` beat entrant ``j``."""
Matrix: TypeAlias = list[list[float]]

MEAN = 1500
_POINTS = 400 / log(10)
_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)
_LONGEST_STEP = 1.0
_CLOSE_ENOUGH = 1e-9
_FARTHEST = 100.0


class Rating(NamedTuple):
    """A rating and its 95% interval. What the games cannot give is ``None``."""

    value: float | None
    low: float | None
    high: float | None


def ratings(wins: Wins) -> list[Rating]:
    """Each entrant's rating on the Elo scale, where the mean of those that have one is 1500."""
    group = _largest_group(wins)
    if len(group) < 2:
        return [_bound_against_all(wins, entrant) for entrant in range(len(wins))]
    values, errors = _fit([[wins[i][j] for j in group] for i in group])
    found = {
        entrant: _on_the_scale(value, *_interval(value, error, len(group)))
        for entrant, value, error in zip(group, values, errors, strict=True)
    }
    for entrant in set(range(len(wins))) - set(group):
        won = [(wins[entrant][other], value) for other, value in zip(group, values, strict=True)]
        lost = [(wins[other][entrant], -value) for other, value in zip(group, values, strict=True)]
        found[entrant] = _bounds(_weakest_to_sweep(won), _weakest_to_sweep(lost))
    return [found[entrant] for entrant in range(len(wins))]


def _largest_group(wins: Wins) -> list[int]:
    """The most entrants that all have chains of wins to each other. Of equals, the strongest."""
    everyone = range(len(wins))
    below = [{i} | {j for j in everyone if wins[i][j]} for i in everyone]
    for via in everyone:
        for beaten in below:
            if via in beaten:
                beaten |= below[via]
    groups = ([j for j in sorted(below[i]) if i in below[j]] for i in everyone)
    return max(groups, key=lambda group: (len(group), len(below[group[0]])))


def _interval(value: float, error: float, size: int) -> tuple[float, float]:
    """Wald's interval, with its outer end moved out where the games say little.

    A gap that rests on one upset may be far wider than it looks. The exact interval for one event
    then reaches nearly twice as far as Wald's, and for many events they agree.
    """
    variance_against_the_rest = (error * size / (size - 1)) ** 2
    inner = _Z * error
    outer = inner * (1 + min(variance_against_the_rest, 1))
    down = inner if value > _CLOSE_ENOUGH else outer
    up = inner if value < -_CLOSE_ENOUGH else outer
    return value - down, value + up


def _bound_against_all(wins: Wins, entrant: int) -> Rating:
    """With nobody rated, 1500 is the mean of all, and only a sweep of everyone gives a bound."""
    others = [i for i, row in enumerate(wins) if i != entrant and any([*row, *_column(wins, i)])]
    if not others:
        return Rating(None, None, None)
    # Such a sweep is likeliest if the others are equals, so that is what the bound takes them for.
    gaps = (
        _weakest_to_sweep([(len(others) * min(games[other] for other in others), 0)])
        for games in (wins[entrant], _column(wins, entrant))
    )
    return _bounds(*(gap and gap * len(others) / (len(others) + 1) for gap in gaps))


def _column(wins: Wins, entrant: int) -> list[int]:
    return [row[entrant] for row in wins]


def _weakest_to_sweep(games: Sequence[tuple[int, float]]) -> float | None:
    """The least strength that could well have won so many games against each of these strengths."""
    if not any(count for count, _ in games):
        return None
    low, high = -_FARTHEST, _FARTHEST
    while high - low > _CLOSE_ENOUGH:
        middle = (low + high) / 2
        surprise = sum(count * log1p(exp(other - middle)) for count, other in games)
        low, high = (middle, high) if surprise > -log(_TAIL) else (low, middle)
    return low


def _bounds(low: float | None, minus_high: float | None) -> Rating:
    return _on_the_scale(None, low, None if minus_high is None else -minus_high)


def _on_the_scale(*strengths: float | None) -> Rating:
    return Rating(
        *(None if each is None else round(MEAN + _POINTS * each, 1) for each in strengths)
    )


def _fit(wins: Wins) -> tuple[list[float], list[float]]:
    """The likeliest strengths, with a mean of zero, and their errors, from the curvature there."""
    size = len(wins)
    values = [0.0] * size
    while True:
        slope = [0.0] * size
        # Only differences matter, so the curvature has no inverse until 1/size is added all over.
        curvature = [[1 / size] * size for _ in range(size)]
        for i in range(size):
            for j in range(size):
                games = wins[i][j] + wins[j][i]
                chance = (1 + tanh((values[i] - values[j]) / 2)) / 2
                slope[i] += wins[i][j] - games * chance
                curvature[i][i] += games * chance * (1 - chance)
                curvature[i][j] -= games * chance * (1 - chance)
        inverse = _inverse(curvature)
        step = [sum(map(mul, row, slope)) for row in inverse]
        longest = max(map(abs, step))
        if longest < _CLOSE_ENOUGH:
            return values, [sqrt(inverse[i][i] - 1 / size) for i in range(size)]
        scale = min(1, _LONGEST_STEP / longest)
        values = [value + scale * move for value, move in zip(values, step, strict=True)]


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = rows[i] = [value / rows[i][i] for value in rows[i]]
        for k, row in enumerate(rows):
            if k != i:
                factor = row[i]
                rows[k] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return [row[size:] for row in rows]
