"""What a match costs: ``python tests/support/arena_costs.py memory``, or ``speed``."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import perf_counter

from jackpot import Rules
from jackpot.arena import match
from jackpot.bots import Bluffer, Collector, Reader


def pool():
    return ProcessPoolExecutor(2, get_context("spawn"))


def memory():
    """The caller's peak memory, on Linux, as a pool plays 100,000 games of one move."""

    def report(game):
        if game.number + 1 in (1_000, 10_000, 50_000, 100_000):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{game.number + 1:7,} games: {peak:.0f} MiB")

    rules = Rules(players=4, max_moves=1)
    with pool() as executor:
        match(Collector, Collector, games=100_000, rules=rules, executor=executor, on_game=report)


def speed():
    """Two processes against one, with their start counted. It needs two idle cores."""
    start = perf_counter()
    alone = match(Reader, Bluffer, games=200)
    middle = perf_counter()
    with pool() as executor:
        assert match(Reader, Bluffer, games=200, executor=executor) == alone
    one, two = middle - start, perf_counter() - middle
    print(f"one process {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")


if __name__ == "__main__":
    {"memory": memory, "speed": speed}[sys.argv[1]]()
