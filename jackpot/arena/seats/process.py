"""The table's end of a seat's process. Nothing here waits for longer than it is told to."""

import os
import selectors
import socket
import sys
import weakref
from contextlib import suppress
from io import FileIO, RawIOBase

import attrs

from jackpot.arena.entrants import PythonRecipe
from jackpot.arena.seats import launcher
from jackpot.arena.seats.launch import Launch
from jackpot.arena.seats.spawning import spawn
from jackpot.arena.seats.supervisor import HURRY, Ends

OUTPUT_KEPT = 16_000
"""How many bytes are kept from the start of a seat's output, and how many from its end."""

_STACK_DUMP = b"Fatal Python error"
# Unlike the default selector, these hold no descriptor that a fork would share.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


class Output:
    """What a bot printed, without the middle if that is too much."""

    def __init__(self) -> None:
        self._head = self._tail = b""
        self._size = 0

    def add(self, data: bytes) -> None:
        room = OUTPUT_KEPT - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-OUTPUT_KEPT:]
        self._size += len(data)

    def __bytes__(self) -> bytes:
        missing = self._size - len(self._head) - len(self._tail)
        gap = f"\n[{missing:,} bytes left out]\n".encode() if missing else b""
        return self._head + gap + self._tail


class SeatProcess:
    """A running bot.

    :param preload: A recipe for its launcher to load once, for all the seats that ask for it.
    :param echo: Whether what it prints goes on to this process's standard error.
    :raises OSError: If no process could be started, which is no fault of the bot's.
    """

    pid: int | None
    """Its own process, from which any others descend."""
    _wakes: RawIOBase
    _answers: RawIOBase
    _log: RawIOBase
    _control: socket.socket

    def __init__(self, launch: Launch, preload: PythonRecipe | None, *, echo: bool) -> None:
        self.output = Output()
        self.is_preloaded = False
        self.status: int | None = None
        """After `end`: its exit status, or minus a signal. ``None`` if its launcher died."""
        self._echo, self._unsent = echo, b""
        if not _can_fork():
            self._spawn(launch)
        elif not self._fork(preload):
            launcher.release([preload, None])  # It had ended, for want of work.
            if not self._fork(preload):
                raise ChildProcessError("a process for a bot could not be started")
        self._selector = _Selector()
        for end in self._answers, self._log:
            self._selector.register(end, selectors.EVENT_READ)
        _running.add(self)
        if _can_fork():
            self.send(
                bytes(attrs.evolve(launch, environment=None) if self.is_preloaded else launch)
            )

    @property
    def is_sending(self) -> bool:
        """Whether some of what was sent is still waiting for room in the pipe."""
        return bool(self._unsent)

    def send(self, data: bytes) -> None:
        """Write to its input. What does not fit goes during `receive`."""
        was_sending, data = bool(self._unsent), self._unsent + data
        try:
            self._unsent = data[self._wakes.write(data) or 0 :]
        except ConnectionError:  # Reading will show what became of it.
            self._unsent = b""
        if self._unsent and not was_sending:
            self._selector.register(self._wakes, selectors.EVENT_WRITE)
        elif was_sending and not self._unsent:
            self._selector.unregister(self._wakes)

    def receive(self, seconds: float) -> bytes | None:
        """Some of its answers, ``b""`` if there will be no more, or ``None`` if none came."""
        answers = None
        for key, _ in self._selector.select(seconds):
            if key.fileobj is self._answers:
                answers = self._answers.read(1 << 16)
            elif key.fileobj is self._log:
                self._read_log()
            else:
                self.send(b"")
        return answers

    def hang_up(self, *, hurry: bool = False) -> None:
        """End its input, and have it killed a little later. In a hurry, it is stopped at once."""
        with suppress(OSError):
            if hurry:  # Its input stays open, so that it is caught where it is.
                self._echo = False
                self._control.send(HURRY)
            else:
                self._wakes.close()
            self._control.shutdown(socket.SHUT_WR)

    def end(self, *, hurry: bool = False) -> bytes:
        """Hang up, and wait until all its processes have gone. Gives any answers not yet read."""
        if self._answers.closed:
            return b""
        try:
            self.hang_up(hurry=hurry)
            self._selector = _Selector()
            for end in self._control, self._log:
                self._selector.register(end, selectors.EVENT_READ)
            while all(key.fileobj is self._log for key, _ in self._selector.select()):
                self._read_log()
            with suppress(OSError, ValueError):
                self.status = int(self._control.recv(99))
            self._read_log()
            return self._answers.read(1 << 16) or b""
        finally:
            self.let_go()

    def let_go(self) -> None:
        """Close this process's own copies of the descriptors."""
        for end in self._wakes, self._answers, self._log, self._control:
            end.close()

    def _read_log(self) -> None:
        if (data := self._log.read(1 << 20)) == b"":
            with suppress(KeyError):
                self._selector.unregister(self._log)
        elif data:
            self.output.add(data)
            if self._echo:  # A dump of Python's stack is left to the error, which shortens it.
                printed, dump, _ = data.partition(_STACK_DUMP)
                self._echo = not dump
                print(printed.decode(errors="replace"), end="", file=sys.stderr, flush=True)

    def _fork(self, preload: PythonRecipe | None) -> bool:
        self._control, control = socket.socketpair()
        self._control.settimeout(None)
        wakes, self._wakes = _pipe()
        self._answers, answers = _pipe()
        self._log, log = _pipe()
        started = False
        try:
            with wakes, answers, log, control:
                ends = Ends(wakes.fileno(), answers.fileno(), log.fileno(), control.fileno())
                self.is_preloaded = launcher.request_seat(ends, preload)
            with suppress(ConnectionError, ValueError):
                self.pid = int(self._control.recv(99))
                started = True
            for end in self._wakes, self._answers, self._log:
                os.set_blocking(end.fileno(), False)
        finally:
            if not started:
                self.let_go()
        return started

    def _spawn(self, launch: Launch) -> None:
        ours, theirs = zip(*(socket.socketpair() for _ in Ends._fields), strict=True)
        *streams, self._control = ours
        self._wakes, self._answers, self._log = (each.makefile("rwb", 0) for each in streams)
        for each in streams:
            each.setblocking(False)
            each.close()  # It stays open until its file is closed.
        self.pid = spawn(launch, list(theirs))


def _can_fork() -> bool:
    return hasattr(os, "fork")


def _pipe() -> tuple[FileIO, FileIO]:
    read_end, write_end = os.pipe()
    return FileIO(read_end, "r"), FileIO(write_end, "w")


def _let_all_go() -> None:
    """A fork of the table's process must not keep the bots alive after that has gone."""
    for process in _running:
        process.let_go()


_running: weakref.WeakSet[SeatProcess] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_all_go)
