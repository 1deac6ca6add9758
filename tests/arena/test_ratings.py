"""The fit is Bradley-Terry's, and its intervals hold the truth as often as they say."""

from math import log10

import pytest
from measure.arena_simulation import FIELDS, rating_coverage

from jackpot.arena.statistics.ratings import ratings

NOTHING = (None, None, None)


def test_two_entrants_have_the_textbook_answer():
    first, second = ratings([[0, 30], [10, 0]])
    assert first.value - second.value == pytest.approx(400 * log10(3), abs=0.1)
    assert first.value - first.low == pytest.approx(1.96 * 173.72 * (4 / 30) ** 0.5 / 2, abs=0.1)
    assert (first.value + second.value, first.high + second.low) == pytest.approx((3000, 3000))


def test_the_ratings_predict_each_entrants_wins():
    wins = [[0, 31, 20, 39], [9, 0, 25, 33], [19, 15, 0, 0], [1, 7, 0, 0]]
    values = [rating.value for rating in ratings(wins)]
    for i, row in enumerate(wins):
        odds = (10 ** ((other - values[i]) / 400) for other in values)
        expected = sum((row[j] + wins[j][i]) / (1 + each) for j, each in enumerate(odds))
        assert expected == pytest.approx(sum(row), abs=0.02)


def test_a_sweep_gives_a_bound_and_no_rating():
    # 40 games go one way once in 40 matches at odds of 10.35 to 1, a gap of 406.
    assert ratings([[0, 40], [0, 0]]) == [(None, 1703, None), (None, None, 1297)]
    assert ratings([[0, 0], [0, 0]]) == [NOTHING] * 2


def test_an_entrant_that_is_hopeless_unbeaten_or_absent_moves_nobody_else():
    wins = [[0, 25, 40, 0, 0], [15, 0, 40, 0, 0], [0] * 5, [40, 40, 40, 0, 0], [0] * 5]
    *close, hopeless, unbeaten, absent = ratings(wins)
    assert close == ratings([[0, 25], [15, 0]])
    assert hopeless[:2] == (None, None)
    assert hopeless.high < close[1].low < close[0].high < unbeaten.low
    assert (unbeaten.value, unbeaten.high, absent) == (None, None, NOTHING)


@pytest.mark.parametrize("hopeless", [False, True])
@pytest.mark.parametrize("field", FIELDS)
def test_the_intervals_cover_the_truth(field, hopeless):
    held, rated = rating_coverage(FIELDS[field], 40, 60, hopeless=hopeless)
    assert 0.93 < held < 0.999
    assert rated > 0.4
