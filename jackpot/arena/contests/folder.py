"""A contest's folder. Whenever a run is killed, what it leaves can be resumed.

A game's record is written whole, and then its line is appended, so a game is either there or will
be played again. Nothing is ever deleted from the list of games but a torn last line.
"""

import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from jackpot.arena.contests import stored
from jackpot.arena.contests.stored import Index, StoredGame, id_of
from jackpot.arena.files import replace_file
from jackpot.engine.chance import as_seed
from jackpot.errors import DecodeError, InvalidValue, JackpotError

INDEX, GAMES, SEED, LOCK = "contest.json", "games.jsonl", "seed.secret", "contest.lock"
PAGE, RECORDS, REPLAYS, LOGS = "index.html", "records", "replays", "logs"
CONTENTS = (INDEX, GAMES, SEED, LOCK, PAGE, RECORDS, REPLAYS, LOGS)

LARGEST_LOG = 1_000_000
_LARGEST_INDEX = 200_000_000
_LONGEST_LINE = 100_000
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows opens these instead of a file.


class Folder:
    """An open folder, which no other run can open until it is closed."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise InvalidValue(f"a contest's results need a folder, but {path} is a file")
        self.path = path.resolve()
        self._refuse_strangers()
        self.path.mkdir(parents=True, exist_ok=True)
        self._unlock = _lock(self.path / LOCK)

    def close(self) -> None:
        self._unlock()

    def secret_seed(self) -> int:
        """The folder's own seed, which is drawn the first time."""
        file = self.path / SEED
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            replace_file(file, f"{as_seed(None):032x}\n".encode())
        with file.open(encoding="utf-8-sig", errors="replace") as opened:
            text = opened.read(1000).strip()
        if not re.fullmatch("[0-9a-fA-F]{32}", text):
            raise DecodeError(f"{file}: expected 32 hexadecimal digits. Restore it from a copy.")
        return int(text, 16)

    def read_index(self) -> Index:
        file = self.path / INDEX
        if not file.exists():
            return Index()
        try:
            with file.open("rb") as opened:
                size = min(file.stat().st_size, _LARGEST_INDEX)
                return stored.read_index(opened.read(size + 1), _LARGEST_INDEX)
        except DecodeError as error:
            raise DecodeError(f"{file}: {error}") from None

    def write_index(self, index: Index) -> None:
        replace_file(self.path / INDEX, stored.index_bytes(index))

    def read_games(self) -> list[StoredGame]:
        """Every game, after mending a last line that a crash cut short."""
        games, file = [], self.path / GAMES
        with file.open("a+b") as lines:
            lines.seek(0)
            line = b"\n"
            for number, line in enumerate(iter(lambda: lines.readline(_LONGEST_LINE + 1), b""), 1):
                try:
                    games += [stored.read_game(line, _LONGEST_LINE)] if line.strip() else []
                except DecodeError as error:
                    if line.endswith(b"\n") or len(line) > _LONGEST_LINE or b"}\r" in line:
                        problem = str(error).removeprefix("line 1, ").removeprefix("line 1: ")
                        advice = "Mend that line, or delete it to play its game again."
                        raise DecodeError(f"{file}, line {number}: {problem}. {advice}") from None
                    lines.truncate(lines.tell() - len(line))
                    return games
            if not line.endswith(b"\n"):
                lines.write(b"\n")
        return games

    def add_game(self, game: StoredGame, record: str) -> None:
        file = self.record_of(game)
        file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(file, record.encode())
        with (self.path / GAMES).open("ab") as lines:
            lines.write(stored.game_line(game))
            lines.flush()
            os.fsync(lines.fileno())

    def add_to_log(self, name: str, text: bytes) -> None:
        """Append to an entrant's log. One that is full loses its older half."""
        file = self.path / LOGS / f"{_file_name(name)}.log"
        file.parent.mkdir(exist_ok=True)
        if file.exists() and file.stat().st_size + len(text) > LARGEST_LOG:
            kept = (file.read_bytes() + text)[-LARGEST_LOG // 2 :]
            replace_file(file, b"[Older output is left out.]\n" + kept)
        else:
            with file.open("ab") as log:
                log.write(text)

    def record_of(self, game: StoredGame) -> Path:
        sides = sorted(zip(game.teams, game.editions, strict=True))
        pairing = "-".join([*(_slug(name) for name, _ in sides), id_of([game.terms, sides])[:10]])
        return self.path / RECORDS / pairing / f"{game.number}.jsonl"

    def _refuse_strangers(self) -> None:
        taken = [name for name in (PAGE, GAMES) if (self.path / name).exists()]
        if taken and not (self.path / INDEX).exists():
            raise InvalidValue(
                f"{self.path} has a file {taken[0]} but no {INDEX}, so it is not a contest's "
                "folder. Choose another."
            )


def replay_of(record: Path) -> Path:
    """Where the replay page of a record is, if it has one."""
    return record.parents[2] / REPLAYS / record.parent.name / f"{record.stem}.html"


def _lock(file: Path) -> Callable[[], None]:
    """SQLite's lock works on every system, and goes with its process however that ends."""
    import sqlite3  # Some builds of Python lack it, and a match must not need it.

    try:
        lock = sqlite3.connect(file, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise JackpotError(f"cannot write {file}: {error}") from None
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise JackpotError(f"another run is using {file.parent}") from None
        raise JackpotError(f"cannot lock {file}: {error}") from None
    return lock.close


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall("[a-z0-9]+", plain))[:24] or "entrant"


def _file_name(name: str) -> str:
    """A name that is safe on every system, and is no other entrant's even if case is ignored."""
    is_plain = re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name) and not _DEVICES.fullmatch(name)
    return name if is_plain else f"{_slug(name)}.{id_of(name)[:8]}"
