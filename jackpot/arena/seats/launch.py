"""How a new process becomes a bot."""

import os
import pickle
import signal
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

import attrs

from jackpot.arena.seats import python_seat
from jackpot.arena.seats.confinement import SET_SUBREAPER, Confinement, c_library, limit_memory

COULD_NOT_RUN = 127
"""The exit status of a bot that never started, as a shell gives it."""

_SET_PARENT_DEATH_SIGNAL = 1
_SIZE_BYTES = 4


@attrs.frozen(kw_only=True)
class Launch:
    """What a seat's process is to be. It is the first thing on that process's input."""

    command: tuple[str, ...] | None
    """``None`` for a Python bot, which then reads its recipe."""
    folder: Path
    environment: Mapping[str, str] | None
    """``None`` keeps its launcher's."""
    memory: int | None = None
    confinement: Confinement | None = None

    def __bytes__(self) -> bytes:
        data = pickle.dumps(self)
        return len(data).to_bytes(_SIZE_BYTES) + data


def adopt_orphans() -> None:
    """On Linux, become the parent of any descendant whose own parent ends, even a daemon."""
    if sys.platform == "linux":
        c_library().prctl(SET_SUBREAPER, 1, 0, 0, 0)


def die_with_parent(wanted: bool) -> None:
    """On Linux, be killed when the thread that started this process ends, or no longer."""
    if sys.platform == "linux":
        c_library().prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL * wanted, 0, 0, 0)


def become_bot() -> NoReturn:
    """In a new fork with its standard streams in place, do what its `Launch` says."""
    status = COULD_NOT_RUN
    try:
        os.setpgid(0, 0)
        adopt_orphans()  # So all that it starts stays below it, and is charged to it.
        die_with_parent(True)
        launch: Launch = pickle.loads(_read(int.from_bytes(_read(_SIZE_BYTES))))
        os.chdir(launch.folder)
        if launch.environment is not None:
            os.environ.clear()
            os.environ.update(launch.environment)
        if launch.memory is not None:
            limit_memory(launch.memory)
        if launch.confinement is not None:
            launch.confinement.enter()
        if launch.command is not None:
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it.
            os.execvp(launch.command[0], launch.command)
        status = 0
        python_seat.main()
    except Exception as error:
        os.write(2, f"{error}\n".encode(errors="replace"))
    finally:
        os._exit(status)


def _read(size: int) -> bytes:
    """So much input and no more, since the rest is the bot's."""
    data = b""
    while len(data) < size and (more := os.read(0, size - len(data))):
        data += more
    return data
