"""The progress bar, and what bots print while it is up."""

import multiprocessing
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from threading import Thread

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.segment import Segment, Segments

_PATIENCE_SECONDS = 0.3  # For the end of a line that a bot has begun.


def progress_bar() -> Progress:
    """A bar on standard error, if that is a terminal."""
    console = Console(stderr=True)
    console.quiet = not console.is_terminal  # Rich 13 ends even a disabled bar with a blank line.
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        # Rich would read what goes through these as markup.
        redirect_stdout=False,
        redirect_stderr=False,
    )


@contextmanager
def above_the_bar(progress: Progress) -> Iterator["Connection | None"]:
    """A pipe for what bots print, since the bar would rub it out. With no bar, there is none."""
    if progress.disable or sys.platform == "win32":  # Its pipes cannot stand in for a file.
        yield None
        return
    source, sink = multiprocessing.Pipe(duplex=False)
    thread = Thread(target=_copy, args=(source, progress.console), daemon=True)
    thread.start()
    try:
        yield sink
    finally:
        sink.close()
        thread.join(1)  # A process that a bot started may hold the pipe open.


def _copy(source: "Connection", console: Console) -> None:
    """Print whole lines as they come, and an unfinished one after a short wait."""
    held, since, ended = b"", 0.0, False
    while not ended:
        if not held:
            source.poll(None)
            since = time.monotonic()
        if source.poll(_PATIENCE_SECONDS):
            data = os.read(source.fileno(), 1 << 16)
            held, ended = held + data, not data
        lines, line_end, held = held.rpartition(b"\n")
        if line_end:
            since = time.monotonic()
            _print(lines, console)
        if held and (ended or time.monotonic() - since >= _PATIENCE_SECONDS):
            _print(held, console)
            held = b""
    source.close()


def _print(lines: bytes, console: Console) -> None:
    text = lines.decode(console.encoding, "backslashreplace")
    console.print(Segments([Segment(f"{text}\n")]), crop=False)
