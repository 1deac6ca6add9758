"""A process that has imported jackpot, and forks a process for each seat.

It is a fresh interpreter with a clean environment, and all that it is sent for a seat is
descriptors. So no fork of it can find a seed, a hand, a password or another bot in its memory.

A match's bot gets a launcher of its own, which loads it first. Each seat then begins from a copy of
a bot that has never played, and a large library is imported only once.
"""

import atexit
import gc
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress

from jackpot.arena.entrants import PythonRecipe
from jackpot.arena.seats import confinement, python_seat
from jackpot.arena.seats.launch import die_with_parent
from jackpot.arena.seats.supervisor import Ends, Supervisor

_MOST_LAUNCHERS = 16
_NEEDED_TO_START = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_READY = b"+"


class _Launcher:
    """The table's end of one."""

    def __init__(self, recipe: PythonRecipe | None) -> None:
        self.requests, theirs = socket.socketpair()
        self.requests.settimeout(None)
        with theirs:
            self._process = subprocess.Popen(
                python_command(__name__),
                env=bots_environment(clean=recipe is None),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # A signal to the table's whole group must not reach it.
            )
        try:
            self.requests.sendall(pickle.dumps(recipe))
            self.is_ready = self.requests.recv(1) == _READY
        except BaseException:
            self._process.kill()
            self.close()
            raise

    def close(self) -> None:
        """It ends once its seats have."""
        self.requests.close()
        try:
            self._process.wait(0.5)
        except subprocess.TimeoutExpired:  # Another thread's game, or a live table, is using it.
            threading.Thread(target=self._process.wait, daemon=True).start()


_lock = threading.RLock()
_launchers: dict[PythonRecipe | None, _Launcher] = {}
_inherited: list[_Launcher] = []


def request_seat(ends: Ends, recipe: PythonRecipe | None) -> bool:
    """Have a process forked, and say whether it has this recipe loaded."""
    with _lock:
        if recipe not in _launchers:
            release(list(_launchers)[: 1 - _MOST_LAUNCHERS])
            _launchers[recipe] = _Launcher(recipe)
        if recipe is not None and not _launchers[recipe].is_ready:
            return request_seat(ends, None)
        with suppress(OSError):  # The caller will hear no pid, and ask again.
            socket.send_fds(_launchers[recipe].requests, [b"?"], ends)
        return recipe is not None


def release(recipes: Iterable[object] = ()) -> None:
    """End the launchers of these recipes. ``None`` stands for the common one."""
    with _lock:
        for recipe in [each for each in _launchers if each in list(recipes)]:
            _launchers.pop(recipe).close()


def python_command(module: str) -> list[str]:
    """The command that calls a module's ``main`` in a fresh Python, which finds what we find."""
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import main; main()"
    return [sys.executable, "-c", code, *map(os.path.abspath, sys.path)]


def bots_environment(*, clean: bool) -> dict[str, str]:
    """A bot's environment: this process's, or only what it takes to start."""
    kept = {k: v for k, v in os.environ.items() if not clean or k in _NEEDED_TO_START}
    # Idle threads of numerical libraries spin, which would be charged to the bot. And a set of
    # strings must have the same order each time that a game is played.
    return {"OMP_NUM_THREADS": "1", "LANG": "C.UTF-8", **kept, "PYTHONHASHSEED": "0"}


def main() -> None:
    """Serve the socket that is standard input."""
    for number in signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)  # A pool's worker passes on that it ignores Ctrl-C.
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    requests = socket.socket(fileno=os.dup(0))
    with suppress(ConnectionError, EOFError):
        die_with_parent(True)  # A bot may hang as it loads.
        if _prepare(requests):
            die_with_parent(False)  # From now on there are seats to clear away first.
            requests.sendall(_READY)
            Supervisor(requests).serve()
    os._exit(0)


def _prepare(requests: socket.socket) -> bool:
    """Do once what each seat would otherwise do for itself, and say whether forking is safe."""
    import psutil

    with requests.makefile("rb") as file:
        recipe = pickle.load(file)
    if recipe is None:
        confinement.why_impossible()  # This loads all that confining takes.
    elif not python_seat.preload(recipe) or psutil.Process().num_threads() > 1:
        return False  # Each seat will load it, and so have its threads, or say what is wrong.
    python_seat.warm_up()
    gc.freeze()  # Or each seat's first collection would copy every page.
    return True


def _forget() -> None:
    """In a fork of the table's process, which needs launchers of its own."""
    global _lock
    _lock = threading.RLock()
    while _launchers:
        _, launcher = _launchers.popitem()
        launcher.requests.close()
        _inherited.append(launcher)  # Dropping a live Popen warns.


atexit.register(lambda: release(list(_launchers)))
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
