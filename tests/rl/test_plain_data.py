"""Rules, bots and pace as plain data, and Gymnasium's specs as JSON."""

import json
import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from support.learning import FOUR, Hoarder, scramble

import jackpot as jp
from jackpot import codec, rl
from jackpot.bots import Bluffer, Collector, RandomBot, level


def played(env):
    env = env.unwrapped
    observation, _ = env.reset(seed=2)
    for _ in range(30):
        observation, _, *ends, _ = env.step(scramble(observation, env.action_masks()))
        if any(ends):
            observation, _ = env.reset()
    return env.record


@pytest.mark.parametrize(
    ("data", "objects"),
    [
        ({"bots": " Bluffer "}, {"bots": Bluffer}),
        ({"bots": "level3"}, {"bots": level(3)}),
        (
            {"bots": "support.learning:Hoarder(suit='clubs')"},
            {"bots": partial(Hoarder, suit="clubs")},
        ),
        (
            {"bots": ["random", None, "collector", Bluffer]},
            {"bots": [RandomBot, None, Collector, Bluffer]},
        ),
        (
            {"bots": {"0": "bluffer", "1": "random", 3: "bluffer"}},
            {"bots": {0: Bluffer, 1: RandomBot, 3: Bluffer}},
        ),
        (
            {"pace": {"reaction": [1, 2], "idle_pass": 3}, "seat": 1},
            {"pace": jp.Pace(reaction=(1, 2), idle_pass=3), "seat": np.int64(1)},
        ),
    ],
)
def test_data_objects_and_their_json_all_play_the_same_game(data, objects):
    record = played(rl.SeatEnv(FOUR, **objects))
    assert record != played(rl.SeatEnv(FOUR))
    for arguments in (data | {"rules": {"players": 4}}, objects | {"rules": FOUR}):
        env = gymnasium.make("jackpot.rl:Jackpot-v1", **arguments)
        assert env.spec.kwargs["rules"] == arguments["rules"]
        assert played(env) == played(pickle.loads(pickle.dumps(env))) == record
        assert played(gymnasium.make(EnvSpec.from_json(env.spec.to_json()))) == record


def test_a_spec_of_plain_data_reads_back_equal():
    spec = gymnasium.make("Jackpot-v1", rules={"players": 4}, bots="expert").spec
    assert EnvSpec.from_json(spec.to_json()) == spec


def test_a_spec_writes_rules_as_the_codec_does_even_from_a_pickle():
    rules = jp.Rules(players=6, word="ọ̀rẹ́", sign_changes_per_round=2)
    env = pickle.loads(pickle.dumps(gymnasium.make("Jackpot-v1", rules=rules).unwrapped))
    assert json.loads(env.spec.to_json())["kwargs"] == {"rules": codec.to_data(rules)}


@pytest.mark.parametrize(
    "bot", [lambda rng: Collector(rng), rl.as_bot(scramble), partial(Hoarder, suit=jp.Suit.CLUBS)]
)
def test_a_bot_with_no_name_plays_but_is_not_written(bot):
    env = gymnasium.make("Jackpot-v1", rules=FOUR, bots=bot)
    assert played(env).actions
    with pytest.raises(jp.InvalidValue, match="JSON cannot hold the bot"):
        env.spec.to_json()


def test_all_that_takes_rules_takes_a_dict():
    assert rl.Encoding({"players": 6}).size == 273
    assert rl.parallel_env({"players": 6, "word": "go"}).record.start.rules.word == "GO"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": {"player": 4}}, "rules has no option 'player'. Did you mean players"),
        ({"rules": {4: 4}}, "rules has no option 4. It has players"),
        ({"rules": {"players": 5}}, "players must be 4, 6 or 8"),
        ({"pace": {"idle": 1}}, "pace has no option 'idle'. Did you mean idle_pass"),
        ({"pace": {"reaction": 1}}, "reaction must be a"),
        ({"bots": "exprt"}, "Did you mean Expert"),
        ({"bots": "support.learning:Hoader"}, "has no 'Hoader'. Did you mean Hoarder"),
        ({"bots": f"{__file__}:Bot"}, "not a file"),
        ({"bots": "expert+reader"}, "names several bots"),
        ({"bots": {"one": "expert"}}, "seat must be a whole number"),
        ({"bots": {"1": "expert", 1: "reader"}}, "each seat once"),
        ({"bots": 3}, "bots must be a dict by seat or a list"),
    ],
)
def test_bad_data_is_named(arguments, message):
    with pytest.raises(jp.InvalidValue, match=message):
        rl.SeatEnv(**arguments)
