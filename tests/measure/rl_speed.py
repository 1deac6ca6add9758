"""Steps per second of CPU, beside Gymnasium's CartPole in the same run. Run it as a script.

The jobs use only names that version 1.0.0 has, so the benchmark can run them on that too.
"""

import time
from itertools import islice

import gymnasium

import jackpot as jp
from jackpot import rl

STEPS = 1000
ROUNDS = 5


def collect(mask):
    """Pass from the shortest suit, or wait."""
    return max(mask.tobytes().rfind(1, 1, 5), 0)


def alone(env, choose):
    _, info = env.reset(seed=0)
    while True:
        _, _, terminated, truncated, info = env.step(choose(info))
        if terminated or truncated:
            _, info = env.reset()
        yield 1


def together(env):
    seen, _ = env.reset(seed=0)
    while True:
        seen, *_ = env.step({agent: collect(seen[agent]["action_mask"]) for agent in env.agents})
        if not env.agents:
            seen, _ = env.reset()
        yield 1


def job(steps):
    """A function that runs some more steps, and returns how many."""
    return lambda: sum(islice(steps, STEPS))


def seat_env_job(players=4):
    """A seat that only passes, among Collectors."""
    env = rl.SeatEnv(jp.Rules(players=players))
    return job(alone(env, lambda info: collect(info["action_mask"])))


def parallel_env_job(players=4):
    """Seats that only pass."""
    return job(together(rl.parallel_env(jp.Rules(players=players))))


def rate(run):
    start = time.process_time()
    return run() / (time.process_time() - start)


if __name__ == "__main__":
    jobs = {"CartPole-v1": job(alone(gymnasium.make("CartPole-v1"), lambda info: 0))}
    for players in (4, 6, 8):
        jobs[f"SeatEnv, {players} players"] = seat_env_job(players)
        jobs[f"parallel_env, {players} players"] = parallel_env_job(players)
    rounds = [{name: rate(run) for name, run in jobs.items()} for _ in range(ROUNDS)]
    for name in jobs:
        median = sorted(rates[name] for rates in rounds)[ROUNDS // 2]
        print(f"{name}: {median:,.0f} steps a second")
