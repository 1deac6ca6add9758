"""The rules of Jig."""

import pytest
from support.arcade import act, arcade_rule, cards, hands, legal, refused

from examples.arcade import jig
from examples.arcade.events import GameEnded, Played, RunEnded
from examples.arcade.table import Reason
from jackpot import DECK


def position(text):
    """Seat 0 leads, and every card that nobody holds is gone."""
    return jig.State(hands=hands(text), gone=frozenset(DECK).difference(*hands(text)), turn=0)


def told(events):
    return " ".join(f"{e.seat}:{e.card}" for e in events if isinstance(e, Played))


@arcade_rule("JI1")
@pytest.mark.parametrize(
    "sizes", [[26, 26], [17, 18, 17], [10, 11, 11, 10, 10], [6, 7, 7, 7, 7, 6, 6, 6]]
)
def test_every_card_is_dealt_and_the_odd_ones_go_left_of_the_dealer(sizes):
    state, _ = jig.new_game(len(sizes), seed=1)
    assert [len(hand) for hand in state.hands] == sizes
    assert frozenset().union(*state.hands) == set(DECK)


@arcade_rule("JI2")
def test_any_card_that_is_held_may_be_led():
    state = position("5H KS | 6H")
    assert legal(jig, state) == set(cards("5H KS"))
    assert refused(jig, state, "6H") is Reason.CARD_NOT_HELD


@arcade_rule("JI2", "JI3")
@pytest.mark.parametrize(
    ("text", "run"),
    [
        ("5H 9H | 7H 8H 2C | 6H 4C", "0:5H 2:6H 1:7H 1:8H"),
        ("5H 6H 7H 8H 9H | 2C", "0:5H 0:6H 0:7H 0:8H"),
        ("QS AS 3S | KS 5C | 2S 2C", "0:QS 1:KS 0:AS 2:2S"),
        ("5H 8H | 6H 7S", "0:5H 1:6H"),
        ("AH 3H | 2S", "0:AH"),
    ],
    ids=["four cards", "one player", "the corner", "a gone card", "gone round the corner"],
)
def test_a_run_is_played_by_its_holders_and_the_last_leads(text, run):
    state, events = act(jig, position(text), text[:2])
    assert told(events) == run
    assert events[-1] == RunEnded()
    assert state.turn == int(run[-4])


@arcade_rule("JI4")
def test_the_first_empty_hand_wins_in_the_middle_of_a_run():
    state, events = act(jig, position("5H 2C 4C | 7H | 6H"), "5H")
    assert told(events) == "0:5H 2:6H"
    assert events[-1] == GameEnded(winners=(2,), scores=(0, 0, 3))
    assert refused(jig, state, "7H", seat=1) is Reason.GAME_OVER
