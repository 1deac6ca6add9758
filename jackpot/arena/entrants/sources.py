"""An entrant's files. They are what is hashed, and also all that its seats are given.

Unless the contest lists them, they are the folder that holds the file which its name or command
gives, if that is a subfolder of the contest's with nobody else's file in it. Otherwise they are the
named file alone.
"""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

import attrs

from jackpot.arena.entrants.commands import Command
from jackpot.arena.entrants.named import NamedBot
from jackpot.arena.entrants.objects import PACKAGE
from jackpot.errors import InvalidValue

LARGE = 1_000_000
"""A file of more bytes than this is neither copied for each seat nor hashed after each game."""

_MOST_FILES = 10_000
_LEFT_OUT = ("__pycache__", ".git")  # Tools rewrite these when nothing has changed.


@attrs.frozen(kw_only=True)
class Contents:
    """What a file held."""

    size: int
    sha256: str


Manifest: TypeAlias = Mapping[str, Contents]
"""An entrant's files, by names that stay the same when the contest's folder is moved."""


@attrs.frozen(kw_only=True)
class Sources:
    """Where one entrant's files are."""

    base: Path
    """The contest's folder."""
    places: tuple[Path, ...]
    """Its files and folders."""
    private: frozenset[Path] = frozenset()
    """The contest's file and its results, which are no entrant's, wherever they lie."""
    hidden: frozenset[Path] = frozenset()
    """The folders that a language's runtime must not bring with it, if they lie inside it."""

    def files(self) -> dict[str, Path]:
        """The files that are there now. A link that leads out of its places is none of them."""
        found: dict[str, Path] = {}
        roots = [Path(os.path.realpath(place)) for place in self.places]
        for place in self.places:
            root = self.base if place.is_relative_to(self.base) else place.parent
            for file in self._walk(place, roots, above=()):
                found[file.relative_to(root).as_posix()] = file
                if len(found) > _MOST_FILES:
                    raise InvalidValue(
                        f"an entrant may have {_MOST_FILES:,} files, and {place} has more. "
                        "Say which are its own, with files = [...]."
                    )
        return dict(sorted(found.items()))

    def manifest(self) -> Manifest:
        """What those files hold now."""
        contents = {name: contents_of(file) for name, file in self.files().items()}
        return {name: each for name, each in contents.items() if each is not None}

    def _walk(self, path: Path, roots: list[Path], above: tuple[Path, ...]) -> Iterator[Path]:
        is_plain = above and not path.is_symlink()
        real = above[-1] / path.name if is_plain else Path(os.path.realpath(path))
        if real in self.private or real in above:  # Links can go round in a circle.
            return
        if not is_plain and (not _is_in(real, roots) or _is_in(real, self.private)):
            return
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path):
            for child in path.iterdir():
                if child.name not in _LEFT_OUT:
                    yield from self._walk(child, roots, (*above, real))


def places_of(named: Collection[Path], base: Path, others: Collection[Path]) -> Iterator[Path]:
    """The places of an entrant that lists no files.

    :param named: What its name or command gives.
    :param others: The contest's own paths, and what only other entrants name.
    """
    shared = {folder for other in others for folder in (other, *other.parents)}
    for path in named:
        if path.is_file() and base in path.parent.parents and path.parent not in shared:
            yield path.parent
        elif path not in shared:
            yield path


def paths_named(recipe: NamedBot | Command, base: Path) -> set[Path]:
    """The files and folders that a bot's name, or a command's words, stand for."""
    paths = _in_command(recipe) if isinstance(recipe, Command) else _in_name(recipe)
    plain = {Path(os.path.abspath(path)) for path in paths}
    return {path for path in plain if os.path.exists(path) and not base.is_relative_to(path)}


def _in_name(bot: NamedBot) -> Iterator[Path]:
    parts = bot.parts.source.split(".")
    if bot.is_shipped:
        yield PACKAGE / "bots"
    elif bot.file is not None:
        yield bot.file
    elif (bot.base / parts[0]).is_dir():
        yield from (bot.base.joinpath(*parts), bot.base / f"{Path(*parts)}.py")
    elif spec := find_spec(parts[0]):
        yield from map(Path, spec.submodule_search_locations or filter(None, [spec.origin]))


def _in_command(command: Command) -> Iterator[Path]:
    """Its words, and their parts, as in ``sh -c "node bot.js"`` or ``-v ./bot:/bot``."""
    program, *arguments = command.words
    file = Path(os.path.abspath(command.folder / program))
    is_in_a_venv = os.path.exists(file.parent.parent / "pyvenv.cfg")
    is_near = file.is_relative_to(command.folder) or not os.path.isabs(program)
    if os.path.dirname(program) and is_near and not is_in_a_venv:
        yield file
    for word in arguments:
        for part in {word, f"{word}.py", *re.split(r"[\s=:;]", word)}:
            path = Path(os.path.abspath(command.folder / part))
            is_a_script = part == word and os.path.isfile(path) and path.parent.name != "bin"
            if path.is_relative_to(command.folder) or is_a_script:
                yield path


def _is_in(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def contents_of(file: Path) -> Contents | None:
    """What a file holds, or ``None`` if it cannot be read."""
    try:
        stat = file.stat()
        # A small file is read each time, as an edit may fall within one tick of the file's clock.
        digest = _remembered_digest if stat.st_size > LARGE else _digest
        return digest(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    except OSError:
        return None


def _digest(file: Path, *_stamp: int) -> Contents:
    with file.open("rb") as opened:
        sha256 = hashlib.file_digest(opened, "sha256").hexdigest()
        return Contents(size=opened.tell(), sha256=sha256)


_remembered_digest = lru_cache(maxsize=_MOST_FILES)(_digest)
