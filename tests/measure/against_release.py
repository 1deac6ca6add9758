"""Speed beside commit c641293, as ratios in one run. It reports, and never fails on a timing.

    python tests/measure/against_release.py [WORK...]

Each version runs in a process of its own, and they take turns, so a busy machine slows both alike.
"""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[2]
RELEASE = "c641293"
PAIRS = 11
GAMES_OF_REQUESTS = 3
SHORTEST_RUN = 0.2


def games_of(name, seeds):
    import jackpot as jp
    from jackpot import bots

    rules, table = jp.Rules(), [getattr(bots, name)] * 8
    return lambda: sum(jp.play(rules, table, seed=seed).final.moves for seed in seeds)


def views_to_json_and_back():
    """Each seat's view at every tenth step of a saved game, which both versions can read."""
    import jackpot as jp
    from jackpot import codec

    record = jp.Record.loads((ROOT / "tests/codec/format1/mid-game.jsonl").read_bytes())
    states = [state for _, _, state in record.steps()][::10]
    views = [jp.observe(state, seat) for state in states for seat in range(state.rules.players)]
    return lambda: len([codec.loads(codec.dumps(view), jp.Observation) for view in views])


def uncached_requests(move):
    """Restore, half a second of play and a snapshot, where seven Experts sit with a person.

    The person's seat is played by a Collector. A request's cost depends on how old its round is, so
    they are spread over the hundred moves around the given one, in several games.
    """
    import jackpot as jp
    from jackpot.bots import Collector, Expert

    requests = []
    for seed in range(100):
        table, person = jp.Table(seed=seed, bots=[None] + [Expert] * 7), Collector(Random(seed))
        found, cursor, now = [], 0, 0
        while table.state.moves < move + 50 and table.state.phase is not jp.Phase.OVER:
            now += 0.5
            table.advance(now)
            frame = table.frame(0, now, since=cursor)
            cursor = frame.cursor
            if frame.legal and (action := person.act(frame.view, frame.news)):
                table.submit(0, action, now)
            if table.state.moves >= move - 50:
                found.append((table.snapshot(), now + 0.5))
        if table.state.phase is not jp.Phase.OVER:
            requests.append(found[::5])
        if len(requests) == GAMES_OF_REQUESTS:
            break

    def job():
        for text, now in chain(*requests):
            table = jp.Table.restore(text, Expert)
            table.advance(now)
            table.snapshot()
        return sum(map(len, requests))

    return job


def recorded_steps():
    import jackpot as jp

    record = jp.Record.loads((ROOT / "tests/codec/format1/mid-game.jsonl").read_bytes())

    def job():
        state = record.start
        for clock, action in record.actions:
            state = jp.apply(state, action, clock)
        return len(record.actions)

    return job


def learning(name):
    import rl_speed

    return getattr(rl_speed, name)()


WORK = {
    "collectors": ("play, eight Collectors, moves", partial(games_of, "Collector", range(20))),
    "experts": ("play, eight Experts, moves", partial(games_of, "Expert", range(4))),
    "request": ("no cache, move 600, requests", partial(uncached_requests, 600)),
    "early": ("no cache, move 150, requests", partial(uncached_requests, 150)),
    "apply": ("apply, steps", recorded_steps),
    "seat": ("SeatEnv steps", partial(learning, "seat_env_job")),
    "parallel": ("parallel_env steps", partial(learning, "parallel_env_job")),
    "json": ("a view to JSON and back", views_to_json_and_back),
}


def serve(work):
    """For each line of input, print this version's steps per CPU second."""
    job = WORK[work][1]()
    job()
    for _ in sys.stdin:
        steps, start = 0, time.process_time()
        while (spent := time.process_time() - start) < SHORTEST_RUN:
            steps += job()
        print(steps / spent, flush=True)


def worker(work, package):
    command = [sys.executable, __file__, "--serve", work]
    environment = os.environ | {"PYTHONPATH": str(package)}
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def rate(process):
    process.stdin.write(b"\n")
    process.stdin.flush()
    return float(process.stdout.readline())


def unpack_release(folder):
    """Put the released files into a folder. It needs the repository's history."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def main(chosen):
    print(f"{'work':<32}{'a second':>10}{'ratio':>8}  quartiles")
    with tempfile.TemporaryDirectory() as folder:
        unpack_release(folder)
        for work in chosen or WORK:
            label, _ = WORK[work]
            with worker(work, ROOT) as ours, worker(work, folder) as released:
                pairs = [(rate(ours), rate(released)) for _ in range(PAIRS)]
            low, ratio, high = statistics.quantiles([a / b for a, b in pairs], n=4)
            speed = statistics.median(a for a, _ in pairs)
            print(f"{label:<32}{speed:>10,.0f}{ratio:>7.2f}x  {low:.2f} to {high:.2f}", flush=True)


if __name__ == "__main__":
    serve(sys.argv[2]) if sys.argv[1:2] == ["--serve"] else main(sys.argv[1:])
