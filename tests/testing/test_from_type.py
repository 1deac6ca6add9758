"""``st.from_type`` finds each of the library's types."""

from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.properties import share

import jackpot as jp
import jackpot.testing

PUBLIC = [getattr(jp, name) for name in jp.__all__]
TYPES = [
    kind
    for kind in PUBLIC
    if isinstance(kind, type) and not issubclass(kind, Exception) and kind is not jp.Bot
]


@pytest.mark.parametrize("kind", TYPES, ids=lambda kind: kind.__name__)
@share(0.08)
@given(data=st.data())
def test_each_public_type_is_found(kind, data):
    assert type(data.draw(st.from_type(kind))) is kind


@share(0.2)
@given(...)
def test_annotations_are_enough(state: jp.GameState, action: jp.PlayerAction, cards: list[jp.Card]):
    jackpot.testing.check_invariants(state)
    assert type(action) in get_args(jp.PlayerAction)
    assert jp.codec.loads(jp.codec.dumps(action), jp.Action) == action
    assert set(cards) <= set(jp.DECK)
