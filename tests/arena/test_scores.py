"""The intervals and the early stop, against known values and by simulation."""

from itertools import product
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from measure.arena_simulation import (
    DRAWS,
    LINKS,
    STRENGTHS,
    coverage,
    early_stops,
    pair_odds,
    round_coverage,
)

from jackpot.arena import Verdict
from jackpot.arena.statistics import scores
from jackpot.arena.statistics.scores import Rounds, round_interval


def interval(*pairs):
    return scores.interval(pairs, sequential=False)


def test_pairs_that_are_all_won_or_all_lost_give_wilsons_interval_over_pairs():
    assert interval(50, 0, 0, 0, 50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(20, 0, 0, 0, 80) == pytest.approx((0.7112, 0.8666), abs=1e-4)


def test_a_clean_sweep_leaves_room_for_doubt():
    assert interval(0, 0, 0, 0, 100) == (pytest.approx(0.9630, abs=1e-4), 1)
    assert interval(100, 0, 0, 0, 0) == (0, pytest.approx(0.0370, abs=1e-4))


def test_a_run_of_draws_leaves_room_for_doubt():
    assert interval(0, 0, 100, 0, 0) == pytest.approx((0.4815, 0.5185), abs=1e-4)


def test_four_won_pairs_prove_nothing_since_equal_sides_do_that_once_in_sixteen():
    assert scores.verdict((0, 0, 0, 0, 4), sequential=False) is Verdict.UNCLEAR
    assert scores.verdict((0, 0, 0, 0, 5), sequential=False) is Verdict.BETTER


def test_one_won_pair_in_five_does_not_rule_out_a_score_of_three_percent():
    assert interval(4, 0, 0, 0, 1)[0] == pytest.approx(1 - 0.95 ** (1 / 5))


def test_the_same_wins_give_a_narrower_interval_when_the_cards_decided_them():
    by_cards, by_chance = interval(5, 0, 90, 0, 5), interval(25, 0, 50, 0, 25)
    assert by_chance[0] < by_cards[0] < 0.5 < by_cards[1] < by_chance[1]


@settings(max_examples=60)
@given(st.tuples(*[st.integers(0, 4) | st.integers(0, 10**5)] * 5), st.booleans(), st.floats(0, 1))
def test_the_verdict_and_the_simulation_agree_with_the_interval(pairs, sequential, score):
    low, high = scores.interval(pairs, sequential=sequential)
    assert 0 <= low <= scores.mean(pairs) <= high <= 1
    assert low < high
    mirrored = scores.interval(pairs[::-1], sequential=sequential)
    assert mirrored == pytest.approx((1 - high, 1 - low))
    verdict = scores.verdict(pairs, sequential=sequential)
    assert (verdict is Verdict.BETTER, verdict is Verdict.WORSE) == (low > 0.5, high < 0.5)
    assert (verdict is Verdict.EVEN) == (0.45 < low <= 0.5 <= high < 0.55)
    if min(abs(score - edge) for edge in (0, low, high, 1)) > 1e-9:
        assert scores.covers(pairs, score, sequential=sequential) == (low < score < high)


def test_simulated_matches_have_the_score_that_they_claim():
    for strength, link, draws in product(STRENGTHS, LINKS, DRAWS):
        odds = pair_odds(strength, link, draws)
        assert (sum(odds), scores.mean(odds)) == pytest.approx((1, strength))


@pytest.mark.parametrize(("games", "at_most"), [(10, 0.995), (40, 0.98), (200, 0.965)])
def test_the_interval_holds_the_truth_about_95_times_in_100(games, at_most):
    cases = product((0.5, 0.7, 0.97), (-0.8, 0, 1), DRAWS)
    shares = [coverage(*case, games, runs=500) for case in cases]
    assert 0.94 < fmean(shares) < at_most
    assert min(shares) > 0.9


@pytest.mark.parametrize("link", [0, 1])
def test_looking_after_every_pair_seldom_finds_a_gap_between_equals(link):
    verdicts, covered, _ = early_stops(0.5, link, 0, games=200, runs=120)
    assert verdicts[Verdict.BETTER] + verdicts[Verdict.WORSE] <= 0.05
    assert covered >= 0.95


def test_an_early_stop_finds_a_real_gap_soon():
    verdicts, covered, games = early_stops(0.7, 0, 0, games=400, runs=200)
    assert verdicts[Verdict.BETTER] > 0.99
    assert covered >= 0.95
    assert games < 80


def test_rounds_that_go_together_count_for_less():
    together = [Rounds(14, 0), Rounds(0, 14)] * 50
    assert round_interval(together, 14) == pytest.approx(interval(50, 0, 0, 0, 50))
    low, high = round_interval([Rounds(7, 7)] * 100, 14)
    assert 0.48 < low < 0.5 < high < 0.52


def test_few_rounds_prove_little():
    assert round_interval([Rounds(0, 0)] * 50, 14) == round_interval([], 14) == (0, 1)
    assert round_interval([Rounds(14, 0)] * 3, 14) == (pytest.approx(0.4385, abs=1e-4), 1)


@pytest.mark.parametrize("chances", [(0.9,), (0.3, 0.7), (0.99,) * 9 + (0.5,)])
def test_the_interval_of_rounds_won_holds_the_truth_even_in_a_rout(chances):
    assert round_coverage(chances, 20, 60) >= 0.93
