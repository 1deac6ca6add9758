"""A bot pays for the time that it uses, and for nothing else."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from textwrap import indent

import psutil
import pytest
from support.contests import wait_until

from jackpot.arena.seats.time_bank import ProcessTree, TimeBank
from jackpot.arena.terms import as_limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def spin(seconds):
    return f"end = time.thread_time() + {seconds}\nwhile time.thread_time() < end: pass"


def causes(result):
    return [game.forfeit and game.forfeit.cause for game in result.games]


def test_a_bot_sees_its_bank_drain_and_refill_but_never_overflow(club):
    club.settings |= {"think": 0.1, "bank": 1, "rules": {"players": 4, "max_moves": 12}}
    think = f"if self.wakes == 3 and view.seat == 0:\n{indent(spin(0.35), ' ')}"
    club.add_bot("deep", think, "self.set_bank = lambda seconds: print('bank', seconds)")
    result = club.run()
    first_seat = (club.out / "logs/deep.log").read_text().split("==")[1]
    banks = [float(line[5:]) for line in first_seat.splitlines()[1:]]
    assert banks[:3] == pytest.approx([1, 1, 1], abs=0.001)
    assert (max(banks), banks[-1]) == (1, 1)
    assert 0.6 < banks[3] < 0.85
    times = {row.name: row.think for row in result.standings}
    assert times["deep"] > 0.35 / (5 * len(banks))
    assert times["house"] > 0


@pytest.mark.slow
def test_one_long_thought_is_paid_for_by_the_bank(club):
    club.settings |= {"think": 0.01, "bank": 1}
    club.add_bot("deep", "if self.wakes == 2: time.sleep(0.1)")
    assert causes(club.run()) == [None, None]


@pytest.mark.parametrize(
    "act",
    [
        pytest.param(spin(0.02), marks=pytest.mark.slow),
        "time.sleep(0.1)",
        "subprocess.run([sys.executable, '-c', 'sum(range(10**6))'])",
        "os.kill(os.getpid(), signal.SIGSTOP)",
    ],
    ids=["works", "sleeps", "has a child work", "stops"],
)
def test_a_bot_that_is_slow_on_average_runs_out(club, act):
    club.settings |= {"think": 0.002, "bank": 0.1, "rules": {"players": 4}}
    club.add_bot("slow", act)
    assert causes(club.run()) == ["timeout", "timeout"]


def test_sleep_is_charged_in_full_on_a_machine_with_cores_to_spare(club, monkeypatch):
    """Even by a table that is kept to one core, as each of the command's workers is."""
    monkeypatch.setattr(os, "cpu_count", lambda: 10_000)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0})
    monkeypatch.setattr("jackpot.arena.seats.time_bank.Path", lambda _: club.folder / "loadavg")
    club.write("loadavg", "8.00 8.00 8.00 8/500 1234")
    bank = TimeBank(as_limits(), ProcessTree(None))
    assert bank.sleep_in_spell() == bank.spell
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    assert bank.sleep_in_spell() == bank.spell / 2


@pytest.mark.slow
def test_work_between_wakes_is_charged_too(club):
    club.settings |= {"think": 0.001, "bank": 0.1, "rules": {"players": 4}}
    club.add_bot("sly", start="subprocess.Popen([sys.executable, '-Sc', 'while True: pass'])")
    club.add_bot("steady", "time.sleep(0.0002)", start="time.sleep(1)")
    del club.bots["house"]
    assert {game.forfeit.name for game in club.run().games} == {"sly"}


@pytest.mark.slow
def test_starting_has_its_own_allowance(club):
    club.settings |= {"think": 0.05, "bank": 0.1}
    club.add_bot("loader", start="time.sleep(0.2)")
    assert causes(club.run()) == [None, None]
    club.settings["startup"] = 0.3
    club.add_bot("loader", start="time.sleep(1000)")
    forfeit = club.run().games[0].forfeit
    assert forfeit.message == "did not answer within 0.3 s of starting"
    assert forfeit.line == "loader/bot.py:8: time.sleep(1000)"


@pytest.mark.slow
def test_a_busy_machine_costs_an_honest_bot_nothing(club):
    """Each thought takes many times its bank by the clock, on a core shared with twelve others."""
    core = {min(os.sched_getaffinity(0))}
    club.settings |= {"think": 0.03, "bank": 0.1, "rules": {"players": 4, "max_moves": 6}}
    timed = f"start = time.monotonic()\n{spin(0.02)}\nprint(time.monotonic() - start)"
    club.add_bot("honest", timed, start=f"os.sched_setaffinity(0, {core}); os.nice(5)")
    with ExitStack() as stack:
        for _ in range(12):
            hog = stack.enter_context(subprocess.Popen([sys.executable, "-Sc", "while True: pass"]))
            stack.callback(hog.kill)
            os.sched_setaffinity(hog.pid, core)
        result = club.run()
    assert causes(result) == [None, None]


@pytest.mark.slow
@pytest.mark.parametrize("whom", ["command", "everyone"])
def test_a_stop_and_continue_costs_nobody(club, whom):
    club.settings |= {"games": 6, "think": 0.02, "bank": 0.5}
    club.add_bot("thinker", "time.sleep(0.005)")
    with club.start("--json") as command:
        wait_until(club.saved)
        run = psutil.Process(command.pid)
        for _ in range(2):
            stopped = [run, *(run.children(recursive=True) if whom == "everyone" else [])]
            for number in signal.SIGSTOP, signal.SIGCONT:
                for process in stopped:
                    with suppress(psutil.NoSuchProcess):
                        process.send_signal(number)
                time.sleep(3 if number == signal.SIGSTOP else 0.1)
        report = json.loads(command.communicate()[0])
    assert (report["played"], report["forfeits"]) == (6, [])
