"""The launcher's work: to fork a process for each seat, and to end all that those start.

For each seat it has a control socket. It writes the bot's pid there, and once the bot's processes
have gone, the exit status. When the table hangs up, the bot has a moment to exit, then gets
SIGTERM, and then SIGKILL.
"""

import os
import select
import signal
import socket
from collections.abc import Collection
from contextlib import suppress
from time import monotonic, sleep
from typing import NamedTuple

import attrs

from jackpot.arena.seats.launch import adopt_orphans, become_bot

HURRY = b"!"
"""What the table sends for a bot that is stuck, which there is no use in waiting for."""
GRACE = 0.5
"""Seconds from the end of a bot's input to SIGTERM, and from there to SIGKILL."""

_IDLE_SECONDS = 10.0
_TIME_TO_SAY_WHERE = 3.0  # On SIGTERM a stuck bot prints its line, once it gets a core.
_LONGEST_SWEEP = 3.0  # A process of another user cannot be killed.


class Ends(NamedTuple):
    """The descriptors of the far side of a seat's connections."""

    wakes: int
    answers: int
    log: int
    control: int


@attrs.define
class _Seat:
    control: int
    signals: list[tuple[float, int]] | None = None
    """Once the table has hung up: when each remaining signal is due."""
    status: int | None = None


class Supervisor:
    """Serves requests for seats until the table's process has gone, or has long wanted none."""

    def __init__(self, requests: socket.socket) -> None:
        self._requests = requests
        self._seats: dict[int, _Seat] = {}
        self._poll = select.poll()
        self._exits, self._exits_end = os.pipe()
        for descriptor in requests.fileno(), self._exits:
            self._poll.register(descriptor, select.POLLIN)
        os.set_blocking(self._exits_end, False)
        signal.set_wakeup_fd(self._exits_end, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        adopt_orphans()

    def serve(self) -> None:
        while self._seats or self._requests.fileno() >= 0:
            ready = {descriptor for descriptor, _ in self._poll.poll(1000 * self._patience())}
            if not ready and not self._seats:
                return
            if self._exits in ready:
                os.read(self._exits, 999)
            for pid, seat in self._seats.items():
                if seat.control in ready:
                    self._hear_hang_up(seat)
                if seat.signals and seat.signals[0][0] <= monotonic() and seat.status is None:
                    _signal(pid, seat.signals.pop(0)[1])
            if self._requests.fileno() in ready:
                self._take_request()
            self._reap()
            self._report()

    def _patience(self) -> float:
        due = (s.signals[0][0] for s in self._seats.values() if s.signals and s.status is None)
        return max(min(due, default=monotonic() + _IDLE_SECONDS) - monotonic(), 0)

    def _take_request(self) -> None:
        descriptors: list[int] = []
        with suppress(ConnectionError):
            descriptors = socket.recv_fds(self._requests, 1, len(Ends._fields))[1]
        if not descriptors:
            self._poll.unregister(self._requests)
            self._requests.close()
            return
        *streams, control = Ends(*descriptors)
        if not (pid := os.fork()):
            self._leave_only(streams, control)
            become_bot()
        for descriptor in streams:  # Only the bot may hold these open.
            os.close(descriptor)
        self._seats[pid] = _Seat(control)
        self._poll.register(control, select.POLLIN)
        _tell(control, pid)

    def _leave_only(self, streams: list[int], control: int) -> None:
        """In a new fork: make these its standard streams, and close all of the supervisor's."""
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        self._requests.close()
        for standard, descriptor in enumerate(streams):
            os.dup2(descriptor, standard)
        controls = [seat.control for seat in self._seats.values()]
        for descriptor in *streams, control, *controls, self._exits, self._exits_end:
            os.close(descriptor)

    def _hear_hang_up(self, seat: _Seat) -> None:
        self._poll.unregister(seat.control)
        term, kill = GRACE, 2 * GRACE
        with suppress(OSError):
            if os.read(seat.control, 1) == HURRY:
                term, kill = 0, _TIME_TO_SAY_WHERE
        seat.signals = [(monotonic() + term, signal.SIGTERM), (monotonic() + kill, signal.SIGKILL)]

    def _reap(self) -> bool:
        """Collect the children that have ended, and say whether any are left."""
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if seat := self._seats.get(ended[0]):
                    seat.status = os.waitstatus_to_exitcode(ended[1])
                    with suppress(OSError):
                        os.killpg(ended[0], signal.SIGKILL)
        except ChildProcessError:
            return False
        return True

    def _report(self) -> None:
        """Kill what the bots that have ended left behind, and give their statuses."""
        running = {pid for pid, seat in self._seats.items() if seat.status is None}
        ended = self._seats.keys() - running
        # A game's seats end together. Once they all have, there is seldom anything to search for.
        if not ended or any(self._seats[pid].signals for pid in running):
            return
        deadline = monotonic() + _LONGEST_SWEEP
        while self._reap() and kill_descendants(os.getpid(), running) and monotonic() < deadline:
            sleep(0.002)
        for seat in map(self._seats.pop, ended):
            if seat.signals is None:
                self._poll.unregister(seat.control)
            _tell(seat.control, seat.status or 0)
            os.close(seat.control)


def kill_descendants(pid: int, spared: Collection[int] = ()) -> bool:
    """Kill a process's children and all below them, and say whether there were any."""
    import psutil

    doomed = []
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children():
            if child.pid not in spared:
                doomed += [child, *child.children(recursive=True)]
    for process in doomed:
        with suppress(psutil.Error):
            process.kill()
    return bool(doomed)


def _signal(pid: int, number: int) -> None:
    """Signal each process once: a second SIGTERM kills a bot as it is saying where it is."""
    with suppress(OSError):
        if os.getpgid(pid) != pid:
            os.kill(pid, number)
    with suppress(OSError):
        os.killpg(pid, number)


def _tell(control: int, number: int) -> None:
    with suppress(OSError):  # The table's process may have been killed.
        os.write(control, b"%d\n" % number)
