"""A bot's process where there is no fork and pipes cannot be polled, as on Windows.

Threads do the waiting, and `relay` stands in for the keeper.
"""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO

from jackpot.arena.isolation import relay
from jackpot.arena.isolation.keeper import Output
from jackpot.arena.isolation.process import Ending

_LAST_WORDS = 1.0  # Seconds to wait for a pipe that some stray process may hold open.


class SpawnedProcess:
    """A `Process` made with `subprocess` alone."""

    pid: int | None = None
    is_sending = False  # The relay takes all that it is sent.

    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        *,
        echo: bool = False,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._child = child = subprocess.Popen(
            [sys.executable, "-I", "-S", relay.__file__, *command],
            bufsize=0,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._echo, self._hung_up = echo, False
        self._output = Output()
        self._wakes: SimpleQueue[bytes] = SimpleQueue()
        self._answers: Queue[bytes] = Queue(maxsize=1)  # So that a flood stays in the pipe.
        self._threads = [
            _thread(self._write, child.stdin),
            _thread(self._read_answers, child.stdout),
            _thread(self._read_output, child.stderr),
        ]

    def send(self, data: bytes) -> None:
        if data:  # To the thread, nothing means the end.
            self._wakes.put(data)

    def send_more(self, seconds: float) -> None:
        """There is never more."""

    def receive(self, seconds: float) -> bytes | None:
        try:
            return self._answers.get(timeout=seconds)
        except Empty:
            return None

    def hang_up(self, *, hurry: bool = False) -> None:
        self._hung_up = True
        self._wakes.put(b"")
        self.receive(0)  # It makes room for an answer that is waiting to be put.

    def wait(self) -> Ending:
        status = self._child.wait()
        for thread in self._threads:
            thread.join(_LAST_WORDS)
        return Ending(status=status, output=bytes(self._output))

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._wakes.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read_answers(self, pipe: IO[bytes]) -> None:
        with pipe:
            while data := pipe.read(1 << 16):
                if not self._hung_up:
                    self._answers.put(data)
        if not self._hung_up:
            self._answers.put(b"")

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while data := pipe.read(1 << 16):
                self._output.add(data)
                if self._echo:
                    sys.stderr.write(data.decode(errors="replace"))


def _thread(work: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> Thread:
    thread = Thread(target=work, args=(pipe,), daemon=True)
    thread.start()
    return thread
