"""The generated sums behind the card tracker, against Bayes' rule spelt out."""

from random import Random

import pytest

from jackpot.bots.counting import hand_odds
from jackpot.bots.counting.hand_odds import FIVES, FOURS

RNG = Random(1)
FOUR, FIVE, BY_SUIT = ([RNG.random() for _ in range(size)] for size in (35, 56, 4))
WAYS = [
    (FIVES.index(five), suit, FOURS.index(four), hand_odds._habit(five)[suit])
    for five in FIVES
    for four in FOURS
    for suit in range(4)
    if all(five[other] - four[other] == (other == suit) for other in range(4))
]


def test_the_sums_follow_every_way_to_pass_and_to_receive():
    received, left, left_given = [0] * 56, [0] * 35, [0] * 35
    passed, came = [0] * 4, [0] * 4
    for five, suit, four, habit in WAYS:
        received[five] += FOUR[four] * BY_SUIT[suit]
        passed[suit] += FIVE[five] * habit
        left[four] += FIVE[five] * habit
        left_given[four] += FIVE[five] * habit * BY_SUIT[suit]
        came[suit] += FOUR[four] * sum(h * BY_SUIT[s] for f, s, _, h in WAYS if f == five)
    assert hand_odds.receiving(FOUR, BY_SUIT) == pytest.approx(received)
    assert hand_odds.suit_passed(FIVE) == pytest.approx(passed)
    assert hand_odds.passing(FIVE) == pytest.approx(left)
    assert hand_odds.having_passed(FIVE, BY_SUIT) == pytest.approx(
        [odds / sum(left_given) for odds in left_given]
    )
    assert hand_odds.suit_received(FOUR, BY_SUIT) == pytest.approx(came)
