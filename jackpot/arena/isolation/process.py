"""What the table needs of a bot's process, however it was started."""

import os
import sys
from typing import NamedTuple, Protocol


class Ending(NamedTuple):
    """How a bot's process ended."""

    status: int | None
    """Its exit status, or minus the signal that killed it. ``None`` if its keeper was killed."""
    output: bytes
    """What it printed, cut to size."""


class Process(Protocol):
    """A running bot. Nothing here waits for longer than it is told to, whatever the bot does."""

    pid: int | None
    """The process from which all of the bot's descend, if their time can be measured."""

    is_sending: bool
    """Whether some of what was sent is still waiting for room in the pipe."""

    def send(self, data: bytes) -> None:
        """Write to its input, without waiting."""

    def send_more(self, seconds: float) -> None:
        """Wait for room, and write more of what was sent."""

    def receive(self, seconds: float) -> bytes | None:
        """Some of its answers, ``b""`` if there will be no more, or ``None`` if none came."""

    def hang_up(self, *, hurry: bool = False) -> None:
        """End its input. It is killed a little later, or at once in a hurry."""

    def wait(self) -> Ending:
        """After `hang_up`, wait until all its processes have gone."""


def python_command(module: str) -> list[str]:
    """The command that calls a module's ``main`` in a fresh Python, which finds what we find."""
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import main; main()"
    return [sys.executable, "-c", code, *map(os.path.abspath, sys.path)]


def python_environment() -> dict[str, str]:
    """The environment of a Python bot."""
    # Idle threads of numerical libraries spin, which would be charged to the bot. And a set of
    # strings must have the same order each time that a game is played.
    return {"OMP_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0"}
