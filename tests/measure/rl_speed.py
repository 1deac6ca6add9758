"""Steps per second of CPU, beside Gymnasium's CartPole in the same run. Run it as a script."""

import time

import gymnasium

import jackpot as jp
from jackpot import rl

STEPS = 5000


def collect(mask):
    """Pass from the shortest suit, or wait."""
    return max((number for number in range(1, 5) if mask[number]), default=0)


def rate(steps):
    start = time.process_time()
    for _ in range(STEPS):
        next(steps)
    return STEPS / (time.process_time() - start)


def alone(env, choose):
    _, info = env.reset(seed=0)
    while True:
        _, _, terminated, truncated, info = env.step(choose(info))
        if terminated or truncated:
            _, info = env.reset()
        yield


def together(env):
    seen, _ = env.reset(seed=0)
    while True:
        seen, *_ = env.step({agent: collect(seen[agent]["action_mask"]) for agent in env.agents})
        if not env.agents:
            seen, _ = env.reset()
        yield


if __name__ == "__main__":
    base = rate(alone(gymnasium.make("CartPole-v1"), lambda info: 0))
    print(f"CartPole-v1: {base:,.0f} steps a second")
    for players in (4, 6, 8):
        rules = jp.Rules(players=players)
        for name, steps in [
            ("SeatEnv", alone(rl.SeatEnv(rules), lambda info: collect(info["action_mask"]))),
            ("parallel_env", together(rl.parallel_env(rules))),
        ]:
            speed = rate(steps)
            print(f"{name}, {players} players: {speed:,.0f}, or {base / speed:.0f} CartPole steps")
