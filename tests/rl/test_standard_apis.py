"""PettingZoo's and Gymnasium's own checks. Their warnings are errors here."""

import importlib
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, render_test
from pettingzoo.utils import parallel_to_aec

import jackpot as jp
from jackpot import rl

tables = pytest.mark.parametrize("rules", [jp.Rules(players=n) for n in (4, 6, 8)], ids="468")
lengths = pytest.mark.parametrize("episode", ["round", "game"])


def seeded(rules, episode):
    env = rl.parallel_env(rules, episode=episode)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    return env


@tables
@lengths
def test_parallel_api(rules, episode):
    parallel_api_test(seeded(rules, episode), num_cycles=200)


@tables
@lengths
def test_parallel_seeds(rules, episode):
    parallel_seed_test(lambda: seeded(rules, episode))


# PettingZoo 1.25 gives this advice for any dict with an action mask, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@tables
@lengths
def test_turn_by_turn_api(rules, episode):
    api_test(parallel_to_aec(seeded(rules, episode)), num_cycles=200)


@tables
@lengths
def test_gymnasium_api(rules, episode):
    env = gymnasium.make("Jackpot-v1", rules=rules, episode=episode, render_mode="ansi")
    check_env(env.unwrapped)


def test_pettingzoo_renders_in_every_mode(capsys):
    render_test(lambda render_mode: parallel_to_aec(rl.parallel_env(render_mode=render_mode)))
    assert "Seat 7 (B): tells 6" in capsys.readouterr().out


def test_wrappers_get_a_generator_that_a_reset_seeds():
    a, b = rl.parallel_env(), rl.parallel_env()
    assert a.np_random.random() != b.np_random.random()
    a.reset(seed=3), b.reset(seed=3)
    assert a.np_random.random() == b.np_random.random()
    a.np_random, b.np_random = np.random.default_rng(1), np.random.default_rng(2)
    a.reset(), b.reset()
    assert a.record.start != b.record.start


def test_a_vector_of_environments_reports_refusals():
    envs = gymnasium.make_vec("Jackpot-v1", 2, rules=jp.Rules(players=4), seat=2)
    envs.reset(seed=1)
    *_, infos = envs.step([0, 4])
    assert infos["_reason"].tolist() == [False, True]
    assert infos["action_mask"].shape == (2, 23)


@pytest.mark.parametrize("missing", ["gymnasium", "pettingzoo"])
def test_a_missing_dependency_names_the_extra(missing, monkeypatch):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, "jackpot.rl")
    with pytest.raises(ImportError, match='needs the "rl" extra'):
        importlib.import_module("jackpot.rl")
