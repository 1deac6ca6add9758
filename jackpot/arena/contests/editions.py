"""Telling this run's entrants and terms from those of the folder's earlier games."""

from collections.abc import Collection, Mapping

import attrs

from jackpot.arena.contests.entrants import CODE, Entrant
from jackpot.arena.contests.folder import Folder
from jackpot.arena.contests.settings import Terms
from jackpot.arena.contests.sources import Manifest, Sources
from jackpot.arena.contests.stored import Edition, StoredGame, id_of
from jackpot.engine.chance import derive_seed
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules


class Editions:
    """Which version of each entrant, and which terms, this run plays with.

    The folder keeps every version, so that putting old files back brings their games back too.
    """

    def __init__(
        self,
        folder: Folder,
        entrants: Collection[Entrant],
        sources: Mapping[str, Sources],
        terms: Terms,
        seed: int,
    ) -> None:
        self.notes: list[str] = []
        self.changed: set[str] = set()
        """The entrants whose files have changed during this run."""
        self._folder, self._sources = folder, sources
        self._index = index = folder.read_index()
        self._current = {each.name: self._edition_of(each) for each in entrants}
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
        sides = zip(game.teams, game.editions, strict=True)
        return game.terms == self.terms and all(
            name in self._current and self.of(name) == edition for name, edition in sides
        )

    def note_what_is_set_aside(self, games: Collection[StoredGame]) -> None:
        """Say why old games do not count."""
        aside = "kept in the folder, but not counted"
        if others := [game for game in games if game.terms != self.terms]:
            old, new = self._index.terms.get(others[-1].terms, {}), self._index.terms[self.terms]
            keys = sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
            self.notes.append(
                f"The rules or settings have changed ({_some(keys)}). "
                f"Games under the old ones ({len(others):,}) are {aside}."
            )
        editions = {each.id: each for each in self._index.editions}
        played_as: dict[str, list[str]] = {name: [] for name in self._current}
        for game in games:
            for name, edition in zip(game.teams, game.editions, strict=True):
                if game.terms == self.terms and name in played_as and edition != self.of(name):
                    played_as[name].append(edition)
        for name, old_ids in played_as.items():
            if old_ids:
                before, now = editions.get(old_ids[-1]), self._current[name]
                files = self._differences(before.files, now.files) if before else []
                self.notes.append(
                    f"{name} has changed ({_some(files) or 'what it runs'}). "
                    f"Games of its other versions ({len(old_ids):,}) are {aside}."
                )

    def check(self, name: str, manifest: Manifest) -> None:
        """Compare an entrant's files after a game with those that the run began with."""
        before, sources = self._current[name].files, self._sources[name]
        differences = self._differences(before, manifest)
        if not differences or name in self.changed:
            return
        edited = [
            file
            for file in differences
            if CODE.search(file)
            or (file in before and not sources.has_only_grown(file, before[file]))
        ]
        if edited:
            self.changed.add(name)
            self.notes.append(
                f"{name} changed during the run, or differs on a worker ({_some(edited)}), so its "
                "games were stopped. Run again to play them. If the bot writes to such a file "
                "itself, delete the file first."
            )
        else:
            self._index.written.extend(differences)
            self._folder.write_index(self._index)
            self.notes.append(
                f"{name} seems to write {_some(differences)} as it plays, so changes there are "
                "ignored from now on. Check that it keeps nothing between seats or games."
            )

    def _edition_of(self, entrant: Entrant) -> Edition:
        name, definition = entrant.name, entrant.definition
        manifest = self._sources[name].manifest()
        for edition in self._index.editions:
            is_alike = (edition.name, edition.definition) == (name, definition)
            if is_alike and not self._differences(edition.files, manifest):
                return edition
        files = {file: each for file, each in manifest.items() if file not in self._index.written}
        digests = {file: each.sha256 for file, each in files.items()}
        new = Edition(
            id=id_of([name, definition, digests]), name=name, definition=definition, files=files
        )
        self._index.editions.append(new)
        return new

    def _differences(self, old: Manifest, new: Manifest) -> list[str]:
        files = (old.keys() | new.keys()).difference(self._index.written)
        return sorted(file for file in files if old.get(file) != new.get(file))


def _describe(terms: Terms, seed: int) -> dict[str, str]:
    """Defaults are left out, so that a release which adds an option sets no games aside."""
    described = {key: repr(value) for key, value in attrs.asdict(terms.limits).items()}
    for table, options, usual in ("rules", terms.rules, Rules()), ("pace", terms.pace, Pace()):
        for key in attrs.fields_dict(type(options)):
            if getattr(options, key) != getattr(usual, key):
                described[f"{table}.{key}"] = repr(getattr(options, key))
    # The seed cannot be worked out from this.
    return described | {"seed": f"{derive_seed(seed, 'contest check', 0):x}"}


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")
