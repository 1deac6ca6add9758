"""Suspecting (X)."""

import pytest
from support.forgeries import sound
from support.positions import (
    FOUR_HEARTS,
    HANDS,
    Game,
    cards,
)

import jackpot as jp
from jackpot import (
    Reason,
    Suspect,
)

rule = pytest.mark.rule


@rule("X1")
def test_a_suspect_shows_an_opponents_hand_to_all():
    game = Game().do(Suspect(2, 3), at=1)
    assert game.news(3) == (jp.Suspected(1, 2, 3, cards(HANDS[3]), False, (), ()),)
    assert game.news(None) == (jp.Suspected(1, 2, 3, cards(HANDS[3]), False, (), None),)
    assert game.refuses(Suspect(2, 0)) is game.refuses(Suspect(2, 2)) is Reason.NOT_AN_OPPONENT


@rule("X2")
def test_a_catch_swaps_the_two_lowest_of_the_suit_and_keeps_the_suspect():
    game = Game(["AH TH 3H KH 2C", *HANDS[1:]], stock="QS 2S JS").do(Suspect(1, 0), at=1)
    shown, lost = cards("2C 3H TH KH AH"), cards("3H TH")
    assert game.news(0) == (jp.Suspected(1, 1, 0, shown, True, lost, cards("2S QS")),)
    assert game.news(1) == game.news(2) == (jp.Suspected(1, 1, 0, shown, True, lost, None),)
    assert game.hands[0] == cards("2C KH AH 2S QS")
    assert (game.view(3).discard, game.stock[:1]) == (lost, cards("JS"))
    assert (game.holder, game.suspects_left) == (0, (3, 3, 3, 3))


@rule("X2")
@pytest.mark.parametrize(("count", "lost"), [(1, "2H"), (3, "2H 3H 5H"), (4, "2H 3H 5H 9H")])
def test_the_cards_lost_are_an_option(count, lost):
    game = Game([f"{FOUR_HEARTS} 3H", *HANDS[1:]], cards_lost=count).do(Suspect(1, 0))
    assert (game.discard, len(game.hands[0])) == (cards(lost), 5)


@rule("X2")
def test_a_new_four_can_be_caught_again_at_once():
    game = Game(stock="AH QH").do(Suspect(1, 0), Suspect(1, 0))
    assert game.discard == cards("2H 5H 9H QH")


@rule("X3")
def test_a_miss_uses_the_suspect_up():
    game = Game().do(*[Suspect(1, 2)] * 3)
    assert game.suspects_left == (3, 0, 3, 3)
    assert game.hands == Game().hands
    assert game.refuses(Suspect(1, 0)) is Reason.NO_SUSPECTS_LEFT


def caught_until_the_stock_runs_out(cards_lost, catches, seed=0):
    """A table of eight whose stock is all hearts and spades, with a four of each to renew."""
    clubs, diamonds = ([f"{rank}{suit}" for rank in "23456789TJQKA"] for suit in "CD")
    rest = clubs + diamonds[:-1]
    hands = ["2H 3H 4H 5H AD", "2S 3S 4S 5S", *(rest[n:23:6] for n in range(5)), rest[5:24:6]]
    stock = [f"{rank}{suit}" for suit in "HS" for rank in "6789TJQKA"]
    game = Game(hands, players=8, stock=stock, cards_lost=cards_lost, seed=seed)
    for target in catches:
        assert game.do(Suspect(1 - target, target)).kinds() == [jp.Suspected]
        assert game.events[0].caught
    return game


@rule("X4")
def test_an_empty_stock_is_refilled_from_the_earlier_discards():
    game = caught_until_the_stock_runs_out(1, [0] * 9 + [1] * 9)
    assert len(game.stock) == 1
    game.do(Suspect(0, 1))
    earlier = game.discard
    assert (game.stock, len(earlier)) == ((), 19)
    game.do(Suspect(1, 0), at=1)
    assert game.news(None)[1] == jp.Reshuffled(1)
    assert game.discard == game.events[0].lost
    assert set(game.events[0].drawn + game.stock) == set(earlier)
    assert game.events[0].drawn + game.stock != earlier


@rule("X4")
def test_the_discards_go_under_a_short_stock():
    game = caught_until_the_stock_runs_out(3, [0] * 3 + [1] * 3)
    (last,) = game.stock
    assert game.do(Suspect(0, 1)).kinds() == [jp.Suspected, jp.Reshuffled]
    assert last in game.events[0].drawn
    assert (len(game.stock), len(game.discard)) == (16, 3)


@rule("X4")
def test_a_seed_gives_the_same_reshuffle_in_every_release():
    assert sound("reshuffled").stock[:5] == cards("4C AH JC 7S TC")
