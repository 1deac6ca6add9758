"""Each of the bots' tricks for speed, against the plain way."""

from itertools import combinations_with_replacement, permutations
from math import fsum
from random import Random

import pytest

import jackpot as jp
from jackpot.bots import Bluffer, CardTracker, Expert, RandomBot, TellReader, speedups
from jackpot.bots.counting import hand_odds
from jackpot.bots.counting.hand_odds import FIVES, FOURS

RNG = Random(1)
FOUR, FIVE, BY_SUIT = ([RNG.random() for _ in range(size)] for size in (35, 56, 4))
WAYS = [
    (FIVES.index(five), suit, FOURS.index(four), hand_odds.pass_habit(five)[suit])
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
    giver, taker = hand_odds.passing_unseen(FIVE, FOUR, 0.3)
    assert giver == pytest.approx(left)
    assert taker == pytest.approx(hand_odds.receiving(hand_odds.doubting_a_four(FOUR, 0.3), passed))
    assert hand_odds.having_passed(FIVE, BY_SUIT) == pytest.approx(
        [odds / sum(left_given) for odds in left_given]
    )
    assert hand_odds.suit_received(FOUR, BY_SUIT) == pytest.approx(came)


def hands_of(size):
    """A hand of every shape, with its suits in every order."""
    for suits in combinations_with_replacement(jp.Suit, size):
        for order in sorted(set(permutations(suits))):
            yield [jp.Card(rank, suit) for rank, suit in enumerate(order, 2)]


def test_has_four_agrees_with_the_engine():
    for hand in map(sorted, [[], *hands_of(4), *hands_of(5)]):
        assert speedups.has_four(hand) == (jp.four_in(hand) is not None)


def test_the_shortest_suits_are_found():
    for hand in hands_of(5):
        lengths = [sum(other.suit is card.suit for other in hand) for card in hand]
        plain = [place for place in range(5) if lengths[place] == min(lengths)]
        draws = [(n + 0.5) / len(plain) for n in range(len(plain))]
        passes = [speedups.pass_from_a_shortest_suit(3, hand, draw) for draw in draws]
        assert passes == [jp.Pass(3, hand[place]) for place in plain]


def test_a_cached_action_is_that_action():
    assert speedups.cached_fire(3, jp.Tell.CAP) == jp.Fire(3, "cap")
    assert speedups.cached_call(3, 1) == jp.Call(3, 1)
    for card in jp.DECK * 2:
        assert speedups.cached_pass(3, card) == jp.Pass(3, card)


def test_if_legal_agrees_with_the_list_of_legal_actions():
    record = jp.play(jp.Rules(players=4, max_moves=60), [Bluffer, RandomBot] * 2, seed=1)
    answers = set()
    for _, _, state in record.steps():
        view = jp.observe(state, 0)
        moves = jp.Pass(0, view.hand[0]), jp.Fire(0, "cap"), jp.Call(0, 2), jp.Suspect(0, 1)
        for move in (*moves, jp.Suspect(2, 1), jp.Call(0, 1)):
            legal = move in jp.legal_actions(view)
            assert speedups.if_legal(view, move) == (move if legal else None)
            answers.add(legal)
    assert answers == {True, False}


def test_the_arithmetic_gives_the_same_floats():
    for values in FOUR, FIVE, [0.3]:
        assert speedups.divided(values, 0.7) == [value / 0.7 for value in values]
    weights, values = dict(zip("abcd", BY_SUIT, strict=True)), {"d": 0.1, "a": 3.0}
    assert speedups.weighted_sum(weights, values) == fsum(weights[k] * values[k] for k in values)


@pytest.mark.parametrize("places", [[], [3], [5, 0, 7]])
def test_a_picker_gives_the_items_at_its_places(places):
    assert list(speedups.picker(places)(FOUR)) == [FOUR[place] for place in places]


@pytest.mark.parametrize("suit", range(4))
def test_passing_a_suit_on_is_receiving_it_and_then_passing_it(suit):
    five = hand_odds.receiving(hand_odds.doubting_a_four(FOUR, 0.3), hand_odds.ONLY[suit])
    plain = hand_odds.having_passed(five, hand_odds.ONLY[suit])
    assert hand_odds.having_passed_on(FOUR, 0.3, suit) == pytest.approx(plain)


def test_has_three_agrees_with_a_count():
    for hand in [[], *hands_of(4), *hands_of(5)]:
        assert speedups.has_three(sorted(hand)) == (max(hand_odds.shape_of(hand)) >= 3)


def test_cached_opponents_are_the_opponents():
    for seat in [*range(6)] * 2:
        assert speedups.cached_opponents(seat, 6) == jp.opponents(seat, 6)


@pytest.mark.parametrize("suit", range(4))
def test_a_seen_card_is_odds_on_only_its_suit(suit):
    only, doubted = hand_odds.ONLY[suit], hand_odds.doubting_a_four(FOUR, 0.3)
    for quick, plain in [
        (hand_odds.having_passed_a(FIVE, suit), hand_odds.having_passed(FIVE, only)),
        (hand_odds.suit_received_before_a(FOUR, suit), hand_odds.suit_received(FOUR, only)),
        (hand_odds.receiving_a(FOUR, 0.3, suit), hand_odds.receiving(doubted, only)),
    ]:
        assert quick == pytest.approx(plain)


def test_the_usual_chances_at_once_are_each_of_them_alone():
    hand, chances = hand_odds.doubting_a_four(FOUR, 0.3), hand_odds.chances_by_suit(FOUR, 0.3)
    for (suit, least), place in hand_odds.BY_SUIT.items():
        assert chances[place] == pytest.approx(hand_odds.chance(hand, hand_odds.SUITS[suit], least))


@pytest.mark.parametrize("counts", [True, False])
def test_the_readers_chance_of_a_four_weighs_the_features_that_it_learns_from(counts):
    record = jp.play(jp.Rules(players=6, max_moves=300), [Expert, Bluffer] * 3, seed=1)
    reader = TellReader(CardTracker() if counts else None)
    for _, _, state in record.steps():
        reader.update(jp.observe(state, 1), jp.news(state, 1))
        plain = [reader._four.odds([{}, features])[1] for features in reader._features((0, 2, 4))]
        assert list(reader.fours().values()) == pytest.approx(plain)
