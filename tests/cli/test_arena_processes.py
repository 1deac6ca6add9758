"""``jackpot arena`` as a real process, with bots that hang, die or write where they should not."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals and a terminal")

MYBOT = """\
import ctypes, os, pathlib, re, time
from jackpot.bots import Collector, RandomBot

def in_some_game(mishap):
    def make(rng):
        if rng.random() < 0.05:
            pathlib.Path("reached").touch()
            mishap()
        return RandomBot(rng)
    return make

sleeping = in_some_game(lambda: time.sleep(60))
stuck_in_c = in_some_game(lambda: re.match("(a+)+b", "a" * 99))

def faulting(rng):
    ctypes.string_at(0)

def exiting(rng):
    os._exit(0)

def noisy(rng):
    ctypes.CDLL(None).puts(b"from C")
    os.system("echo from a child")
    return Collector(rng)

def bracketed(rng):
    print("[debug] loading")
    print("[/model.pt]", end="", flush=True)
    return Collector(rng)
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "mybot.py").write_text(MYBOT)
    (tmp_path / "temp").mkdir()

    def start(line, stderr=subprocess.PIPE):
        return subprocess.Popen(
            [sys.executable, "-m", "jackpot", "arena", "--players", "4", *shlex.split(line)],
            cwd=tmp_path,
            env=os.environ | {"TMPDIR": str(tmp_path / "temp"), "TERM": "xterm", "NO_COLOR": "1"},
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it.
        )

    return start


def wait_for(command, folder, *patterns):
    while command.poll() is None and not all(list(folder.glob(each)) for each in patterns):
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("bot", "jobs", "line"),
    [pytest.param("sleeping", 2, 12, marks=pytest.mark.slow), ("stuck_in_c", 1, 13)],
)
def test_ctrl_c_gives_the_games_so_far_and_where_a_bot_hung(start, tmp_path, bot, jobs, line):
    with start(f"mybot:{bot} collector --jobs {jobs} --json --save-losses lost") as command:
        wait_for(command, tmp_path, "reached", "lost/*.jsonl")
        time.sleep(1.5)  # Only then does a bot count as stuck.
        os.killpg(command.pid, signal.SIGINT)
        out, err = command.communicate(timeout=60)  # The pipes close when every worker has gone.
    data = json.loads(out)
    assert (command.returncode, data["interrupted"]) == (130, True)
    assert data["matches"][0]["games"]
    assert re.match(rf"Interrupted in game \d+ of .*mybot:{bot}.* had not answered", err)
    assert f'mybot.py", line {line}' in err
    assert not list((tmp_path / "temp").iterdir())


@pytest.mark.slow
def test_no_worker_outlives_a_killed_command(start, tmp_path):
    with start("mybot:stuck_in_c collector") as command:
        wait_for(command, tmp_path, "reached")
        command.kill()
        assert command.communicate(timeout=30)[0] == ""


@pytest.mark.slow
def test_a_segmentation_fault_gives_the_game_the_line_and_the_finished_pairings(start):
    with start("collector random mybot:faulting --games 2 --json") as command:
        out, err = command.communicate()
    assert (command.returncode, len(json.loads(out)["matches"])) == (1, 1)
    assert "mybot:faulting in seat 1, at 0.0 s, was killed by signal 11" in err
    assert err.count("File ") == 1
    assert "line 16, in faulting\n    ctypes.string_at(0)" in err
    with start(err.partition("again: jackpot arena")[2]) as again:
        out, err = again.communicate()
    assert out.startswith("Game ")
    assert "line 16, in faulting" in err


@pytest.mark.slow
def test_a_bot_that_ends_its_process_is_no_success(start):
    with start("mybot:exiting random") as command:
        _, err = command.communicate()
    assert command.returncode == 1
    assert "Game 0 " in err
    assert "exited with status 0" in err


def test_nothing_that_a_bot_writes_reaches_the_json(start):
    with start("mybot:noisy random --games 2 --json") as command:
        out, err = command.communicate()
    assert json.loads(out)["matches"][0]["wins"] == 2
    assert set(err.splitlines()) == {"from C", "from a child"}


@pytest.mark.slow
def test_in_a_terminal_what_a_bot_prints_stays_as_it_is(start):
    screen, terminal = os.openpty()
    with start("mybot:bracketed random --games 2", stderr=terminal) as command:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal with an error.
            while data := os.read(screen, 4096):
                shown += data
        os.close(screen)
        assert "Won 2" in command.stdout.read()
    assert b"Playing" in shown
    assert shown.count(b"[debug] loading") == shown.count(b"[/model.pt]") == 4
