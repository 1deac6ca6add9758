"""Each seat is alone, knows only its own news, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
from functools import partial
from itertools import pairwise

import psutil
import pytest
from support.contests import Club, is_running, wait_until

import jackpot as jp
from jackpot import bots

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")

# A child in the bot's own group, and a daemon that leaves its session and its parent.
FORKS = """
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(1000)"]
print("pid", os.getpid(), "pid", subprocess.Popen(sleep).pid)
if not os.fork():
    print("pid", subprocess.Popen(sleep, start_new_session=True).pid)
    os._exit(0)
os.wait()
"""


def pids_in(log):
    words = log.read_text().split()
    return [int(pid) for word, pid in pairwise(words) if word == "pid"]


@pytest.fixture(params=["fork", pytest.param("spawn", marks=pytest.mark.slow)])
def either_way(request, monkeypatch):
    if request.param == "spawn":
        monkeypatch.delattr(os, "fork")
        request.getfixturevalue("club").settings["trusted"] = True


@pytest.mark.usefixtures("either_way")
def test_an_isolated_game_is_the_game_that_play_gives(club):
    club.settings["rules"] = {"players": 4, "max_moves": 150}
    club.bots = {"a": "jackpot.bots:Expert", "b": "reader+jackpot.bots:RandomBot"}
    game = club.run().games[0]
    record = jp.Record.loads(game.record.read_bytes())
    seed = int(jp.codec.to_data(record.start)["seed"], 16)
    players = [bots.Expert, bots.Reader, bots.Expert, bots.RandomBot]
    again = jp.play(record.start.rules, players, seed=seed, pace=jp.Pace(idle_pass=10))
    assert record.actions == again.actions
    assert len(record.actions) > 10


def test_nothing_carries_over_between_seats_or_games(club):
    club.add_bot(
        "memo", start="assert not hasattr(jp, 'memo'); jp.memo = print('pid', os.getpid())"
    )
    assert not any(game.forfeit for game in club.run().games)
    assert len(set(pids_in(club.out / "logs/memo.log"))) == 4


def test_no_two_games_share_a_seed_whatever_changes(club):
    file = club.add_bot("a", "1 / 0")
    club.add_bot("b", "1 / 0")
    games = club.run().games
    file.write_text(file.read_text() + "# Mended.\n")
    games += club.run().games
    club.settings["think"] = 0.2
    records = {game.record for game in games + club.run().games}
    assert len({jp.Record.loads(each.read_bytes()).start for each in records}) == len(records) == 16


def test_a_bot_that_ignores_its_generator_still_repeats(club, tmp_path):
    club.add_bot("sloppy", start="import random; print(random.random(), hash('a'))")
    club.run(), club.run(tmp_path / "again")
    first, second = (
        (out / "logs/sloppy.log").read_text() for out in (club.out, tmp_path / "again")
    )
    assert first == second
    assert len(set(first.splitlines()[1::2])) == 4


@linux
def test_no_secret_is_in_a_seats_memory_or_in_what_is_published(club, tmp_path):
    del club.settings["seed"]
    # The seed is new each time, and a game of one letter may end before a seat's third wake.
    club.settings |= {"replays": 1, "rules": {"players": 4, "max_moves": 30}}
    dump = f"""
    if self.wakes == 3 and view.seat == 3:
        with open({str(tmp_path / "memory")!r}, "wb") as out, open("/proc/self/mem") as mem:
            for row in open("/proc/self/maps").readlines():
                if " rw" in row:
                    start, end = (int(each, 16) for each in row.split()[0].split("-"))
                    out.write(os.pread(mem.fileno(), end - start, start))
    """
    club.add_bot("self_reader", dump)
    club.bots["self_reader"] = {"bot": club.bots["self_reader"], "trusted": True}
    club.add_bot("a_rival", start="self.word = 'rivals' + 'word'")
    del club.bots["house"]
    games = club.run().games
    assert [game.forfeit for game in games] == [None, None]
    memory = (tmp_path / "memory").read_bytes()
    assert b"self_reader" in memory
    assert b"a_rival" not in memory

    def spellings(seed):
        digits = b"".join(
            (seed >> shift & 2**30 - 1).to_bytes(4, "little") for shift in (0, 30, 60)
        )
        return digits, seed.to_bytes(16, "little"), b"%x" % seed, b"%d" % seed

    secret = int((club.out / "seed.secret").read_text(), 16)
    starts = (jp.Record.loads(game.record.read_bytes()).start for game in games)
    for seed in secret, *(int(jp.codec.to_data(start)["seed"], 16) for start in starts):
        assert not any(each in memory for each in spellings(seed))
    files = [file for file in club.out.rglob("*") if file.is_file()]
    holders = [f.name for f in files if any(s in f.read_bytes() for s in spellings(secret))]
    assert holders == ["seed.secret"]
    assert (club.out / "seed.secret").stat().st_mode & 0o077 == 0


@linux
@pytest.mark.parametrize("act", ["", "os._exit(1)"])
def test_a_bots_children_end_with_its_game(club, act):
    club.add_bot("parent", act, start=FORKS)
    club.run()
    pids = pids_in(club.out / "logs/parent.log")
    assert len(pids) == 12
    assert not any(map(is_running, pids))


@pytest.mark.slow
def test_the_function_leaves_no_process_and_no_descriptor(tmp_path):
    club = Club(tmp_path)
    club.add_program("program")
    club.run(tmp_path / "first")  # It ends any launcher that other tests have left.
    us = psutil.Process()
    children, descriptors = us.children(), us.num_fds()
    club.run()
    assert (us.children(), us.num_fds()) == (children, descriptors)


@pytest.mark.usefixtures("either_way")
@pytest.mark.slow
def test_a_program_that_hangs_and_ignores_signals_is_ended(club):
    club.settings |= {"think": 0.01, "bank": 0.05, "rules": {"players": 4}}
    stuck = """
    if passes:
        import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)
        print("pid", os.getpid(), file=sys.stderr, flush=True)
        time.sleep(1000)
    """
    club.add_program("stuck", stuck)
    club.bots = {"stuck": club.bots["stuck"], "twin": club.bots["stuck"]}
    assert {game.forfeit.cause for game in club.run().games} == {"timeout"}
    pids = [pid for log in club.out.glob("logs/*") for pid in pids_in(log)]
    assert pids
    wait_until(lambda: not any(map(is_running, pids)))


@linux
@pytest.mark.parametrize(
    ("victim", "jobs"),
    [
        ("command", "1"),
        *(
            pytest.param(victim, "2", marks=pytest.mark.slow)
            for victim in ("command", "group", "worker")
        ),
    ],
)
def test_no_process_outlives_a_kill(club, tmp_path, victim, jobs):
    club.settings |= {"think": 1000, "trusted": True}  # So that they can reach the flag.
    flag = tmp_path / "stuck"
    stuck = f"signal.signal(15, signal.SIG_IGN); open({str(flag)!r}, 'w'); time.sleep(1000)"
    club.add_bot("stuck", stuck, start=FORKS)
    # Either may wake first, and the program must not keep the other from its turn.
    club.add_program("program", f"if passes and os.path.exists({str(flag)!r}): time.sleep(1000)")
    del club.bots["house"]
    with club.start("--jobs", jobs) as command:
        wait_until(flag.exists)
        family = psutil.Process(command.pid).children(recursive=True)
        assert len(family) >= 9
        workers = [each for each in psutil.Process(command.pid).children() if each.children()]
        kill = partial(os.killpg, command.pid) if victim == "group" else command.send_signal
        (workers[0].send_signal if victim == "worker" else kill)(signal.SIGKILL)
        _, errors = command.communicate()
    wait_until(lambda: not any(map(is_running, family)), 30)
    assert club.saved() == 0
    if victim == "worker":
        assert "a worker process died" in errors


FORKING_HOST = """
import os, sys, time
import jackpot as jp
idle = "import os, sys\\nprint(os.getpid(), file=sys.stderr)\\nfor _ in sys.stdin: print('null')"
table = jp.Table(jp.Rules(players=4), bots={0: jp.arena.program([sys.executable, "-uSc", idle])})
if os.fork():
    os._exit(0)
sys.stdin.read()
"""


@linux
@pytest.mark.slow
def test_a_fork_of_a_host_does_not_keep_its_programs_alive():
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", FORKING_HOST], **pipes) as host:
        program = int(host.stderr.readline())
        wait_until(lambda: not is_running(program), 30)
