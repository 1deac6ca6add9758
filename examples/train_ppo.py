"""Train one seat with MaskablePPO, then measure it in the arena.

    pip install ".[rl]" sb3-contrib matplotlib
    python examples/train_ppo.py

It writes jackpot-ppo.zip and learning-curve.svg into the current folder.
"""

import argparse
import time
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import jackpot as jp
from jackpot import arena, rl
from jackpot.bots import Collector

RULES = jp.Rules(players=4)
ACTIONS = rl.Encoding(RULES).actions
PASSES = [number for number, name in enumerate(ACTIONS) if name.startswith("pass")]


def probabilities(network: Any, observation: Any, mask: Any) -> Any:
    """A network as a policy for `as_bot`."""
    with torch.no_grad():
        choice = network.get_distribution(torch.as_tensor(observation)[None], mask)
    return choice.distribution.probs[0].numpy()


def only_pass(observation: Any, mask: Any) -> int:
    """Passes from its shortest suit, and otherwise waits."""
    return max((number for number in PASSES if mask[number]), default=0)


def measure(name: str, bot: jp.BotFactory, games: int) -> None:
    result = arena.match([bot, Collector], Collector, games=games, rules=RULES, seed=1)
    low, high = result.interval
    print(f"{name:10} {result.score:.3f} (95% interval {low:.3f} to {high:.3f})")


def plot(monitors: list[Any]) -> None:
    """The share of training rounds won, in twenty equal stretches of steps."""
    ends = np.concatenate([np.cumsum(m.get_episode_lengths()) for m in monitors]) * len(monitors)
    won = np.concatenate([m.get_episode_rewards() for m in monitors]) > 0
    rounds, edges = np.histogram(ends, 20)
    share = np.histogram(ends[won], edges)[0] / np.maximum(rounds, 1)
    plt.rc("svg", fonttype="none")
    plt.figure(figsize=(6.4, 3), layout="constrained")
    plt.plot((edges[:-1] + edges[1:]) / 2000, 100 * share, marker=".", clip_on=False)
    plt.gca().set(xlabel="Thousands of steps", ylabel="Rounds won (%)", ylim=(0, 100))
    plt.xlim(left=0)
    plt.grid(alpha=0.3)
    plt.savefig("learning-curve.draft.svg", metadata={"Date": None})
    Path("learning-curve.draft.svg").replace("learning-curve.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train one seat, then measure it in the arena.")
    parser.add_argument("--steps", type=int, default=200_000)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    torch.set_num_threads(1)
    env = make_vec_env(lambda: rl.SeatEnv(RULES, Collector), n_envs=32, seed=args.seed)
    model = MaskablePPO(
        "MlpPolicy",
        env,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.98,
        gae_lambda=0.9,
        ent_coef=0.01,
        seed=args.seed,
    )
    bot = rl.as_bot(partial(probabilities, model.policy))
    measure("untrained", bot, args.games)
    measure("pass only", rl.as_bot(only_pass), args.games)

    start = time.process_time()
    model.learn(args.steps)
    print(f"{model.num_timesteps:,} steps took {time.process_time() - start:.0f} s of CPU")
    model.save("jackpot-ppo.draft.zip")  # So that a failed write leaves the last run's model.
    Path("jackpot-ppo.draft.zip").replace("jackpot-ppo.zip")
    plot(env.envs)
    measure("trained", bot, args.games)


if __name__ == "__main__":
    main()
