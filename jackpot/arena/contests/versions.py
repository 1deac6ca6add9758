"""Telling this run's entrants and terms from those of the folder's earlier games."""

from collections.abc import Collection, Mapping

import attrs

from jackpot.arena.contests.entries import Entry
from jackpot.arena.contests.folder import Folder
from jackpot.arena.contests.stored import EntrantVersion, StoredGame, id_of
from jackpot.arena.entrants.sources import Manifest, Sources, contents_of
from jackpot.arena.terms import MEMORY, Terms, option_names
from jackpot.engine.chance import derive_seed
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules

_ASIDE = "kept in the folder, but not counted"


class Versions:
    """Which version of each entrant, and which terms, this run plays with.

    The folder keeps every version, so that putting old files back brings their games back too.
    """

    def __init__(self, folder: Folder, entries: Collection[Entry], terms: Terms, seed: int) -> None:
        self.notes: list[str] = []
        self._index = index = folder.read_index()
        self._current = {each.name: self._version_of(each) for each in entries}
        described = _describe(terms, seed)
        self.terms = id_of(described)
        index.terms.pop(self.terms, None)
        index.terms[self.terms] = described
        folder.write_index(index)

    def of(self, name: str) -> str:
        """The id of an entrant's current version."""
        return self._current[name].id

    def counts(self, game: StoredGame) -> bool:
        """Whether a game was played by these very entrants, under these terms."""
        sides = zip(game.teams, game.versions, strict=True)
        return game.terms == self.terms and all(
            name in self._current and self.of(name) == version for name, version in sides
        )

    def changes(self, name: str, manifest: Manifest) -> str:
        """The files that differ from those that an entrant began the run with."""
        return _some(_differences(self._current[name].files, manifest))

    def note_what_is_set_aside(self, games: Collection[StoredGame]) -> None:
        """Say why old games do not count."""
        if others := [game for game in games if game.terms != self.terms]:
            old, new = self._index.terms.get(others[-1].terms, {}), self._index.terms[self.terms]
            self.notes.append(
                f"The rules or settings have changed ({_some(_differences(old, new))}). "
                f"Games under the old ones ({len(others):,}) are {_ASIDE}."
            )
        files = {each.id: each.files for each in self._index.entrants}
        played_as: dict[str, list[str]] = {name: [] for name in self._current}
        for game in games:
            for name, version in zip(game.teams, game.versions, strict=True):
                if game.terms == self.terms and name in played_as and version != self.of(name):
                    played_as[name].append(version)
        for name, old_ids in played_as.items():
            if old_ids:
                changes = self.changes(name, files.get(old_ids[-1], {})) or "what it runs"
                self.notes.append(
                    f"{name} has changed ({changes}). "
                    f"Games of its other versions ({len(old_ids):,}) are {_ASIDE}."
                )

    def _version_of(self, entry: Entry) -> EntrantVersion:
        name, definition, manifest = entry.name, entry.definition, entry.sources.manifest()
        known = self._index.entrants
        alike = [each for each in known if (each.name, each.definition) == (name, definition)]
        for version in alike:
            if version.is_exact and version.files == manifest:
                return version
        digests = {file: each.sha256 for file, each in manifest.items()}
        identity = id_of({"name": name, "definition": definition, "files": digests})
        if (older := _from_format_1(alike, manifest, entry.sources)) is not None:
            known.remove(older)
            identity = older.id
            if unchecked := _some(sorted(manifest.keys() - older.files.keys())):
                self.notes.append(
                    f"{name}'s games count, but the release that played them did not watch "
                    f"{unchecked}. Changes there are noticed from now on."
                )
        known.append(
            EntrantVersion(
                id=identity, name=name, definition=definition, files=manifest, is_exact=True
            )
        )
        return known[-1]


def _from_format_1(
    alike: list[EntrantVersion], manifest: Manifest, sources: Sources
) -> EntrantVersion | None:
    """A version whose files were picked by format 1's rule, if none of those has changed."""
    ever_listed = {file for version in alike for file in version.files}
    for version in reversed(alike):
        has_gained = not ever_listed.isdisjoint(manifest.keys() - version.files.keys())
        now = (manifest.get(file) or contents_of(sources.base / file) for file in version.files)
        if not version.is_exact and not has_gained and [*now] == [*version.files.values()]:
            return version
    return None


def _describe(terms: Terms, seed: int) -> dict[str, str]:
    """Defaults are left out, so that a release which adds an option sets no games aside."""
    assert terms.limits is not None
    limits = attrs.asdict(terms.limits).items()
    described = {key: repr(value) for key, value in limits if (key, value) != ("memory", MEMORY)}
    for table, options, usual in ("rules", terms.rules, Rules()), ("pace", terms.pace, Pace()):
        for key in option_names(type(options)):
            if getattr(options, key) != getattr(usual, key):
                described[f"{table}.{key}"] = repr(getattr(options, key))
    # The seed cannot be worked out from this.
    return described | {"seed": f"{derive_seed(seed, 'contest check', 0):x}"}


def _differences(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")
