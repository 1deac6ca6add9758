"""Writing a file whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

DRAFTS = ".jackpot-*.tmp"
"""What a file is called until it is whole. A kill can leave one behind."""


def replace_file(path: Path, data: bytes) -> None:
    """Write a file, so that a full disk or a kill leaves what was there before.

    A link is followed, and a file keeps its permissions. A device or a pipe is just written to.
    """
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    with _draft(target, data, shown_as=path) as draft:
        if target.exists():
            target.open("ab").close()  # A rename would not notice that it is read-only.
        draft.replace(target)


def add_file(wanted: Path, data: bytes) -> Path:
    """Write a file that replaces none. If other data has its name, it gets a number at the end."""
    with _draft(wanted, data, shown_as=wanted) as draft:
        for copy in count(1):
            path = wanted if copy == 1 else wanted.with_stem(f"{wanted.stem}-{copy}")
            if _give_name(draft, path) or (path.is_file() and path.read_bytes() == data):
                break
    return path


@contextmanager
def _draft(target: Path, data: bytes, *, shown_as: Path) -> Iterator[Path]:
    draft = target.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        with draft.open("xb") as file:
            if target.is_file():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    except OSError as error:  # It would name the draft, which means nothing to the user.
        raise OSError(error.errno, error.strerror, str(shown_as)) from error
    finally:
        if draft.exists():
            draft.unlink()


def _give_name(draft: Path, path: Path) -> bool:
    """Make a finished file appear under a name, unless that is taken."""
    try:
        path.hardlink_to(draft)  # Unlike a rename, this fails if another run has just taken it.
    except OSError:
        if os.path.lexists(path):
            return False
        draft.rename(path)  # A disk with no links, such as a memory stick.
    return True
