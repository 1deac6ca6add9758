"""Worker processes that stop when told to. They hold the tables, and each bot has its own."""

import _thread
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import ParamSpec, TypeVar

from jackpot.errors import JackpotError
from jackpot.model.values import int_between

P = ParamSpec("P")
T = TypeVar("T")

INTERRUPTED = 130
"""The exit status that a shell reports for Ctrl-C."""

_MOST_JOBS = 61 if sys.platform == "win32" else 256  # Windows has no larger process pools.
_SECONDS_TO_STOP = 5.0

_closed, _in_task = threading.Event(), threading.Event()  # In a worker.


class _Pool(ProcessPoolExecutor):
    """A pool that keeps what its interrupted tasks have to say."""

    def __init__(self, jobs: int, lifeline: "Connection") -> None:
        self.notes: list[str] = []
        # Spawn on every system: a fork would copy the progress bar's thread, locks and all.
        super().__init__(
            jobs, multiprocessing.get_context("spawn"), _start_worker, (lifeline, jobs)
        )

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _ctrl_c_held_back():  # This may start a worker.
            future = super().submit(_run_task, partial(fn, *args, **kwargs))
        future.add_done_callback(self._keep_notes)
        return future

    def _keep_notes(self, future: Future[T]) -> None:
        if not future.cancelled() and isinstance(error := future.exception(), KeyboardInterrupt):
            self.notes += notes_of(error)


def as_jobs(jobs: int | None) -> int:
    """A checked number of processes. With none, it is one for each core that we may use."""
    if jobs is not None:
        return int_between(jobs, "jobs", 1, _MOST_JOBS)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, _MOST_JOBS)


def notes_of(interrupt: BaseException | None) -> list[str]:
    """What was noted on a Ctrl-C, such as where a bot was stuck."""
    if interrupt is None:
        return []
    return [*getattr(interrupt, "__notes__", ()), *notes_of(interrupt.__cause__)]


@contextmanager
def workers(jobs: int) -> Iterator[ProcessPoolExecutor | None]:
    """A pool, or none for one job. Leaving it stops the games that are still in play."""
    if jobs == 1:
        yield None
        return
    lifeline, our_end = multiprocessing.Pipe(duplex=False)
    pool, interrupt = _Pool(jobs, lifeline), None
    try:
        yield pool
    except BrokenExecutor as error:
        raise JackpotError("a worker process died, as when memory runs out") from error
    except KeyboardInterrupt as error:
        interrupt = error
        raise
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()
        if interrupt is not None and pool.notes:
            interrupt.add_note(pool.notes[0])


def _start_worker(lifeline: "Connection", jobs: int) -> None:
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) == jobs:
        # A table and its seats take turns, which is quickest if they share a core and its cache.
        number = int(multiprocessing.current_process().name.rpartition("-")[2])
        os.sched_setaffinity(0, [cores[number % jobs]])
    os.dup2(2, 1)  # What a bot prints is no part of the report.
    signal.signal(signal.SIGINT, _stop_task)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=_stop_when_cut, args=(lifeline,), daemon=True).start()


def _run_task(task: Callable[[], T]) -> T:
    _in_task.set()
    try:
        _stop_task()
        return task()
    finally:
        _in_task.clear()


def _stop_task(*_: object) -> None:
    """Ctrl-C itself is the command's to report, so a task stops only once the pool is closed."""
    if _closed.is_set() and _in_task.is_set():
        _in_task.clear()
        raise KeyboardInterrupt


def _stop_when_cut(lifeline: "Connection") -> None:
    """The lifeline ends when the pool is closed, or when the command is killed."""
    wait([lifeline])
    _closed.set()
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:  # A real signal, which ends a wait too.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join(_SECONDS_TO_STOP)
    os._exit(1)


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
