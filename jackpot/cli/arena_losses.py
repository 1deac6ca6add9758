"""Lost games, saved as files."""

import re
from itertools import count
from pathlib import Path

from jackpot.arena import Game
from jackpot.record import Record


def save_loss(folder: Path, a: str, b: str, game: Game, record: Record) -> Path:
    """Write a record. If its name is taken by another game, it gets a number at the end."""
    stem = f"{_short(a)}-vs-{_short(b)}-game-{game.number}-team-{game.team}"
    data = record.dumps().encode()
    for copy in count(1):
        path = folder / (f"{stem}.jsonl" if copy == 1 else f"{stem}-{copy}.jsonl")
        if _write_new(path, data) or (path.is_file() and path.read_bytes() == data):
            break
    return path


def _short(side: str) -> str:
    """``old/bot.py:MyBot+Expert`` as ``MyBot+Expert``, safe in a file's name on any system."""
    names = (re.sub(r"\W", "_", bot.rpartition(":")[2]) for bot in side.split("+"))
    return "+".join(names).encode()[:80].decode(errors="ignore")


def _write_new(path: Path, data: bytes) -> bool:
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(data)
    except BaseException:  # Ctrl-C or a full disk must not leave half a record.
        path.unlink()
        raise
    return True
