"""Values are frozen, however they were built, and survive copying."""

import copy
import gc
import pickle
from enum import Enum

import pytest
from support.positions import Game

import jackpot as jp


def a_bit_of_everything():
    game, values = Game(word="J", stock="AH QH"), []
    actions = [jp.SetSign(0, "nod"), jp.Pass(0, "3C"), jp.Fire(0, "nod"), jp.Call(2)]
    for action in [jp.Tick(), *actions, jp.Suspect(1, 0), jp.Call(2), jp.Deal()]:
        values += [game.state, game.view(2), jp.spectate(game.state), jp.reveal(game.state)]
        values += [game.news(3), action]
        game.do(action, at=9 if action == jp.Deal() else 1)
    return [*values, game.state, jp.new_game(), jp.Pace(), jp.Wait(1)]


def parts(value):
    yield value
    if not isinstance(value, Enum):
        for part in gc.get_referents(value):
            if not isinstance(part, type):
                yield from parts(part)


def test_values_are_deeply_immutable():
    for part in parts(tuple(a_bit_of_everything())):
        if isinstance(part, tuple | str | int | float | None):
            continue
        assert not hasattr(part, "__dict__")
        for name in type(part).__slots__[:1]:
            with pytest.raises(AttributeError):
                setattr(part, name, None)
            with pytest.raises(AttributeError):
                delattr(part, name)
        assert "Draft" not in type(part).__name__
        assert type(part).__module__.startswith("jackpot.")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_values_and_errors_survive_pickle_and_deepcopy(clone):
    for value in a_bit_of_everything():
        assert clone(value) == value
        assert hash(clone(value)) == hash(value)
    assert clone(jp.DECK[5]) is jp.DECK[5]
    refused = jp.IllegalAction(jp.Reason.CARD_NOT_HELD, "AS")
    for error in (refused, jp.InvalidValue("bad"), jp.DecodeError("bad")):
        assert (type(clone(error)), str(clone(error))) == (type(error), str(error))
    assert clone(refused).reason is jp.Reason.CARD_NOT_HELD
