"""Print what records and views cost to write and read: ``python tests/measure/codec_cost.py``."""

import tracemalloc
from functools import partial
from time import process_time
from timeit import repeat

import jackpot as jp
from jackpot import codec


def passing_game(moves):
    """Eight players pass until the game is drawn."""
    table = jp.Table(jp.Rules(max_moves=moves), seed=7, pace=jp.Pace(idle_pass=0.777, outage=None))
    table.advance(10**9)
    return table.record


def seconds(function, number=1):
    return min(repeat(function, timer=process_time, number=number, repeat=5)) / number


def peak_bytes(function):
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    for moves in (4_000, 40_000):
        record = passing_game(moves)
        text = record.dumps()
        load, append = partial(jp.Record.loads, text), partial(record.lines, len(record.actions))
        print(
            f"{record.final.moves:,} moves: {len(text) / 1e6:.2f} MB,",
            f"dumps {seconds(record.dumps) * 1e3:.0f} ms, loads {seconds(load) * 1e3:.0f} ms,",
            f"peak {peak_bytes(load) / 1e6:.1f} MB, last line {seconds(append, 1000) * 1e6:.0f} µs",
        )
    state = jp.apply(jp.new_game(seed=7), jp.Deal(), 0)
    for value in (jp.Pass(0, "QH"), jp.observe(state, 0), state):
        text = codec.dumps(value)
        dump, load = partial(codec.dumps, value), partial(codec.loads, text, type(value))
        print(
            f"{type(value).__name__}: {len(text)} bytes,",
            f"dumps {seconds(dump, 500) * 1e6:.0f} µs, loads {seconds(load, 500) * 1e6:.0f} µs",
        )


if __name__ == "__main__":
    main()
