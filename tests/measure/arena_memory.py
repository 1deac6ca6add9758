"""The memory that a long match takes: ``python tests/measure/arena_memory.py``."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from jackpot import Rules
from jackpot.arena import match
from jackpot.bots import Collector


def memory():
    """The caller's peak memory, on Linux, as a pool plays 100,000 games of one move."""

    def report(game):
        if game.number + 1 in (1_000, 10_000, 50_000, 100_000):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{game.number + 1:7,} games: {peak:.0f} MiB")

    rules = Rules(players=4, max_moves=1)
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        match(Collector, Collector, games=100_000, rules=rules, executor=executor, on_game=report)


if __name__ == "__main__":
    memory()
