"""Where in its author's code a bot went wrong."""

import faulthandler
import importlib
import re
import signal
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_FRAMES = 5


def users_trace(error: BaseException | None) -> str:
    """A short traceback: the author's own frames, or those of the installed bot that raised."""
    if error is None:
        return ""
    lines = _users_lines(traceback.extract_tb(error.__traceback__))
    return "".join(lines + traceback.format_exception_only(error)).rstrip()


def write_stack_on_crash(descriptor: int) -> None:
    """Have a fatal signal write Python's stack. C's would follow it, and bury the bot's line."""
    if sys.version_info >= (3, 14):
        faulthandler.enable(descriptor, c_stack=False)
    else:
        faulthandler.enable(descriptor)


def write_stack_on_stop(descriptor: int) -> None:
    """Have a stuck bot say where it is as it is stopped. This works even in C code."""
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, descriptor, chain=True)


def users_stack(dump: str) -> str:
    """The same frames, out of what `faulthandler` wrote of one thread."""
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
        and (not _inside(frame, _PACKAGE) or _inside(frame, _PACKAGE / "bots"))
    ]
    installed = [_PACKAGE, *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib"))]
    own = [frame for frame in frames if not _inside(frame, *installed)]
    frames = own or [frame for frame in frames if not _inside(frame, Path(importlib.__path__[0]))]
    return traceback.format_list(frames[-_FRAMES:])


def _inside(frame: traceback.FrameSummary, *folders: Path) -> bool:
    return any(Path(frame.filename).is_relative_to(folder) for folder in folders)
