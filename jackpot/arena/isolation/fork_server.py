"""A process that has imported jackpot and nothing else, and forks a keeper for each Python seat.

It is a fresh interpreter, and all that it is ever sent is descriptors. So no fork of it can find a
seed, a hand, or another bot in its memory. A host has one, which ends with it, or when left idle.
"""

import atexit
import gc
import os
import select
import socket
import subprocess
import threading
from contextlib import suppress
from weakref import WeakSet

from jackpot.arena.isolation import python_seat
from jackpot.arena.isolation.forking import KeepersEnds, KeptProcess
from jackpot.arena.isolation.keeper import Keeper, forget_hosts_signals, linux_prctl
from jackpot.arena.isolation.process import python_command, python_environment

_IDLE_SECONDS = 2.0


class _Server:
    """The host's end."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._seats: WeakSet[KeptProcess] = WeakSet()
        self._in_forked_host: list[object] = []

    def start_seat(self) -> KeptProcess:
        with self._lock:
            self._seats.add(seat := self._start_seat())
            return seat

    def stop(self) -> None:
        with self._lock:
            if not any(seat.is_open for seat in self._seats):
                self._stop()

    def forget(self) -> None:
        """In a fork of the host, which needs a server of its own."""
        if self._running is not None:
            self._running[1].close()
            self._in_forked_host.append(self._running)  # Dropping a live Popen warns.
        self._lock, self._running = threading.Lock(), None

    def _start_seat(self) -> KeptProcess:
        if self._running is not None:
            with suppress(OSError):
                return KeptProcess(self._ask)
            self._running[0].kill()  # It had been idle, or is broken. Its keepers do not need it.
            self._stop()
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                python_command(__name__),
                env=python_environment(),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._running = process, ours
        return KeptProcess(self._ask)

    def _ask(self, ends: KeepersEnds) -> None:
        assert self._running is not None
        socket.send_fds(self._running[1], [b"?"], ends)

    def _stop(self) -> None:
        if self._running is not None:
            (process, requests), self._running = self._running, None
            requests.close()
            process.wait()


def main() -> None:
    """Serve the socket that is standard input."""
    forget_hosts_signals()
    linux_prctl()  # Loaded once, and not in every keeper.
    python_seat.warm_up()
    gc.freeze()  # Or each seat's first collection would copy every page.
    requests, keepers = socket.socket(fileno=os.dup(0)), set[int]()
    while True:
        asked = select.select([requests], [], [], _IDLE_SECONDS)[0]
        busy = bool(keepers)
        keepers = {pid for pid in keepers if not os.waitpid(pid, os.WNOHANG)[0]}
        ends = socket.recv_fds(requests, 1, len(KeepersEnds._fields))[1] if asked else []
        if ends:
            keepers.add(_fork_keeper(requests, KeepersEnds(*ends)))
        elif asked or not busy:
            for pid in keepers:
                os.waitpid(pid, 0)
            os._exit(0)


def _fork_keeper(requests: socket.socket, ends: KeepersEnds) -> int:
    if pid := os.fork():
        for end in ends:
            os.close(end)
        return pid
    try:
        requests.close()
        for end, standard in (ends.wakes, 0), (ends.answers, 1):
            os.dup2(end, standard)
            os.close(end)
        Keeper(ends.control, python_seat.main, echo=False).keep()
    finally:
        os._exit(0)


_server = _Server()
start_seat = _server.start_seat
"""Start a process that waits to be told which Python bot to be."""
stop = _server.stop
"""End the server, unless another thread's game is using it."""

atexit.register(stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_server.forget)
