"""What runs inside a `Pool`'s processes. Each of them imports this, so it stays light.

A worker that has died or hung cannot be asked anything. So it keeps two files in the pool's folder:
one says which game it is in, and `faulthandler` writes its stack to the other as it ends.
"""

import faulthandler
import json
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NamedTuple, TypeVar

from jackpot.arena.matchup import Matchup, name_of, on_game_start
from jackpot.arena.traces import write_stack_on_crash, write_stack_on_stop

T = TypeVar("T")

GRACE_SECONDS = 0.5
"""How long a task may go on once the pool has been closed."""

_in_task = threading.Event()
_log: "_GameLog"


class Playing(NamedTuple):
    """The game that a worker is in."""

    a: str
    b: str
    number: int
    seed: int
    since: float
    """When the game began, by `time.time`."""


class _GameLog:
    """A file whose first line is the game in play, or else whether a task is running."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("wb", buffering=0)
        self.write(False)

    def write(self, playing: Playing | bool) -> None:
        self._file.seek(0)
        self._file.write(f"{json.dumps(playing)}\n".encode())

    def begin(self, matchup: Matchup, number: int) -> None:
        a, b, seed = name_of(matchup.a), name_of(matchup.b), matchup.seed_of(number)
        self.write(Playing(a=a, b=b, number=number, seed=seed, since=time.time()))


def start(folder: Path, lifeline: "Connection", output: "Connection | None") -> None:
    """Set up a new worker.

    :param lifeline: Ends when the pool is closed, or when its process is killed.
    :param output: Takes all that bots print. Without one, it goes to standard error.
    """
    global _log
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to report.
    # By descriptor, since a C library or a child process knows nothing of sys.stdout.
    if output is not None:
        os.dup2(output.fileno(), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    stack = os.open(folder / f"{os.getpid()}.stack", os.O_WRONLY | os.O_CREAT)
    write_stack_on_crash(stack)
    write_stack_on_stop(stack)
    _die_with_parent()
    _log = _GameLog(folder / f"{os.getpid()}.game")
    on_game_start.set(_log.begin)
    threading.Thread(target=_exit_when_cut, args=(lifeline, stack), daemon=True).start()


def run_task(task: Callable[[], T]) -> T:
    """Do one of the pool's tasks."""
    _log.write(True)
    _in_task.set()
    try:
        return task()
    finally:
        _in_task.clear()
        _log.write(False)


def game_of(pid: int | None, folder: Path) -> Playing | None:
    """The game that a worker is in, or was in when it ended."""
    noted = _noted(pid, folder)
    return Playing(*noted) if isinstance(noted, list) else None


def is_busy(pid: int | None, folder: Path) -> bool:
    """Whether a worker is inside a task, and so not in the middle of sending a result."""
    return bool(_noted(pid, folder))


def _noted(pid: int | None, folder: Path) -> object:
    try:
        return json.loads((folder / f"{pid}.game").read_bytes().partition(b"\n")[0])
    except (FileNotFoundError, ValueError):  # It has not started, or is writing just now.
        return False


def stack_of(pid: int | None, folder: Path) -> str:
    """What `faulthandler` wrote of the thread that ran a worker's tasks."""
    path = folder / f"{pid}.stack"
    threads = path.read_text("ascii", "replace").split("\n\n") if path.exists() else []
    ours = (each for each in threads if f" in {run_task.__name__}\n" in each)
    stack = next(ours, "".join(threads[-1:]))  # A very deep stack is cut short before our frame.
    return stack.partition(f" in {run_task.__name__}\n")[0]


def _die_with_parent() -> None:
    """Ask Linux for a fatal signal when the command is killed. No stuck bot can delay it."""
    if sys.platform == "linux":
        import fcntl

        parent = multiprocessing.parent_process()
        assert parent is not None
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)


def _exit_when_cut(lifeline: "Connection", stack: int) -> None:
    """End this worker once the command has finished with it, or has been killed."""
    wait([lifeline])
    time.sleep(GRACE_SECONDS)
    parent = multiprocessing.parent_process()
    assert parent is not None
    # Only inside a task: half a result in the pipe would leave the pool waiting for ever.
    while parent.is_alive() and not _in_task.wait(0.1):
        pass
    faulthandler.dump_traceback(stack)
    os._exit(1)
