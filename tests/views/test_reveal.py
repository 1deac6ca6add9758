"""What a commentator sees."""

import attrs
import pytest
from support.positions import Game, position

import jackpot as jp
from jackpot import codec

rule = pytest.mark.rule


@rule("V3")
def test_it_is_the_public_view_with_the_hands_the_signs_and_the_call():
    state = Game().fire(0, "cap yawn").do(jp.Call(2)).state
    secrets = {"hands": state.hands, "signs": state.signs, "call": jp.RevealedCall(2, 0, None)}
    public = attrs.asdict(jp.spectate(state), recurse=False)
    assert jp.reveal(state) == jp.RevealedView(**public, **secrets)
    assert codec.loads(codec.dumps(jp.reveal(state)), jp.RevealedView) == jp.reveal(state)


@rule("V3")
def test_it_tells_nothing_of_the_seed_or_the_stock():
    one, other = position(seed=1), position(seed=2)
    assert one.stock != other.stock
    assert jp.reveal(one) == jp.reveal(other)


def test_it_takes_only_a_state():
    with pytest.raises(jp.InvalidValue, match="must be a GameState"):
        jp.reveal(jp.spectate(position()))


@pytest.mark.parametrize(
    "damage",
    [
        {"hands": [[]] * 4},
        {"signs": [["cap"], []]},
        {"call": {"seat": 0, "target": 2, "sign_fault": None}},
        {"early_end": "abandoned"},
    ],
)
def test_one_that_does_not_fit_its_table_is_not_read(damage):
    with pytest.raises(jp.DecodeError, match=next(iter(damage))):
        codec.from_data(codec.to_data(jp.reveal(position())) | damage, jp.RevealedView)


def test_the_error_for_a_view_in_place_of_a_state_names_it():
    with pytest.raises(jp.InvalidValue, match="not a PublicView"):
        jp.reveal(jp.spectate(jp.new_game()))
