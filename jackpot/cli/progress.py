"""The progress bar, and what bots print while it is up."""

import os
import select
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.segment import Segment, Segments

_PATIENCE_SECONDS = 0.3  # For the end of a line that a bot has begun.


@contextmanager
def progress_bar(total: int, *, wanted: bool = True) -> Iterator[Callable[[object], None]]:
    """A bar on standard error, if that is a terminal. Gives what to call after each game."""
    if not wanted or not sys.stderr.isatty():
        yield lambda _: None
        return
    with ExitStack() as stack:
        console = Console(file=stack.enter_context(os.fdopen(os.dup(2), "w", encoding="utf-8")))
        progress = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=console,
            transient=True,
            # Rich would read what goes through these as markup.
            redirect_stdout=False,
            redirect_stderr=False,
        )
        task = stack.enter_context(progress).add_task("Playing", total=total)
        if sys.platform != "win32":  # Its pipes cannot be polled.
            stack.enter_context(_errors_above_the_bar(console))
        yield lambda _: progress.advance(task)


@contextmanager
def _errors_above_the_bar(console: Console) -> Iterator[None]:
    """Take over standard error, ours and our children's, since the bar would rub it out."""
    source, sink = os.pipe()
    os.dup2(sink, 2)
    os.close(sink)
    done = Event()
    thread = Thread(target=_copy, args=(source, console, done), daemon=True)
    thread.start()
    try:
        yield
    finally:
        os.dup2(console.file.fileno(), 2)
        done.set()
        thread.join(1)


def _copy(source: int, console: Console, done: Event) -> None:
    """Print whole lines as they come, and an unfinished one after a short wait."""
    held = b""
    while True:
        is_ready = select.select([source], [], [], _PATIENCE_SECONDS)[0]
        data = os.read(source, 1 << 16) if is_ready else b""
        lines, line_end, held = (held + data).rpartition(b"\n") if data else (held, held, b"")
        if line_end:
            text = lines.decode(console.encoding, "backslashreplace")
            console.print(Segments([Segment(f"{text}\n")]), crop=False)
        if not data and done.is_set():
            return
