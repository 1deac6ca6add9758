"""The process that stands over one bot, and ends all that the bot started.

It tells the host its pid, as a line on the control socket. When the bot exits or the host hangs up,
it clears the bot's processes away, and sends a line with the exit status, then the bot's output.

It also runs as a script, so it imports nothing from jackpot, and little else.
"""

import os
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache

OUTPUT_KEPT = 16_000
"""How many bytes are kept from the start of a seat's output, and how many from its end."""
HURRY = b"!"
"""What the host sends to a bot that is stuck, which there is no use in waiting for."""

_GRACE = 0.5  # Seconds from the end of its input to SIGTERM, and from there to SIGKILL.
_TIME_TO_SAY_WHERE = 3.0  # On SIGTERM a stuck bot prints its line, once it gets a core.
_LONGEST_SWEEP = 3.0  # A process of another user cannot be killed.
_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36


@cache
def linux_prctl() -> Callable[..., int] | None:
    """The system call that sets a process's options, on Linux."""
    import ctypes  # Some builds of Python lack it, and a match must not need it.

    return ctypes.CDLL(None).prctl if sys.platform == "linux" else None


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


def all_pids() -> set[int]:
    """Every process on Linux, and none elsewhere."""
    names = os.listdir("/proc") if sys.platform == "linux" else []  # noqa: PTH208
    return {int(name) for name in names if name.isdigit()}


def stat_of(task: int | str) -> list[bytes] | None:
    """The fields of a process or thread that follow its name in /proc, unless it has gone."""
    try:
        with open(f"/proc/{task}/stat", "rb", buffering=0) as file:  # noqa: PTH123
            return file.read().rpartition(b")")[2].split() or None
    except OSError:
        return None


def descendants(known: set[int], candidates: set[int]) -> set[int]:
    """The candidates that descend from any of the known processes."""
    parents = {pid: int(stat[1]) for pid in candidates if (stat := stat_of(pid))}
    family = set(known)
    while more := {pid for pid, parent in parents.items() if parent in family} - family:
        family |= more
    return family - known


class Keeper:
    """Starts a bot in a child process, and watches it.

    :param become_bot: Runs in the child, with its standard streams in place.
    :param echo: Whether the bot's output goes on to this process's standard error too.
    """

    def __init__(self, control: int, become_bot: Callable[[], object], *, echo: bool) -> None:
        self._control, self._echo = control, echo
        self._output = Output()
        self._status: int | None = None
        os.write(control, b"%d\n" % os.getpid())
        if prctl := linux_prctl():  # Orphans then come here, even those that left their session.
            prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._log, log_end = os.pipe()
        self._bot = os.fork()
        if not self._bot:
            os.close(control)
            os.close(self._log)
            _run_bot(become_bot, log_end)
        for descriptor in 0, 1, log_end:  # Only the bot may hold these open.
            os.close(descriptor)
        self._signals, signals_end = os.pipe()
        for descriptor in signals_end, self._log:
            os.set_blocking(descriptor, False)
        signal.set_wakeup_fd(signals_end, warn_on_full_buffer=False)
        for number in signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            signal.signal(number, lambda *_: None)
        self._poll = select.poll()
        for descriptor in control, self._log, self._signals:
            self._poll.register(descriptor, select.POLLIN)

    def keep(self) -> None:
        """Wait for the end, clear up, and report."""
        self._watch(None)
        hurry = False
        with suppress(OSError):
            os.set_blocking(self._control, False)
            hurry = os.read(self._control, 1) == HURRY
        self._poll.unregister(self._control)
        if not hurry:
            self._watch(_GRACE)
        if self._status is None:
            self._signal(signal.SIGTERM)
            self._watch(_TIME_TO_SAY_WHERE if hurry else _GRACE)
        self._sweep()
        self._read_log()
        os.set_blocking(self._control, True)
        with suppress(OSError), os.fdopen(self._control, "wb") as report:
            report.write(b"%d\n%b" % (self._status or 0, bytes(self._output)))

    def _watch(self, seconds: float | None) -> None:
        """Collect output until the bot exits, the time is up, or it is time to stop."""
        start = time.monotonic()
        while self._reap() and self._status is None:
            left = None if seconds is None else start + seconds - time.monotonic()
            if left is not None and left <= 0:
                return
            for descriptor, _ in self._poll.poll(None if left is None else 1000 * left):
                if descriptor == self._log:
                    self._read_log()
                elif descriptor == self._control or {*os.read(descriptor, 999)} - {signal.SIGCHLD}:
                    return

    def _read_log(self) -> None:
        with suppress(OSError, KeyError):
            if data := os.read(self._log, 1 << 20):
                self._output.add(data)
                if self._echo:
                    os.write(2, data)
            else:
                self._poll.unregister(self._log)

    def _reap(self) -> bool:
        """Collect the children that have ended, and say whether any are left."""
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self._bot:
                    self._status = os.waitstatus_to_exitcode(ended[1])
        except ChildProcessError:
            return False
        return True

    def _signal(self, number: int) -> None:
        """Signal each process once: a second SIGTERM kills a bot as it is saying where it is."""
        with suppress(OSError):
            if self._status is None and os.getpgid(self._bot) != self._bot:
                os.kill(self._bot, number)
        with suppress(OSError):
            os.killpg(self._bot, number)

    def _sweep(self) -> None:
        self._signal(signal.SIGKILL)
        start = time.monotonic()
        while self._reap() and time.monotonic() - start < _LONGEST_SWEEP:
            for pid in descendants({os.getpid()}, all_pids()):
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.002)


def _run_bot(become_bot: Callable[[], object], log: int) -> None:
    status = 127
    try:
        os.setpgid(0, 0)
        if prctl := linux_prctl():
            prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
        os.dup2(log, 2)
        os.close(log)
        become_bot()
        status = 0
    except Exception as error:
        os.write(2, f"The bot could not run: {error}\n".encode(errors="replace"))
    finally:
        os._exit(status)


def forget_hosts_signals() -> None:
    """Undo what a worker that ignores Ctrl-C, say, has passed on."""
    for number in signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


def _keep_program(control: str, errors: str, *command: str) -> None:
    def execute() -> None:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it.
        os.execvp(command[0], command)

    forget_hosts_signals()
    Keeper(int(control), execute, echo=errors == "echo").keep()
    os._exit(0)


if __name__ == "__main__":
    _keep_program(*sys.argv[1:])
