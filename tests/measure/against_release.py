"""Speed beside commit cc7f327, as ratios in one run. It reports, and never fails on a timing.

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
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASE = "cc7f327"
PAIRS = 15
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


def learning(name):
    import rl_speed

    return getattr(rl_speed, name)()


WORK = {
    "collectors": ("play, eight Collectors, moves", lambda: games_of("Collector", range(20)), 1.5),
    "experts": ("play, eight Experts, moves", lambda: games_of("Expert", range(2)), 1.5),
    "seat": ("SeatEnv steps", lambda: learning("seat_env_job"), 2),
    "parallel": ("parallel_env steps", lambda: learning("parallel_env_job"), 2),
    "json": ("a view to JSON and back", views_to_json_and_back, 2),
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
    print(f"{'work':<32}{'a second':>10}{'ratio':>8}  {'quartiles':<14}{'target':>7}")
    with tempfile.TemporaryDirectory() as folder:
        unpack_release(folder)
        for work in chosen or WORK:
            label, _, target = WORK[work]
            with worker(work, ROOT) as ours, worker(work, folder) as released:
                pairs = [(rate(ours), rate(released)) for _ in range(PAIRS)]
            low, ratio, high = statistics.quantiles([a / b for a, b in pairs], n=4)
            speed = statistics.median(a for a, _ in pairs)
            print(
                f"{label:<32}{speed:>10,.0f}{ratio:>7.2f}x  {low:>5.2f} to {high:<5.2f}"
                f"{target:>6}x{'' if ratio >= target else '  SHORT'}",
                flush=True,
            )


if __name__ == "__main__":
    serve(sys.argv[2]) if sys.argv[1:2] == ["--serve"] else main(sys.argv[1:])
