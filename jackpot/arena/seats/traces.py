"""Where in its author's code a bot went wrong."""

import faulthandler
import importlib
import re
import signal
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path

from jackpot.arena.entrants.objects import PACKAGE, library_folders

_FRAMES = 5


def users_trace(error: BaseException | None) -> str:
    """A short traceback: the author's own frames, or those of the installed bot that raised."""
    if error is None:
        return ""
    lines = _users_lines(traceback.extract_tb(error.__traceback__))
    return "".join(lines + traceback.format_exception_only(error)).rstrip()


def write_stack_when_killed() -> None:
    """Have a fatal signal, or a request to stop, print Python's stack. It works even in C code."""
    if sys.version_info >= (3, 14):
        faulthandler.enable(2, c_stack=False)  # C's would bury the bot's line.
    else:
        faulthandler.enable(2)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, 2, chain=True)


def users_stack(output: str) -> str:
    """The same frames, out of any stack that `write_stack_when_killed` left in a bot's output."""
    dump = "".join(output.split("Current thread 0x")[1:][-1:]).partition("\n\n")[0]
    frames = [
        traceback.FrameSummary(_unescaped(file), int(line), _unescaped(function))
        for file, line, function in re.findall(r'File "(.*)", line (\d+) in (.*)', dump)
    ]
    return "".join(_users_lines(reversed(frames))).rstrip()


def _unescaped(text: str) -> str:
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U00[01][0-9a-f]{5})"
    return re.sub(escape, lambda found: chr(int(found[1][1:], 16)), text)


def _users_lines(stack: Iterable[traceback.FrameSummary]) -> list[str]:
    frames = [
        frame
        for frame in stack
        if not frame.filename.startswith("<frozen ")
        and (frame.filename, frame.name) != ("<string>", "<module>")
        and (not _inside(frame, PACKAGE) or _inside(frame, PACKAGE / "bots"))
    ]
    own = [frame for frame in frames if not _inside(frame, *library_folders())]
    frames = own or [frame for frame in frames if not _inside(frame, Path(importlib.__path__[0]))]
    return traceback.format_list(frames[-_FRAMES:])


def _inside(frame: traceback.FrameSummary, *folders: Path) -> bool:
    return any(Path(frame.filename).is_relative_to(folder) for folder in folders)
