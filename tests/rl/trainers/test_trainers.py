"""Stable-Baselines3, SuperSuit and the training example."""

import sys
from functools import partial

import numpy as np
import pytest
import supersuit
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from support.learning import FOUR, same, scramble, scrambled

from examples import train_ppo
from jackpot import rl


def test_stable_baselines_makes_draws_and_trains_it_by_its_id():
    envs = make_vec_env("jackpot.rl:Jackpot-v1", 2, seed=0, env_kwargs={"rules": {"players": 4}})
    model = MaskablePPO("MlpPolicy", envs, n_steps=32, batch_size=64, seed=0).learn(64)
    assert model.num_timesteps == 64
    assert envs.render().shape == (2 * 480, 640, 3)


def test_stable_baselines_checks_it():
    check_env(rl.SeatEnv(FOUR, render_mode="rgb_array"), skip_render_check=False)


@pytest.mark.parametrize(("frames", "clocks"), [(3, {2.25}), ((1, 2), {0.75, 1.5})])
def test_supersuit_skips_frames_as_the_seed_says(frames, clocks):
    def steps():
        env = supersuit.frame_skip_v0(rl.parallel_env(FOUR), frames)
        env.reset(seed=1)
        for _ in range(12):
            before = env.unwrapped.view("player_0").clock
            env.step(dict.fromkeys(env.agents, 0))
            yield env.unwrapped.view("player_0").clock - before

    assert set(steps()) == clocks
    assert list(steps()) == list(steps())


def test_supersuit_plays_a_round_to_its_end():
    env = supersuit.frame_skip_v0(rl.parallel_env(FOUR), 2)
    seen, _ = env.reset(seed=1)
    while env.agents:
        seen, rewards, *_ = env.step(scrambled(seen))
    assert sorted(rewards.values()) == [-1, -1, 1, 1]


def test_every_core_plays_what_one_process_would():
    spread = train_ppo.EveryCore(tables=8)
    rungs = iter(train_ppo.TEACHERS * spread.num_envs)
    plain = make_vec_env(
        lambda: rl.SeatEnv(FOUR, next(rungs), pace=train_ppo.PACE), spread.num_envs
    )
    runs = []
    for envs in (spread, plain):
        envs.seed(0)
        seen, run = envs.reset(), []
        for _ in range(100):
            actions = np.array([*map(scramble, seen, get_action_masks(envs))])
            seen, rewards, dones, infos = envs.step(actions)
            run.append((seen, rewards, dones, [info.get("terminal_observation") for info in infos]))
        runs.append(run)
        envs.close()
    assert same(*runs)
    assert any(rewards.any() for _, rewards, *_ in runs[0])


def test_the_examples_functions_serve_a_script_of_ones_own(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    envs = make_vec_env(lambda: rl.SeatEnv(FOUR), 2, seed=0)
    network = MaskablePPO("MlpPolicy", envs, n_steps=64, seed=0).learn(128).policy
    observation, mask = envs.reset()[0], get_action_masks(envs)[0]
    theirs = network.get_distribution(torch.tensor(observation)[None], mask).distribution.probs
    ours = train_ppo.probabilities(network, observation, mask)
    assert ours == pytest.approx(theirs[0].detach().numpy())
    train_ppo.plot(envs.envs)
    assert "Rounds won" in (tmp_path / "learning-curve.svg").read_text()
    train_ppo.measure("mine", rl.as_bot(partial(train_ppo.probabilities, network)), 2)
    assert capsys.readouterr().out.startswith("mine ")


def test_the_example_trains_and_reports_on_every_rung(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["train_ppo.py", "--steps", "1", "--games", "2"])
    train_ppo.main()
    out = capsys.readouterr().out
    assert out.count("trained") == len(train_ppo.LADDER)
    assert all(rung.__name__ in out for rung in train_ppo.LADDER)
    assert MaskablePPO.load("jackpot-ppo.zip").num_timesteps > 0
    assert {path.name for path in tmp_path.iterdir()} == {"jackpot-ppo.zip", "learning-curve.svg"}
