"""The rules of Joker Hearts."""

import pytest
from support.arcade import act, arcade_rule, cards, hands, legal, refused

from examples.arcade import joker_hearts as hearts
from examples.arcade.events import DealEnded, Dealt, GameEnded, TookTrick
from examples.arcade.table import Reason
from jackpot import DECK


def position(text, scores=(0, 0, 0, 0), turn=0):
    return hearts.State(seed=0, deal=0, hands=hands(text), scores=scores, turn=turn)


def last_trick(trick, **more):
    return act(hearts, position(trick.replace(" ", "|"), **more), trick)


@arcade_rule("JH1")
def test_thirteen_each_with_the_joker_for_the_two_of_hearts_and_any_lead():
    state, _ = hearts.new_game(4, seed=1)
    assert [len(hand) for hand in state.hands] == [13] * 4
    assert frozenset().union(*state.hands) ^ set(DECK) == set(cards("2H joker"))
    assert legal(hearts, state) == state.hands[1]
    assert legal(hearts, position("joker AH QS 2C | | |")) == set(cards("joker AH QS 2C"))


@arcade_rule("JH2", "JH3")
@pytest.mark.parametrize(
    ("led", "hand", "allowed"),
    [
        ("5C", "2C AC 3H", "2C AC"),
        ("5C", "2D 3H", "2D 3H"),
        ("5C", "2C joker", "2C"),
        ("5C", "2D joker", "2D joker"),
        ("5H", "2D joker", "joker"),
        ("5H", "2D 3H joker", "3H joker"),
        ("joker", "2D AH", "AH"),
        ("joker", "2D 3S", "2D 3S"),
    ],
)
def test_following_suit(led, hand, allowed):
    state, _ = act(hearts, position(f"{led} | {hand} | |"), led)
    assert legal(hearts, state) == set(cards(allowed))
    for card in set(hand.split()) - set(allowed.split()):
        assert refused(hearts, state, card) is Reason.MUST_FOLLOW
    assert refused(hearts, state, "KD") is Reason.CARD_NOT_HELD


@arcade_rule("JH2", "JH3", "JH4")
@pytest.mark.parametrize(
    ("trick", "taker", "cost"),
    [
        ("5C KC AC TC", 2, 0),
        ("2C AS AH AD", 0, 1),
        ("5S QS 3S 4S", 1, 0),
        ("5H TH JH 3H", 2, 4),
        ("5H TH joker 3H", 2, 8),
        ("5H JH joker 3H", 1, 8),
        ("joker TH AS 3H", 0, 7),
        ("joker QH AH JH", 2, 8),
        ("AC joker KC TH", 1, 6),
        ("AC joker KC JH", 3, 6),
        ("AC KH joker QH", 1, 7),
    ],
)
def test_who_takes_a_trick_and_what_it_costs(trick, taker, cost):
    state, events = last_trick(trick)
    assert events[4] == TookTrick(seat=taker, points=cost)
    assert state.scores[taker] == sum(state.scores) == cost


@arcade_rule("AR1")
def test_play_moves_left_and_the_taker_leads():
    state, _ = act(hearts, position("AC 2D | 3C 3D | 4C 4D | 5C 5D", turn=2), "4C 5C AC 3C")
    assert state.turn == 0


@arcade_rule("JH4")
def test_taking_everything_earns_nothing():
    suits = "|".join(" ".join(map(str, DECK[start : start + 13])) for start in (0, 13, 26, 39))
    state = position(suits.replace("2H", "joker"), turn=2)
    while state.deal == 0:
        state, _ = act(hearts, state, min(map(str, legal(hearts, state))))
    assert state.scores == (0, 0, 17, 0)


@arcade_rule("JH5")
def test_the_deal_in_which_someone_reaches_fifty_is_played_out():
    start = position("AH 2D | 3H 3D | 4C 4D | 5C 5D", scores=(48, 9, 8, 30))
    state, _ = act(hearts, start, "AH 3H 4C 5C")
    assert (state.scores[0], state.turn) == (50, 0)
    state, events = act(hearts, state, "2D 3D 4D 5D")
    assert events[-1] == GameEnded(winners=(2,), scores=(50, 9, 8, 30))
    assert state.turn is None


@arcade_rule("JH5")
def test_forty_nine_is_not_the_end():
    _, events = last_trick("AH 3C 4C 5C", scores=(48, 0, 0, 0))
    assert events[-2:] == [DealEnded(scores=(49, 0, 0, 0)), Dealt(dealer=1)]


@arcade_rule("JH5")
def test_equal_lowest_scores_share_the_win():
    _, events = last_trick("AH 3C 4C 5C", scores=(7, 50, 8, 9))
    assert events[-1].winners == (0, 2)
