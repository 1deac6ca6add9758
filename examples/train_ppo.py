"""Train one seat with MaskablePPO among the shipped bots, then measure it against each of them.

    pip install ".[rl]" sb3-contrib matplotlib
    python examples/train_ppo.py

It writes jackpot-ppo.zip and learning-curve.svg into the current folder.
"""

import argparse
import multiprocessing
import os
import time
from collections.abc import Sequence
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecEnvWrapper

import jackpot as jp
from jackpot import arena, rl
from jackpot.bots import Bluffer, Collector, Expert, RandomBot, Reader

RULES = jp.Rules(players=4)
PACE = jp.Pace(idle_pass=3)  # Or the policy learns to keep the fifth card, and so never to lose.
ACTIONS = rl.Encoding(RULES).actions
PASSES = [number for number, name in enumerate(ACTIONS) if name.startswith("pass")]
TEACHERS = [Collector, Bluffer, Reader, Expert]
LADDER = [RandomBot, *TEACHERS]


def probabilities(network: Any, observation: Any, mask: Any) -> Any:
    """A network as a policy for `as_bot`."""
    with torch.no_grad():
        # For one observation, network.get_distribution would cost far more than the layers do.
        logits = network.action_net(network.mlp_extractor.forward_actor(torch.tensor(observation)))
    return logits.masked_fill(torch.tensor(mask) == 0, -torch.inf).softmax(0).numpy()


def only_pass(observation: Any, mask: Any) -> int:
    """Passes from its shortest suit, and otherwise waits."""
    return max((number for number in PASSES if mask[number]), default=0)


def measure(name: str, bot: jp.BotFactory, games: int, rung: jp.BotFactory = Collector) -> None:
    """Play as a rung's partner against two more of it. That rung itself would score 0.5."""
    result = arena.match(
        [bot, rung], rung, games=games, rules=RULES, pace=PACE, seed=1, in_process=True
    )
    low, high = result.interval
    print(f"{name:10} {result.score:.3f} (95% interval {low:.3f} to {high:.3f})")


class Tables(gymnasium.Env[Any, Any]):
    """One core's tables, as one environment. Each has one teacher in the other three seats."""

    def __init__(self, count: int) -> None:
        self.monitors = [
            Monitor(rl.SeatEnv(RULES, rung, pace=PACE)) for rung in islice(cycle(TEACHERS), count)
        ]
        self.tables = DummyVecEnv([lambda m=monitor: m for monitor in self.monitors])
        self.observation_space = self.tables.observation_space
        self.action_space = self.tables.action_space

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        self.tables.seed(None if seed is None else seed * len(self.monitors))
        return self.tables.reset(), {}

    def step(self, action: Any) -> Any:
        observations, rewards, dones, infos = self.tables.step(action)
        return observations, rewards, False, False, {"dones": dones, "infos": infos}

    def action_masks(self) -> Any:
        return np.stack(self.tables.env_method("action_masks"))


class EveryCore(VecEnvWrapper):  # type: ignore[misc]
    """A process for each core. One for each table would spend more on messages than on steps."""

    def __init__(self, tables: int) -> None:
        cores = os.cpu_count() or 1
        each = len(TEACHERS) * max(tables // len(TEACHERS) // cores, 1)
        super().__init__(SubprocVecEnv([partial(Tables, each)] * cores))
        self.num_envs = cores * each

    def reset(self) -> Any:
        return np.concatenate(self.venv.reset())

    def step_async(self, actions: Any) -> None:
        self.venv.step_async(np.split(actions, self.venv.num_envs))

    def step_wait(self) -> Any:
        observations, rewards, _, cores = self.venv.step_wait()
        dones = np.concatenate([core["dones"] for core in cores])
        infos = [info for core in cores for info in core["infos"]]
        return np.concatenate(observations), np.concatenate(rewards), dones, infos

    def env_method(self, *arguments: Any, **keywords: Any) -> Any:
        """MaskablePPO gets the masks through this."""
        return list(chain(*self.venv.env_method(*arguments, **keywords)))


def plot(monitors: list[Any], names: Sequence[str] = ("All tables",)) -> None:
    """The share of training rounds won, in twenty stretches. Tables take the names in turn."""
    plt.rc("svg", fonttype="none")
    plt.figure(figsize=(6.4, 3), layout="constrained")
    for first, name in enumerate(names):
        own = monitors[first :: len(names)]
        ends = np.concatenate([np.cumsum(m.get_episode_lengths()) for m in own]) * len(monitors)
        won = np.concatenate([m.get_episode_rewards() for m in own]) > 0
        rounds, edges = np.histogram(ends, 20)
        share = np.histogram(ends[won], edges)[0] / np.maximum(rounds, 1)
        thousands = (edges[:-1] + edges[1:]) / 2000
        plt.plot(thousands, 100 * share, marker=".os^"[first % 4], ms=3, clip_on=False, label=name)
    plt.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    plt.gca().set(xlabel="Thousands of steps", ylabel="Rounds won (%)", ylim=(0, 100))
    plt.xlim(left=0)
    plt.grid(alpha=0.3)
    plt.savefig("learning-curve.draft.svg", metadata={"Date": None})
    Path("learning-curve.draft.svg").replace("learning-curve.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train one seat, then measure it in the arena.")
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    multiprocessing.set_forkserver_preload(["sb3_contrib"])  # One import of PyTorch for all cores.
    torch.set_num_threads(1)
    env = EveryCore(tables=64)
    model = MaskablePPO(
        "MlpPolicy",
        env,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.98,
        gae_lambda=0.9,
        ent_coef=0.01,
        seed=args.seed,
    )
    start = time.perf_counter()
    model.learn(args.steps)
    seconds = time.perf_counter() - start
    print(f"{model.num_timesteps:,} steps at {env.num_envs} tables took {seconds:.0f} s")
    model.save("jackpot-ppo.draft.zip")  # So that a failed write leaves the last run's model.
    Path("jackpot-ppo.draft.zip").replace("jackpot-ppo.zip")
    plot(list(chain(*env.get_attr("monitors"))), [rung.__name__ for rung in TEACHERS])
    env.close()

    for rung in LADDER:
        print(f"With and against {rung.__name__}")
        measure("pass only", rl.as_bot(only_pass), args.games, rung)
        measure("trained", rl.as_bot(partial(probabilities, model.policy)), args.games, rung)


if __name__ == "__main__":
    main()
