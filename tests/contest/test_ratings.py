"""The fit is Bradley-Terry's, and its intervals hold the truth as often as they say."""

from itertools import combinations
from math import exp, isfinite, log, sqrt
from random import Random

import pytest

from jackpot.arena.contests.ratings import fit


def test_two_entrants_have_the_textbook_answer():
    first, second = fit([[0, 30], [10, 0]])
    assert first.value == pytest.approx(-second.value)
    assert first.value - second.value == pytest.approx(log(30.5 / 10.5))
    assert 2 * first.error == pytest.approx(sqrt(1 / 30.5 + 1 / 10.5))


def test_it_agrees_with_choix():
    # From choix 0.4.1's ilsr_pairwise_dense, with a quarter added to these off the diagonal.
    points = [[0, 31, 20.5, 40], [9, 0, 25, 33], [19.5, 15, 0, 0], [0, 7, 0, 0]]
    theirs = [1.027948, 0.274281, 0.358098, -1.660327]
    assert [each.value for each in fit(points)] == pytest.approx(theirs, abs=1e-5)


@pytest.mark.parametrize(("size", "games"), [(2, 2), (2, 100_000), (12, 40), (12, 100_000), (3, 0)])
def test_clean_sweeps_are_finite_and_in_order(size, games):
    strengths = fit([[games * (i < j) for j in range(size)] for i in range(size)])
    assert all(isfinite(each.value) and 0 < each.error < 10 for each in strengths)
    values = [each.value for each in strengths]
    assert values == sorted(values, reverse=True)
    assert len(set(values)) == (size if games else 1)


@pytest.mark.parametrize("truth", [(0, 0), (-0.4, 0.1, 0.3), (-3, -1, 0, 1.5, 2.5)])
def test_the_intervals_cover_the_truth(truth):
    rng, covered = Random(1), []
    for _ in range(300):
        points = [[0] * len(truth) for _ in truth]
        for i, j in combinations(range(len(truth)), 2):
            points[i][j] = sum(rng.random() < 1 / (1 + exp(truth[j] - truth[i])) for _ in range(40))
            points[j][i] = 40 - points[i][j]
        fitted = zip(fit(points), truth, strict=True)
        covered += [abs(value - true) < 1.96 * error for (value, error), true in fitted]
    assert 0.91 < sum(covered) / len(covered) < 0.99
