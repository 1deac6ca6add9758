"""Passing (P)."""

from itertools import permutations

import pytest
from support.positions import (
    HANDS,
    Game,
    cards,
)

import jackpot as jp
from jackpot import (
    Pass,
    Reason,
    Tick,
)

rule = pytest.mark.rule


@rule("P1")
@pytest.mark.parametrize("card", HANDS[0].split())
def test_the_holder_passes_any_one_card_to_the_next_seat(card):
    game = Game().do(Pass(0, card), at=1)
    assert set(game.hands[0]) == set(cards(HANDS[0])) - set(cards(card))
    assert set(game.hands[1]) == set(cards(f"{HANDS[1]} {card}"))
    assert (game.holder, game.passes, game.moves) == (1, 1, 1)


@rule("P1", "T1")
def test_the_pass_goes_round_the_table():
    game = Game(players=6)
    assert [game.pass_on().holder for _ in range(7)] == [1, 2, 3, 4, 5, 0, 1]


@rule("P1")
def test_only_the_holder_passes_and_only_a_card_in_hand():
    assert Game().refuses(Pass(1, "AS")) is Reason.NOT_HOLDER
    assert Game().refuses(Pass(0, "AS")) is Reason.CARD_NOT_HELD


@rule("P2")
def test_all_see_the_pass_but_only_two_see_the_card():
    game = Game().do(Pass(0, "3C"), at=1)
    for seat in (0, 1):
        assert game.news(seat) == (jp.Passed(1, 0, 1, jp.Card.parse("3C")),)
    for seat in (2, 3, None):
        assert game.news(seat) == (jp.Passed(1, 0, 1, None),)


@rule("P3")
@pytest.mark.parametrize(
    ("hand", "suit"),
    [
        ("2H 5H 9H KH", "hearts"),
        ("2S 3C 5S 9S KS", "spades"),
        ("2C 3C 4C 5C AD", "clubs"),
        ("2D 3D 4D 5D 6D", "diamonds"),
        ("2H 5H 9H 3C 4C", None),
        ("6C 6D 6H 6S", None),
        ("", None),
    ],
)
def test_a_four_is_at_least_four_of_a_suit(hand, suit):
    assert jp.four_in(hand) == jp.four_in(cards(hand)) == jp.four_in(tuple(hand.split())) == suit


@rule("P4")
def test_there_is_no_time_limit_on_a_pass():
    game = Game().do(Tick(), at=10**6)
    assert (game.events, game.holder) == ((), 0)
    assert game.do(Pass(0, "3C"), at=10**9).holder == 1


@pytest.mark.parametrize("form", [tuple, list, iter, " ".join, lambda h: (*map(jp.Card.parse, h),)])
def test_a_four_is_found_in_any_order_and_any_form(form):
    for hand in permutations(["2H", "5h", "9H", "KH", "3C"]):
        assert jp.four_in(form(hand)) is jp.Suit.HEARTS
        assert (jp.four_in(form(hand[:4])) is None) == ("3C" in hand[:4])
    assert jp.four_in(form([])) is None
