"""Worker processes that stop when told to. They import this, so it stays light."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_GRACE_SECONDS = 0.5
_in_task = threading.Event()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(_run_task, partial(fn, *args, **kwargs))


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """A pool, or none for one job. Leaving it takes under a second, even if a bot has hung."""
    if jobs == 1:
        yield None
        return
    # Spawn on every system: a fork would copy the progress bar's thread, locks and all.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = _Pool(jobs, context, initializer=_start_worker, initargs=(lifeline,))
    try:
        with _ctrl_c_held_back():
            for _ in range(jobs):
                pool.submit(int)  # Each starts a worker.
        yield pool
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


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


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to report.
    sys.stdout = sys.stderr  # What a bot prints is no part of the report.
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _run_task(task: Callable[[], T]) -> T:
    _in_task.set()
    try:
        return task()
    finally:
        _in_task.clear()


def _exit_when_cut(lifeline: Connection) -> None:
    """End this worker once the command has finished with it, or has been killed."""
    wait([lifeline])
    time.sleep(_GRACE_SECONDS)
    parent = multiprocessing.parent_process()
    # Only inside a task: half a result in the pipe would leave the pool waiting for ever.
    while parent is not None and parent.is_alive() and not _in_task.wait(0.1):
        pass
    os._exit(1)
