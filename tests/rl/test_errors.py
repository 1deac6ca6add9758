"""Gymnasium's async vector environments raise a worker's error again as ``type(error)(error)``."""

import pickle

import gymnasium
import pytest
from support.learning import FOUR, Fragile

import jackpot as jp
from jackpot import arena, codec, rl, testing
from jackpot.bots import Collector


def caught(function, *arguments, **keywords):
    with pytest.raises(jp.JackpotError) as raised:
        function(*arguments, **keywords)
    return raised.value


def one_of_each():
    state = jp.apply(jp.new_game(FOUR, seed=0), jp.Deal(), 0)
    return [
        caught(rl.SeatEnv().step, 0),
        caught(jp.Rules, players=5),
        caught(codec.from_data, {"players": 5}, jp.Rules),
        caught(jp.apply, state, jp.Pass(0, state.hands[1][0]), 1),
        caught(jp.play, FOUR, [Fragile, Collector] * 2, seed=0),
        caught(arena.match, Fragile, Collector, games=2, rules=FOUR),
        arena.ProgramError("The program ended"),
        testing.BrokenRule("D1: a card is missing"),
    ]


def kinds_of(error):
    below = [kind for kind in error.__subclasses__() if kind.__module__.startswith("jackpot.")]
    return {error}.union(*map(kinds_of, below))


def test_every_error_comes_back_whole():
    errors = one_of_each()
    assert set(map(type, errors)) == kinds_of(jp.JackpotError)
    for error in errors:
        again = type(error)(pickle.loads(pickle.dumps(error)))
        for copy in (again, pickle.loads(pickle.dumps(again))):
            assert (type(copy), copy.args, str(copy)) == (type(error), error.args, str(error))
            assert jp.describe(copy) == jp.describe(error)
            public = [name for name in vars(error) if not name.startswith("_")]
            assert all(getattr(copy, name) == getattr(error, name) for name in public)


def test_a_bot_error_is_never_half_made():
    with pytest.raises(TypeError, match="needs the bot's view"):
        jp.BotError("it broke")


@pytest.mark.filterwarnings("ignore:.*ERROR")  # Gymnasium logs the worker's traceback.
@pytest.mark.filterwarnings("ignore:.*use of fork")
@pytest.mark.parametrize(
    ("action", "kind", "attributes"),
    [(5, jp.BotError, {"answer": None}), (99, jp.InvalidValue, {"field": "action"})],
)
def test_an_error_in_another_process_reaches_the_trainer(action, kind, attributes):
    envs = gymnasium.make_vec(
        "jackpot.rl:Jackpot-v1",
        2,
        "async",
        rules={"players": 4},
        bots="support.learning:Fragile",
        pace={"reaction": [1, 1]},
    )
    try:
        envs.reset(seed=0)
        error = caught(lambda: [envs.step([action, 0]) for _ in range(2)])
    finally:
        envs.close(terminate=True)
    assert type(error) is kind
    assert {name: getattr(error, name) for name in attributes} == attributes
