"""Which files are an entrant's, and what is in them, so that a change is noticed.

An entrant with a folder of its own inside the contest's has all of that folder. Every entrant also
has the files that its name or command gives, and whatever those import or mention in quotes. So
entrants may share a folder, and a new one there changes nothing for the rest.
"""

import ast
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

import attrs

from jackpot import bots
from jackpot.arena.contests.entrants import CODE, Entrant, Player, syntax_of
from jackpot.arena.loading import NamedBot
from jackpot.errors import InvalidValue

_MOST_FILES = 10_000
_LARGEST_SOURCE = 1_000_000
_NEVER = re.compile(r"\..*|__pycache__|node_modules|venv")
_SCRATCH = re.compile(
    r"(.*/)?((logs?|caches?|tmp)/.*|.*(\.(log(\.\d+)?|cache|pyc|tmp|swp|bak)|~)|nohup\.out|thumbs\.db)",
    re.I | re.S,
)
_QUOTED = re.compile(r"""["'`]([\w.][\w ./-]{0,200})["'`]""")
_LEFT_OFF = ("", ".py", ".js", ".json", ".rb", ".lua")


@attrs.frozen(kw_only=True)
class Contents:
    """What a file held."""

    size: int
    sha256: str


Manifest: TypeAlias = Mapping[str, Contents]
"""An entrant's files, by names that stay the same when the contest's folder is moved."""


@attrs.frozen(kw_only=True)
class Sources:
    """Where to look for one entrant's files."""

    base: Path
    places: tuple[Path, ...]
    """Files and folders, which need not exist."""
    others: frozenset[Path]
    """What lies among those, but is another entrant's or the contest's own."""

    def files(self) -> dict[str, Path]:
        """The files that are there now."""
        found: dict[str, Path] = {}
        for place in self.places:
            root = self.base if place.is_relative_to(self.base) else place.parent
            for file in _walk(place, self.others, set()):
                inside = file.relative_to(place.parent).as_posix().removeprefix(f"{place.name}/")
                if CODE.search(inside) or not _SCRATCH.fullmatch(inside):
                    found[file.relative_to(root).as_posix()] = file
                if len(found) > _MOST_FILES:
                    raise InvalidValue(
                        f"an entrant may have {_MOST_FILES:,} files, and {place} has more. "
                        "Say which are its own, with files = [...]."
                    )
        return dict(sorted(found.items()))

    def manifest(self) -> Manifest:
        """What those files hold now."""
        contents = {name: _contents(file) for name, file in self.files().items()}
        return {name: each for name, each in contents.items() if each is not None}

    def has_only_grown(self, name: str, before: Contents) -> bool:
        """Whether a file still begins with all that it held."""
        try:
            with self.files()[name].open("rb") as file:
                return hashlib.sha256(file.read(before.size)).hexdigest() == before.sha256
        except (KeyError, OSError):
            return False


def find_sources(
    entrants: Sequence[Entrant], base: Path, not_entrants: Iterable[Path]
) -> dict[str, Sources]:
    """Each entrant's sources, by its name."""
    named = {each.name: _named_by(each, base) for each in entrants}
    used = {name: _with_mentions(paths, base) for name, paths in named.items()}
    homes = {
        name: {path.parent for path in paths if base in path.parent.parents and path.is_file()}
        for name, paths in named.items()
    }
    claimed = {*not_entrants}.union(*used.values(), *homes.values())
    sources = {}
    for each in entrants:
        if each.files is None:
            own = used[each.name] | homes[each.name]
            others = (claimed - own).union(not_entrants)
            # What another entrant only mentions is still this one's, if that one lives elsewhere.
            for name, paths in used.items():
                if homes[name].isdisjoint(homes[each.name]):
                    others -= paths - named[name] - homes[name] - {*not_entrants}
        else:
            own, others = {(base / path).resolve() for path in each.files}, set(not_entrants)
        sources[each.name] = Sources(base=base, places=tuple(sorted(own)), others=frozenset(others))
    return sources


def _named_by(entrant: Entrant, base: Path) -> set[Path]:
    paths = {path for player in entrant.side for path in _paths_of(player, base)}
    return {path for path in paths if os.path.exists(path) and not base.is_relative_to(path)}  # noqa: PTH110


def _paths_of(player: Player, base: Path) -> Iterator[Path]:
    if not isinstance(player, NamedBot):
        for word in player.words:
            for part in {word, f"{word}.py", *re.split(r"[\s=:;]", word)}:
                path = Path(os.path.normpath(base / part))
                if _is_inside(path, base) or CODE.search(part):
                    yield path
    elif player.file is not None:
        yield player.file
    elif not player.parts.source:
        yield Path(bots.__file__).parent
    elif (base / (top := player.parts.source.partition(".")[0])).is_dir():
        yield base / top
    elif spec := find_spec(top):
        yield from map(Path, spec.submodule_search_locations or filter(None, [spec.origin]))


def _is_inside(path: Path, base: Path) -> bool:
    return base in path.parents and not any(map(_NEVER.fullmatch, path.relative_to(base).parts))


def _with_mentions(paths: set[Path], base: Path) -> set[Path]:
    """The paths, and all that their code names, whether or not it is there yet."""
    found, unread = set(paths), list(paths)
    homes = {base, *(path.parent for path in paths)}
    while unread:
        file = unread.pop()
        if not CODE.search(file.name) or not os.path.isfile(file):  # noqa: PTH113
            continue
        for mention in _mentions(file):
            for folder in {file.parent, *homes}:
                for ending in _LEFT_OFF:
                    path = Path(os.path.normpath(folder / (mention + ending)))
                    is_near = any(_is_inside(path, home) for home in homes)
                    holds_a_home = any(home.is_relative_to(path) for home in homes)
                    may_be_written = not ending and "." in path.name
                    if path not in found and is_near and not holds_a_home:  # noqa: SIM102
                        if may_be_written or os.path.exists(path):  # noqa: PTH110
                            found.add(path)
                            unread.append(path)
    return found


def _mentions(file: Path) -> set[str]:
    with file.open("rb") as opened:
        source = opened.read(_LARGEST_SOURCE)
    names = set(_QUOTED.findall(source.decode(errors="replace")))
    for node in syntax_of(source) if file.suffix.lower() == ".py" else ():
        if isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module.partition(".")[0])
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names.update(alias.name.partition(".")[0] for alias in node.names)
    return names


def _walk(path: Path, others: frozenset[Path], seen: set[str]) -> Iterator[Path]:
    if path in others:
        return
    if os.path.isfile(path):  # noqa: PTH113
        yield path
    elif os.path.isdir(path) and (real := os.path.realpath(path)) not in seen:  # noqa: PTH112
        seen.add(real)  # Links can go round in a circle.
        for child in sorted(path.glob("*")):
            if not _NEVER.fullmatch(child.name) and not _is_workspace(child):
                yield from _walk(child, others, seen)


def _is_workspace(folder: Path) -> bool:
    """Whether it is a virtual environment, a tool's cache, or some contest's results."""
    marks = "pyvenv.cfg", "CACHEDIR.TAG", "contest.lock"
    return any(os.path.exists(folder / mark) for mark in marks)  # noqa: PTH110


def _contents(file: Path) -> Contents | None:
    try:
        stat = file.stat()
        # A small file is read each time, as an edit may fall within one tick of the file's clock.
        digest = _remembered_digest if stat.st_size > _LARGEST_SOURCE else _digest
        return digest(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    except OSError:
        return None


def _digest(file: Path, *_stamp: int) -> Contents:
    with file.open("rb") as opened:
        sha256 = hashlib.file_digest(opened, "sha256").hexdigest()
        return Contents(size=opened.tell(), sha256=sha256)


_remembered_digest = lru_cache(maxsize=_MOST_FILES)(_digest)
