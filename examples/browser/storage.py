"""A table on disk: ``table.json`` for its roster, and the library's record for each game.

Records hold the seed and every card, so only the server's user may read any of it.
"""

import json
import os
import tempfile
from dataclasses import asdict
from pathlib import Path

import attrs

import jackpot as jp
from jackpot import codec

from .errors import Refused
from .names import printable_name
from .roster import Options, Person, Roster

VERSION = 2
"""Of ``table.json``. Records carry their own.

Version 1 lacks ``reseated``, and the options ``word`` and ``sign_changes_per_round``.
"""


class Damaged(Exception):
    """A saved file that cannot be read. It is left as it is."""


class Store:
    """One table's folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._roster_path = folder / "table.json"
        self._roster_data: object = None
        self._written: dict[int, int] = {}  # By game: the lines that we know its file to hold.

    def exists(self) -> bool:
        return self._roster_path.exists()

    def load(self) -> tuple[Roster, jp.Record | None]:
        """The roster, and the latest game's record if there has been a game."""
        path = self._roster_path
        try:
            roster = _read_roster(codec.loads(path.read_bytes(), dict))
            self._roster_data = asdict(roster)
            if not roster.games:
                return roster, None
            path = self._record_path(roster.games)
            record = self.record(roster.games)
            if record.start.rules.players != roster.options.players:
                raise ValueError("table.json gives another number of players")
        except (OSError, ValueError, Refused, jp.JackpotError) as error:
            raise Damaged(f"{path}: {error}") from error
        # Version 1 kept the names in the roster alone, as its seats never changed.
        return roster, record if record.tags else attrs.evolve(record, tags=roster.tags)

    def record(self, game: int) -> jp.Record:
        """One game, counted from 1."""
        return jp.Record.loads(self._record_path(game).read_bytes(), drop_torn_line=True)

    def save(self, roster: Roster, record: jp.Record | None) -> None:
        """Write what has changed. The record goes first, since the roster points to it."""
        if record is not None:
            self._save_record(roster.games, record)
        if (data := asdict(roster)) != self._roster_data:
            text = json.dumps({"version": VERSION, **data}, indent=2)
            self._replace(self._roster_path, text + "\n")
            self._roster_data = data

    def _save_record(self, game: int, record: jp.Record) -> None:
        # The first save, and the one after a failure, write the whole file: a kill or a full disk
        # may have left half a line at its end. The others append.
        path, written = self._record_path(game), self._written.pop(game, 0)
        lines = record.lines(since=written)
        if not written:
            self._replace(path, "".join(lines))
        elif lines:
            with path.open("a", encoding="utf-8", newline="") as file:
                file.writelines(lines)
        self._written[game] = written + len(lines)

    def _record_path(self, game: int) -> Path:
        return self._folder / f"game-{game}.jsonl"

    def _replace(self, path: Path, text: str) -> None:
        """Write a file that a kill leaves either as it was or complete."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=self._folder, suffix=".tmp")  # With mode 0o600.
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def _read_roster(data: object) -> Roster:
    match data:
        case {"version": version} if version not in (1, VERSION):
            raise ValueError(f"it has version {version!r}, and this server reads 1 to {VERSION}")
        case {"version": 1, **rest}:
            return _read_roster({**rest, "version": 2, "reseated": False})
        case {
            "version": _,
            "options": options,
            "people": list(entries),
            "games": int(games),
            "reseated": bool(reseated),
        }:
            people = [_read_person(entry) for entry in entries]
            roster = Roster(Options.parse(options), people, games=games, reseated=reseated)
        case _:
            raise ValueError(
                "it must have version, options, people (a list), games (an integer) "
                "and, from version 2, reseated (true or false)"
            )
    if len({person.name.casefold() for person in people}) < len(people):
        raise ValueError("two of its people have the same name")
    if any(sum(p.team is team for p in people) > roster.options.players // 2 for team in jp.Team):
        raise ValueError("a team has more people than seats")
    return roster


def _read_person(entry: object) -> Person:
    match entry:
        case {"name": str(name), "team": str(team), "token_sha256": str(digest)}:
            # Not `clean_name`: a table must still open with a name that was once let in.
            return Person(printable_name(name), jp.Team(team), digest.strip().lower())
    raise ValueError("each of its people must have name, team and token_sha256, as text")
