"""A script that runs a command, hands its own input on to it, and ends it when that input ends.

The host's death ends the input too, so the command cannot outlive the host, even if it never reads.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue
from shutil import which
from threading import Event, Thread

_GRACE = 0.5


def _relay(program: str, *arguments: str) -> None:
    bot = subprocess.Popen(
        [which(program) or program, *arguments], stdin=subprocess.PIPE, start_new_session=True
    )
    wakes: SimpleQueue[bytes] = SimpleQueue()
    over = Event()

    def listen() -> None:
        while data := os.read(0, 1 << 16):
            wakes.put(data)
        wakes.put(b"")
        over.set()

    def pass_on() -> None:
        assert bot.stdin is not None
        with suppress(OSError), bot.stdin:
            while data := wakes.get():
                bot.stdin.write(data)
                bot.stdin.flush()

    def watch() -> None:
        bot.wait()
        over.set()

    for work in listen, pass_on, watch:
        Thread(target=work, daemon=True).start()
    over.wait()
    with suppress(subprocess.TimeoutExpired):
        bot.wait(_GRACE)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(bot.pid, signal.SIGKILL)
    elif bot.returncode is None:
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(bot.pid)], capture_output=True)
    os._exit(min(bot.wait(), 255))


if __name__ == "__main__":
    _relay(*sys.argv[1:])
