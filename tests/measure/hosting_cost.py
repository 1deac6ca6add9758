"""What hosting costs as a game grows: ``python tests/measure/hosting_cost.py``. All in CPU time."""

import json
import runpy
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

import jackpot as jp
from jackpot import codec
from jackpot.bots import Collector

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/sqlite_handler.py"))


def timed(function, *arguments):
    start = process_time()
    function(*arguments)
    return process_time() - start


def people_only():
    """One request with no cache, at move 200 and at move 2,000, in turns."""

    def request(text, cursor, now):
        table = jp.Table.restore(text)
        table.advance(now)
        codec.dumps(table.frame(0, now, since=cursor))
        table.snapshot()

    table, cases = jp.Table(seed=1, pace=jp.Pace(idle_pass=1)), []
    for moves in (200, 2_000):
        while table.state.moves < moves:
            table.advance(table.next_wakeup)
        cases.append((table.snapshot(), table.cursor, table.next_wakeup))
    early, late = map(
        median, zip(*([timed(request, *c) for c in cases] for _ in range(200)), strict=True)
    )
    sizes = " and ".join(f"{len(text) / 1000:.0f}" for text, _, _ in cases)
    print(f"People only, {sizes} kB: {early * 1e3:.1f} ms at move 200, {late * 1e3:.1f} at 2,000")
    print(f"  {late / early:.2f}x (limit 3x)")


def seven_experts(workers, *, cache, seconds):
    """A person polls twice a second and passes, and the workers take turns to answer."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        connections = (sqlite3.connect(Path(folder, "rooms.db")) for _ in range(workers))
        hosts = [EXAMPLE["Host"](stack.enter_context(closing(db))) for db in connections]
        hosts[0].open("room", jp.new_game(seed=3), [0], 0)
        person, message, costs = Collector(Random(0)), {"game": 1}, []
        for turn in range(2 * seconds):
            host = hosts[turn % workers]
            if not cache:
                host.cache.clear()
            cpu, wall = process_time(), perf_counter()
            reply = host.request("room", 0, codec.dumps(message), turn / 2)
            cpu, wall = process_time() - cpu, perf_counter() - wall
            frame = codec.from_data(json.loads(reply)["frame"], jp.Frame)
            costs.append((frame.view.moves, cpu, wall))
            if frame.view.phase is jp.Phase.OVER:
                break
            message = {"game": 1, "since": frame.cursor, "seen": frame.cursor}
            if frame.legal and (action := person.act(frame.view, frame.news)):
                message["action"] = action
    print(f"Seven Experts, {workers} workers, {'with' if cache else 'no'} cache (limit 10 ms):")
    for quarter in range(4):
        part = costs[quarter * len(costs) // 4 : (quarter + 1) * len(costs) // 4]
        cpu, wall = (median(row[column] for row in part) * 1e3 for column in (1, 2))
        print(f"  up to move {part[-1][0]:,}: median {cpu:.1f} ms, or {wall:.1f} with waits")


def appending():
    def append(count):
        table, written = jp.Table(seed=1), 0
        change = jp.SetSign(0, table.state.tells[0])
        for _ in range(count):
            table.submit(0, change, 0)
            written += len(table.record.lines(since=written))

    ratio = timed(append, 40_000) / timed(append, 4_000)
    print(f"Appending 40,000 sign changes, over 4,000: {ratio:.1f}x")


if __name__ == "__main__":
    people_only()
    seven_experts(4, cache=True, seconds=3_000)
    seven_experts(1, cache=False, seconds=100)
    appending()
