"""What a match and a contest cost, against the last release.

    python tests/measure/arena_cost.py [GAMES]

Each command runs with its defaults. In the release, a match had one process and no isolation, and a
contest had one game at a time and no confinement. Processor time is that of the command and all its
processes. Runs alternate, so that a busy machine slows both alike, but time by the clock means
something only on an idle one. It reports, and never fails on a timing.
"""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
RELEASE = "c641293"
RUNS = 3

CONTEST = """
games = {games}
seed = 1
bots = {{ mine = "twenty_line_bot:MyBot", expert = "expert" }}
"""


def seconds(checkout, folder, *words):
    """By the clock, and of processor time."""

    def now():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.monotonic(), usage.ru_utime + usage.ru_stime

    environment, before = {**os.environ, "PYTHONPATH": str(checkout)}, now()
    command = [sys.executable, "-m", "jackpot", *map(str, words)]
    report = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    assert "forfeited" not in report, report
    return [end - start for start, end in zip(before, now(), strict=True)]


def compare(name, release, folder, words):
    runs = [
        [seconds(each, folder, *words(f"{each.name}-{run}")) for each in (ROOT, release)]
        for run in range(RUNS)
    ]
    for kind, index in ("by the clock", 0), ("processor time", 1):
        ratios = sorted(ours[index] / theirs[index] for ours, theirs in runs)
        theirs = median(theirs[index] for _, theirs in runs)
        spread = f"{ratios[0]:.2f}x to {ratios[-1]:.2f}x"
        print(f"{name}, {kind}: {median(ratios):.2f}x ({spread}) of {theirs:.1f} s", flush=True)


def main(games=200):
    with tempfile.TemporaryDirectory() as name:
        release, folder = Path(name, RELEASE), Path(name, "club")
        release.mkdir(), folder.mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE, "jackpot"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        for checkout in ROOT, release:  # As pip does, or each process would compile it again.
            compileall.compile_dir(checkout / "jackpot", quiet=1)
        bot = "twenty_line_bot.py"
        (folder / bot).write_bytes((ROOT / "examples" / bot).read_bytes())
        (folder / "contest.toml").write_text(CONTEST.format(games=int(games) // 20 * 2))
        match = ["arena", "twenty_line_bot:MyBot", "expert", "--games", games]
        compare("A match", release, folder, lambda _: match)
        compare("A contest", release, folder, lambda out: ["contest", "contest.toml", "--out", out])


if __name__ == "__main__":
    main(*sys.argv[1:])
