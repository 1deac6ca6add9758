"""The host's end of a bot that has a keeper, on systems that fork."""

import os
import select
import socket
import subprocess
import sys
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from jackpot.arena.isolation import keeper
from jackpot.arena.isolation.process import Ending


class KeepersEnds(NamedTuple):
    """The descriptors that a keeper is given."""

    control: int
    wakes: int
    answers: int


class KeptProcess:
    """A `Process` under a keeper.

    :param start: Starts the keeper, and gives its `subprocess.Popen` if it is our own child.
    :raises OSError: If the keeper did not start, which is no fault of the bot's.
    """

    def __init__(self, start: Callable[[KeepersEnds], subprocess.Popen[bytes] | None]) -> None:
        self.is_sending, self._unsent = False, b""
        self._child: subprocess.Popen[bytes] | None = None
        self._control, control = socket.socketpair()
        self._control.settimeout(None)
        wakes, self._wakes = _pipe()
        self._answers, answers = _pipe()
        _open.add(self)
        try:
            with control, wakes, answers:
                self._child = start(KeepersEnds(control.fileno(), wakes.fileno(), answers.fileno()))
            with self._control.makefile("rb", buffering=0) as lines:
                pid = lines.readline()
            if not pid:
                raise ChildProcessError("a process for a bot could not be started")
        except BaseException:
            self.let_go()
            raise
        self.pid = int(pid) if sys.platform == "linux" else None
        os.set_blocking(self._wakes.fileno(), False)
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(self._answers, select.POLLIN)
        self._writable.register(self._wakes, select.POLLOUT)

    def send(self, data: bytes) -> None:
        try:
            self._unsent = data[self._wakes.write(data) or 0 :]
        except BrokenPipeError:  # Reading will show what became of it.
            self._unsent = b""
        self.is_sending = bool(self._unsent)

    def send_more(self, seconds: float) -> None:
        if self._writable.poll(1000 * seconds):
            self.send(self._unsent)

    def receive(self, seconds: float) -> bytes | None:
        return self._answers.read(1 << 16) if self._readable.poll(1000 * seconds) else None

    def hang_up(self, *, hurry: bool = False) -> None:
        with suppress(OSError):
            if hurry:  # Its input stays open, so that it is caught where it is.
                self._control.send(keeper.HURRY)
            else:
                self._wakes.close()
            self._control.shutdown(socket.SHUT_WR)

    def wait(self) -> Ending:
        report = b""
        try:
            with suppress(OSError):
                while data := self._control.recv(1 << 16):
                    report += data
        finally:
            self.let_go()
        if self._child is not None:
            self._child.wait()
        status, _, output = report.partition(b"\n")
        return Ending(status=int(status) if status else None, output=output)

    @property
    def is_open(self) -> bool:
        return not self._answers.closed

    def let_go(self) -> None:
        """Close this process's own copies of the descriptors."""
        for end in self._control, self._wakes, self._answers:
            end.close()


def start_program(command: Sequence[str], folder: Path, *, echo: bool) -> KeptProcess:
    """Run a command under a keeper of its own."""

    def start(ends: KeepersEnds) -> subprocess.Popen[bytes]:
        script = [sys.executable, "-I", "-S", keeper.__file__]
        return subprocess.Popen(
            [*script, str(ends.control), "echo" if echo else "quiet", *command],
            cwd=folder,
            stdin=ends.wakes,
            stdout=ends.answers,
            pass_fds=[ends.control],
            start_new_session=True,  # A signal to the host's whole group must leave it to clear up.
        )

    return KeptProcess(start)


def _pipe() -> tuple[FileIO, FileIO]:
    read_end, write_end = os.pipe()
    return FileIO(read_end, "r"), FileIO(write_end, "w")


def _let_all_go() -> None:
    """A fork of the host must not keep the bots alive after the host has gone."""
    for process in _open:
        process.let_go()


_open: weakref.WeakSet[KeptProcess] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_all_go)
