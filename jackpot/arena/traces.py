"""Where in its author's code a bot went wrong."""

import importlib
import sysconfig
import traceback
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_FRAMES = 5


def users_trace(error: BaseException | None) -> str:
    """A short traceback: the author's own frames, or those of the installed bot that raised."""
    if error is None:
        return ""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<frozen ")
        and (not _inside(frame, _PACKAGE) or _inside(frame, _PACKAGE / "bots"))
    ]
    installed = [_PACKAGE, *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib"))]
    own = [frame for frame in frames if not _inside(frame, *installed)]
    frames = own or [frame for frame in frames if not _inside(frame, Path(importlib.__path__[0]))]
    lines = traceback.format_list(frames[-_FRAMES:]) + traceback.format_exception_only(error)
    return "".join(lines).rstrip()


def _inside(frame: traceback.FrameSummary, *folders: Path) -> bool:
    return any(Path(frame.filename).is_relative_to(folder) for folder in folders)
