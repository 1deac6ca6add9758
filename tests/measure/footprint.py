"""The measurements that have no peer game: memory, import time, scaling and live tables."""

import multiprocessing
import statistics
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import jackpot as jp
from jackpot import arena
from jackpot.bots import Bluffer, Expert, Reader


def bytes_per_state(steps):
    """What it takes to keep every state of a game, over their number."""
    states = [steps[0][0]]
    tracemalloc.start()
    for _, action, clock in steps:
        states.append(jp.apply(states[-1], action, clock))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(steps)


def _import_seconds(module):
    code = f"from time import process_time as t; s = t(); import {module}; print(t() - s)"
    return float(subprocess.check_output([sys.executable, "-I", "-c", code]))


def import_ratio(pairs):
    return statistics.median(
        _import_seconds("jackpot") / _import_seconds("attrs") for _ in range(pairs)
    )


def arena_speedup(pairs=5):
    """Wall time for a 200-game match in this process, over that on a started pool of two."""

    def seconds(executor):
        start = time.perf_counter()
        arena.match(Reader, Bluffer, games=200, executor=executor)
        return time.perf_counter() - start

    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        arena.match(Reader, Bluffer, games=20, executor=pool)
        return statistics.median(seconds(None) / seconds(pool) for _ in range(pairs))


def live_tables(games=20):
    """CPU seconds for a game of eight Experts, and seconds of play per CPU second.

    The tables are driven as a live host drives them, with one `advance` for each wake-up.
    """
    played, start = 0, time.process_time()
    for seed in range(games):
        table = jp.Table(seed=seed, bots=[Expert] * 8)
        while (due := table.next_wakeup) is not None:
            table.advance(due)
        played += table.state.clock
    spent = time.process_time() - start
    return spent / games, played / spent
