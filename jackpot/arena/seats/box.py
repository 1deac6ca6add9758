"""A seat's own folder, which holds copies of its entrant's files and is thrown away with its game.

It mirrors the whole path of each file, so the paths between them, ``..`` included, stay right.
"""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from jackpot.arena.entrants.objects import is_installed
from jackpot.arena.entrants.sources import LARGE, Sources


class Box:
    """The folder, with an entrant's files in it."""

    def __init__(self, sources: Sources) -> None:
        self._folder = TemporaryDirectory(prefix="jackpot-", ignore_cleanup_errors=True)
        self.root = Path(self._folder.name).resolve()
        self.home = self.root / "home"
        """Its home folder, and the one for temporary files."""
        self.base = self.place_of(sources.base)
        """The copy of the contest's folder, where the bot runs."""
        self.originals = [file for file in sources.files().values() if not is_installed(file)]
        self.home.mkdir()
        self.base.mkdir(parents=True)
        for file in self.originals:
            with suppress(FileNotFoundError):  # The check after the game will say that it went.
                self._add(file)

    def place_of(self, path: Path) -> Path:
        """Where a path's copy is."""
        return self.root / "files" / path.relative_to(path.anchor)

    def word_for(self, word: str) -> str:
        """A command's word. The whole path of a copied file or folder becomes that of the copy."""
        is_copied = os.path.isabs(word) and any(f.is_relative_to(word) for f in self.originals)
        return str(self.place_of(Path(word))) if is_copied else word

    def import_path(self) -> list[str]:
        """This process's ``sys.path``, with the box in place of all but installed libraries."""
        paths = (Path(entry).absolute() for entry in sys.path)
        return [str(path if is_installed(path) else self.place_of(path)) for path in paths]

    def discard(self) -> None:
        self._folder.cleanup()

    def _add(self, file: Path) -> None:
        copy = self.place_of(file)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if file.stat().st_size > LARGE and sys.platform != "win32":
            copy.symlink_to(file)  # A confined bot may read the original, but not change it.
        else:
            shutil.copy(file, copy)
