"""Lost games, saved as files. Each file appears whole, and none replaces another."""

import os
import re
import secrets
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from jackpot.arena import Game
from jackpot.arena.files import replace_file
from jackpot.arena.loading import NamedBot
from jackpot.errors import JackpotError
from jackpot.record import Record


def save_loss(
    folder: Path, a: Sequence[NamedBot], b: Sequence[NamedBot], game: Game, record: Record
) -> Path:
    """Write a record, under a name that says which game it is."""
    name = f"{_short(a)}-vs-{_short(b)}-game-{game.number}-team-{game.team}.jsonl"
    return save_new(folder / name, record.dumps().encode())


def save_new(wanted: Path, data: bytes) -> Path:
    """Write a file. If something else has its name, it gets a number at the end."""
    draft = wanted.with_name(f".jackpot-{secrets.token_hex(8)}.tmp")
    try:
        replace_file(draft, data)
        for copy in count(1):
            path = wanted if copy == 1 else wanted.with_stem(f"{wanted.stem}-{copy}")
            if _give_name(draft, path) or (path.is_file() and path.read_bytes() == data):
                break
    except OSError as error:
        raise JackpotError(f"{error.strerror}: {str(wanted)!r}") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    return path


def _give_name(draft: Path, path: Path) -> bool:
    """Make a finished file appear under a name, unless that is taken."""
    try:
        path.hardlink_to(draft)  # Unlike a rename, this fails if another run has just taken it.
    except OSError:
        if os.path.lexists(path):
            return False
        draft.rename(path)  # A disk with no links, such as a memory stick.
    return True


def _short(side: Sequence[NamedBot]) -> str:
    """``old/bot.py:MyBot(bait=2)+Expert`` as ``MyBot_bait_2+Expert``, safe on any system."""
    names = (bot.short_name.removesuffix(")") for bot in side)
    return (
        "+".join(re.sub(r"\W+", "_", name) for name in names).encode()[:80].decode(errors="ignore")
    )
