"""A contest's folder. Whenever a run is killed, what it leaves can be resumed.

A game's record is written out of sight, then its line is appended, and only then does the record
move into ``records``. So a game is either there or will be played again, and a record, which holds
its seed, is never published for a game that is still to be played. Nothing is ever deleted from the
list of games but a torn last line.
"""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from jackpot import review
from jackpot.arena.contests import stored
from jackpot.arena.contests.stored import Index, StoredGame, id_of
from jackpot.arena.files import DRAFTS, replace_file
from jackpot.arena.report.results import ContestGame
from jackpot.engine.chance import as_seed
from jackpot.errors import DecodeError, InvalidValue, JackpotError
from jackpot.record import Record

INDEX, GAMES, SEED, LOCK = "contest.json", "games.jsonl", "seed.secret", "contest.lock"
PAGE, RECORDS, REPLAYS, LOGS = "index.html", "records", "replays", "logs"
PENDING = "pending"
CONTENTS = (INDEX, GAMES, SEED, LOCK, PAGE, RECORDS, REPLAYS, LOGS, PENDING)

LARGEST_LOG = 1_000_000
_LARGEST_INDEX = 200_000_000
_LONGEST_LINE = 100_000
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows opens these instead of a file.


class Folder:
    """An open folder, which no other run can open until it is closed."""

    def __init__(self, path: Path) -> None:
        import filelock

        if path.exists() and not path.is_dir():
            raise InvalidValue(f"a contest's results need a folder, but {path} is a file")
        self.path = path.resolve()
        self.page = self.path / PAGE
        self._check_is_ours()
        self.path.mkdir(parents=True, exist_ok=True)
        self._lock = filelock.FileLock(self.path / LOCK, timeout=0)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise JackpotError(f"another run is using {self.path}") from None

    def close(self) -> None:
        self._lock.release()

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
        """Every game, after mending what a crash left half done."""
        games = self._read_lines()
        if games and self._pending(games[-1]).exists():
            self._publish_record(games[-1])
        for draft in *self.path.glob(f"{PENDING}/*"), *self.path.glob(f"{RECORDS}/*/{DRAFTS}"):
            draft.unlink()
        return games

    def _read_lines(self) -> list[StoredGame]:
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
        (self.path / PENDING).mkdir(mode=0o700, exist_ok=True)
        replace_file(self._pending(game), record.encode())
        with (self.path / GAMES).open("ab") as lines:
            lines.write(stored.game_line(game))
            lines.flush()
            os.fsync(lines.fileno())
        self._publish_record(game)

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
        sides = sorted(zip(game.teams, game.versions, strict=True))
        pairing = "-".join([*(_slug(name) for name, _ in sides), id_of([game.terms, sides])[:10]])
        return self.path / RECORDS / pairing / f"{game.number}.jsonl"

    def write_replays(self, games: Iterable[ContestGame], each: int) -> None:
        """Give a page to each pairing's first games, and to as many of its forfeits."""
        forfeits: Counter[Path] = Counter()
        for game in games:
            forfeits[game.record.parent] += game.forfeit is not None
            is_due = game.number < each or (game.forfeit and forfeits[game.record.parent] <= each)
            if is_due and not (page := _replay_of(game.record)).exists():
                with suppress(FileNotFoundError, DecodeError):  # It counts even with no record.
                    text = review.html(Record.loads(game.record.read_bytes()), review.ALL)
                    page.parent.mkdir(parents=True, exist_ok=True)
                    replace_file(page, text.encode())

    def links_of(self, game: ContestGame) -> Iterator[tuple[str, str]]:
        """What the leaderboard calls each of a game's files, and its address from there."""
        for word, file in ("replay", _replay_of(game.record)), ("record", game.record):
            if file.exists():
                yield word, file.relative_to(self.path).as_posix()

    def write_page(self, text: str) -> None:
        replace_file(self.page, text.encode(errors="replace"))

    def _pending(self, game: StoredGame) -> Path:
        return self.path / PENDING / id_of([game.terms, game.versions, game.number, game.attempt])

    def _publish_record(self, game: StoredGame) -> None:
        file = self.record_of(game)
        file.parent.mkdir(parents=True, exist_ok=True)
        _replay_of(file).unlink(missing_ok=True)  # The game may have been played before.
        self._pending(game).replace(file)

    def _check_is_ours(self) -> None:
        taken = [name for name in (PAGE, GAMES) if (self.path / name).exists()]
        if taken and not (self.path / INDEX).exists():
            raise InvalidValue(
                f"{self.path} has a file {taken[0]} but no {INDEX}, so it is not a contest's "
                "folder. Choose another."
            )


def _replay_of(record: Path) -> Path:
    """Where the replay page of a record is, if it has one."""
    return record.parents[2] / REPLAYS / record.parent.name / f"{record.stem}.html"


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall("[a-z0-9]+", plain))[:24] or "entrant"


def _file_name(name: str) -> str:
    """A name that is safe on every system, and is no other entrant's even if case is ignored."""
    is_plain = re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name) and not _DEVICES.fullmatch(name)
    return name if is_plain else f"{_slug(name)}.{id_of(name)[:8]}"
