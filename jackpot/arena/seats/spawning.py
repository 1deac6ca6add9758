"""A seat's process where there is no fork and pipes cannot be polled, as on Windows.

Threads stand in for the supervisor, and carry bytes between the bot's pipes and the table's
sockets. So a bot that is stuck outlives a table's process that is killed.
"""

import socket
import subprocess
from collections.abc import Callable
from contextlib import suppress
from shutil import which
from threading import Thread
from typing import IO, Any

from jackpot.arena.seats import python_seat
from jackpot.arena.seats.launch import COULD_NOT_RUN, Launch
from jackpot.arena.seats.launcher import python_command
from jackpot.arena.seats.supervisor import GRACE, kill_descendants


def spawn(launch: Launch, ends: list[socket.socket]) -> int | None:
    """Start a bot on the far ends of a seat's sockets. Gives its pid, if it could be started."""
    wakes, answers, log, control = ends
    program, *arguments = launch.command or python_command(python_seat.__name__)
    try:
        bot = subprocess.Popen(
            [which(launch.folder / program) or which(program) or program, *arguments],
            bufsize=0,
            cwd=launch.folder,
            env=launch.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        with wakes, answers, log, control:
            log.sendall(str(error).encode(errors="replace"))
            control.sendall(b"%d\n" % COULD_NOT_RUN)
        return None
    _in_a_thread(_carry_in, wakes, bot.stdin)
    _in_a_thread(_carry_out, bot.stdout, answers)
    _in_a_thread(_supervise, bot, control, _in_a_thread(_carry_out, bot.stderr, log))
    return bot.pid


def _carry_in(source: socket.socket, pipe: IO[bytes]) -> None:
    with suppress(OSError), source, pipe:
        while data := source.recv(1 << 16):
            while data:
                data = data[pipe.write(data) :]


def _carry_out(pipe: IO[bytes], sink: socket.socket) -> None:
    with suppress(OSError), pipe, sink:
        while data := pipe.read(1 << 16):
            sink.sendall(data)


def _supervise(bot: subprocess.Popen[bytes], control: socket.socket, logging: Thread) -> None:
    with suppress(OSError):
        control.recv(1)
    with suppress(subprocess.TimeoutExpired):
        bot.wait(GRACE)
    if bot.returncode is None:
        kill_descendants(bot.pid)
        bot.kill()
    status = bot.wait()
    logging.join(GRACE)
    with suppress(OSError), control:
        control.sendall(b"%d\n" % status)


def _in_a_thread(work: Callable[..., None], *arguments: Any) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
