"""What a contest's game of eight Experts costs, against commit cc7f327 playing one in process.

    python tests/measure/contest_cost.py [CHECKOUT_OF_CC7F327]

Both figures are processor time. The contest's is that of the whole command and all its processes,
with their start-up, the records and the pages. Both sides play by the ordinary rules, with no
budget of sign changes, so their games are as long. Runs alternate, so that a busy machine slows
both alike. It reports, and never fails on a timing.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
BASELINE, TARGET = "cc7f327", 5
RUNS, GAMES = 5, 10

CONTEST = """
games = {games}
seed = {seed}
rules.sign_changes_per_round = false
bots = {{ one = "expert", other = "expert" }}
"""
IN_PROCESS = """
import time, jackpot as jp
from jackpot.bots import Expert
start = time.process_time()
games = [jp.play(jp.Rules(), [Expert] * 8, seed={seed} * 1000 + n) for n in range({games})]
print(time.process_time() - start, sum(len(game.actions) for game in games))
"""


def python(checkout, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, cwd=checkout, env=environment, text=True)


def childrens_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def isolated(scratch, seed):
    """Seconds and actions."""
    file, out = scratch / "contest.toml", scratch / f"results-{seed}"
    file.write_text(CONTEST.format(games=GAMES, seed=seed))
    before = childrens_seconds()
    report = python(ROOT, "-m", "jackpot", "contest", file, "--out", out)
    seconds = childrens_seconds() - before
    assert "forfeited" not in report, report
    return seconds, sum(len(f.read_bytes().splitlines()) - 1 for f in out.glob("records/*/*"))


def in_process(checkout, seed):
    """Seconds and actions."""
    return tuple(
        map(float, python(checkout, "-c", IN_PROCESS.format(games=GAMES, seed=seed)).split())
    )


def unpack_baseline(folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", BASELINE, "jackpot"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        checkout = Path(sys.argv[1]) if sys.argv[1:] else unpack_baseline(scratch / BASELINE)
        runs = [(*isolated(scratch, seed), *in_process(checkout, seed)) for seed in range(RUNS)]
    ours, our_actions, theirs, their_actions = (
        sum(each) / RUNS / GAMES for each in zip(*runs, strict=True)
    )
    by_action = sorted(a / b / (c / d) for a, b, c, d in runs)
    print(f"In a contest: {ours:.2f} s for a game of {our_actions:,.0f} actions")
    print(f"{BASELINE} in process: {theirs:.2f} s for a game of {their_actions:,.0f} actions")
    print(f"For a game: {ours / theirs:.1f}x, where the target is at most {TARGET}x")
    median, low, high = statistics.median(by_action), by_action[0], by_action[-1]
    print(f"For an action: {median:.1f}x, and {low:.1f}x to {high:.1f}x over {RUNS} runs")


if __name__ == "__main__":
    main()
