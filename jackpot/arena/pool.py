"""Worker processes that stop when told to, and say where a bot was if it hung or killed one.

The arena's command plays in these even with one job, so that no bot can take its report down.
"""

import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, ParamSpec, TypeVar

from jackpot.arena import worker
from jackpot.arena.traces import users_stack

P = ParamSpec("P")
T = TypeVar("T")

_SECONDS_TO_WRITE_STACK = 3.0  # It takes a moment, but on a busy machine that may be long coming.


class Ending(NamedTuple):
    """How a worker ended in the middle of a task."""

    game: worker.Playing | None
    """The game that it was in, if any."""
    trace: str
    """The lines of the bot's code that it was in, if they are known."""
    exit_code: int
    """As `multiprocessing` gives it: negative for a signal."""


class Pool(ProcessPoolExecutor):
    """A process pool. Closing it takes a few seconds at most, even if a bot has hung.

    :param output: A pipe for all that bots print. Without one, it goes to standard error.
    """

    def __init__(self, jobs: int, output: "Connection | None" = None) -> None:
        self.endings: list[Ending] = []
        """After `close`: the workers that died in a task, or would not leave a game."""
        # Spawn on every system: a fork would copy the progress bar's thread, locks and all.
        context = multiprocessing.get_context("spawn")
        self._notes = TemporaryDirectory(prefix="jackpot-", ignore_cleanup_errors=True)
        self._folder = Path(self._notes.name)
        self._lifeline, self._our_end = context.Pipe(duplex=False)
        self._workers: list[BaseProcess] = []
        super().__init__(jobs, context, worker.start, (self._folder, self._lifeline, output))
        self._jobs = jobs

    def start(self) -> None:
        """Start every worker."""
        others = multiprocessing.active_children()
        with _ctrl_c_held_back():
            for _ in range(self._jobs):
                self.submit(int)  # Each starts a worker.
            self._workers = [p for p in multiprocessing.active_children() if p not in others]

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(worker.run_task, partial(fn, *args, **kwargs))

    def close(self) -> None:
        """Cancel all work, end the workers, and fill in `endings`."""
        closed_at = time.time()
        self._our_end.close()
        # A worker ends itself, unless a bot in C code keeps its other threads from running.
        timer = threading.Timer(2 * worker.GRACE_SECONDS, self._end_stuck_workers)
        timer.start()
        self.shutdown(cancel_futures=True)
        timer.cancel()
        for process in self._busy_workers():
            game = worker.game_of(process.pid, self._folder)
            if game is None or game.since < closed_at:
                trace = users_stack(worker.stack_of(process.pid, self._folder))
                self.endings.append(Ending(game=game, trace=trace, exit_code=process.exitcode or 0))
        self._lifeline.close()
        self._notes.cleanup()

    def _busy_workers(self) -> list[BaseProcess]:
        return [each for each in self._workers if worker.is_busy(each.pid, self._folder)]

    def _end_stuck_workers(self) -> None:
        stuck = self._busy_workers()
        for process in stuck:
            process.terminate()
        deadline = time.monotonic() + _SECONDS_TO_WRITE_STACK
        for process in stuck:
            wait([process.sentinel], max(deadline - time.monotonic(), 0))
            process.kill()  # A bot's library may have caught the first signal.


@contextmanager
def workers(jobs: int) -> Iterator[Pool | None]:
    """A started pool, or none for one job, for work that runs no bot in its own process."""
    if jobs == 1:
        yield None
        return
    with closing(Pool(jobs)) as pool:
        pool.start()
        yield pool


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Delay Ctrl-C. Workers inherit that, so it cannot make them print tracebacks as they start."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
