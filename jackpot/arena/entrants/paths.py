"""What to say of a mistyped path."""

import os
from difflib import get_close_matches
from pathlib import Path

from jackpot.errors import InvalidValue


def no_such_path(path: str, folder: Path, *, called: str = "") -> InvalidValue:
    """The error for a path that is not there, with the nearest one that is."""
    if not set(path).isdisjoint("\\\b\f\n\r\t"):  # Between double quotes, \b is one character.
        hint = " Write paths with /, not \\."
    else:
        found = nearest_path(Path(path), folder)
        hint = f" Did you mean {found.as_posix()}?" if found else ""
    return InvalidValue(f"there is no {called or repr(path)} in {folder}.{hint}")


def nearest_path(path: Path, folder: Path) -> Path | None:
    """The path if it exists in the folder, or else one that does and is spelt much like it."""
    found = Path()
    for part in path.parts:
        if not os.path.exists(folder / found / part):
            names = os.listdir(folder / found) if os.path.isdir(folder / found) else []
            part = next(iter(get_close_matches(part, names, n=1)), part)
        found /= part
    return found if os.path.exists(folder / found) else None
