"""Programs and data of the released commit, against the installed package: ``nox -s released``.

It runs that commit's examples, its examples' own tests, and its tests of the public API.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from against_release import unpack_release

EXAMPLES = [
    "asyncio_table",
    "search_bot",
    "sqlite_handler",
    "tutorial_bot",
    "twenty_line_bot",
    "worked_example",
]
TESTS = [
    *("rules", "views", "hosting", "server", "bots/test_aids.py", "bots/test_examples.py"),
    *("codec/test_samples.py", "codec/test_examples.py", "codec/test_values.py"),
    *("arena/test_match.py", "kit/test_machine.py", "kit/test_check_bot.py"),
    *("rl/test_seat_and_bot.py", "rl/test_parallel_env.py", "rl/test_standard_apis.py"),
]
OUTDATED = [
    # We write a newer format.
    "codec/test_samples.py::test_this_release_writes_format_1_byte_for_byte",
    # An environment takes a bot by its name, which was an error.
    "rl/test_seat_and_bot.py::test_bad_seating_is_refused_at_once[arguments4-the bot for seat 1]",
]


def main():
    with tempfile.TemporaryDirectory() as folder:
        unpack_release(folder)
        shutil.rmtree(Path(folder, "jackpot"))
        for name in EXAMPLES:
            subprocess.run([sys.executable, f"examples/{name}.py"], cwd=folder, check=True)
        tests = [f"tests/{name}" for name in TESTS]
        skips = [f"--deselect=tests/{name}" for name in OUTDATED]
        command = [sys.executable, "-m", "pytest", "-q", *skips, *tests]
        return subprocess.run(command, cwd=folder, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
