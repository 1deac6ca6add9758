"""Bradley-Terry ratings, fitted to all of a contest's games at once.

The model gives each entrant a strength, and takes the log of the odds in a game to be the
difference between two strengths. A draw is half a win for each. A clean sweep alone would have no
finite fit, so every pairing gets a share of an imaginary draw, which comes to about two draws for
each entrant in all. The intervals come from the curvature of the likelihood at its peak.

The libraries for this need NumPy and SciPy, which are many times the size of all else that the
command installs, and what is needed of them is Newton's method on a small matrix.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log, sqrt, tanh
from operator import mul
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from jackpot.arena.contests.results import ContestGame, Standing

Matrix: TypeAlias = list[list[float]]

MEAN = 1500
_POINTS = 400 / log(10)
_Z = NormalDist().inv_cdf(0.975)
_IMAGINARY_DRAWS = 2
_LONGEST_STEP = 1.0
_CLOSE_ENOUGH = 1e-9


class Strength(NamedTuple):
    """In logs of odds, from the mean of all entrants."""

    value: float
    error: float


def standings(names: Sequence[str], games: Iterable[ContestGame]) -> tuple[Standing, ...]:
    """The leaderboard, best first."""
    places = {name: place for place, name in enumerate(sorted(names))}
    points = [[0.0] * len(names) for _ in names]
    counts: Counter[tuple[str, str]] = Counter()
    for game in games:
        for name, other in game.teams, game.teams[::-1]:
            outcome = (
                "draws" if game.winner is None else "wins" if game.winner == name else "losses"
            )
            counts[name, outcome] += 1
            points[places[name]][places[other]] += {"wins": 1, "draws": 0.5, "losses": 0}[outcome]
        if game.forfeit:
            counts[game.forfeit.name, "forfeits"] += 1
    rows = [
        Standing(
            name=name,
            rating=_rating(value),
            interval=(_rating(value - _Z * error), _rating(value + _Z * error)),
            **{key: counts[name, key] for key in ("wins", "losses", "draws", "forfeits")},
        )
        for name, (value, error) in zip(places, fit(points), strict=True)
    ]
    return tuple(sorted(rows, key=lambda row: (-row.rating, row.forfeits)))


def fit(points: Matrix) -> list[Strength]:
    """The strengths, where ``points[i][j]`` is what entrant ``i`` took from ``j``."""
    size = len(points)
    half_draw = _IMAGINARY_DRAWS / size / 2
    values = [0.0] * size
    while True:
        slope = [0.0] * size
        # Only differences matter, so the curvature has no inverse until 1/size is added all over.
        curvature = [[1 / size] * size for _ in range(size)]
        for i in range(size):
            for j in range(size):
                if i != j:
                    games = points[i][j] + points[j][i] + 2 * half_draw
                    chance = (1 + tanh((values[i] - values[j]) / 2)) / 2
                    slope[i] += points[i][j] + half_draw - games * chance
                    curvature[i][i] += games * chance * (1 - chance)
                    curvature[i][j] -= games * chance * (1 - chance)
        inverse = _inverse(curvature)
        step = [sum(map(mul, row, slope)) for row in inverse]
        longest = max(map(abs, step))
        if longest < _CLOSE_ENOUGH:
            return [Strength(values[i], sqrt(inverse[i][i] - 1 / size)) for i in range(size)]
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


def _rating(strength: float) -> float:
    return round(MEAN + _POINTS * strength, 1)
