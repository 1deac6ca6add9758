"""What a room's client knows, as a text that the client only echoes.

It is four numbers: the game, how many of its events the client has, a check on those, and a digest
of what else a reply shows. The check tells this game from another room's, and from one that was
lost when the host went back to an older snapshot. All four come from what the client may see.
"""

from __future__ import annotations

import re
from typing import NamedTuple
from zlib import crc32

from jackpot.hosting.table import Table

_FORM = re.compile(r"\.".join(["([0-9a-f]{1,8})"] * 4))


class Cursor(NamedTuple):
    game: int
    events: int
    check: int
    status: int

    @classmethod
    def latest(cls, game: int, table: Table, status: object) -> Cursor:
        """The cursor of a client that knows all. ``status`` is what changes with no event."""
        return cls.at(game, table, table.cursor)._replace(status=crc32(repr(status).encode()))

    @classmethod
    def at(cls, game: int, table: Table, events: int) -> Cursor:
        """The cursor of a client that has so many of a game's events."""
        return cls(game, events, _check(table, events), 0)

    @classmethod
    def parse(cls, text: object) -> Cursor | None:
        match = _FORM.fullmatch(text) if isinstance(text, str) else None
        return cls(*(int(number, 16) for number in match.groups())) if match else None

    def is_from(self, game: int, table: Table) -> bool:
        if self.game != game or self.events > table.cursor:
            return False
        return self.check == _check(table, self.events)

    def __str__(self) -> str:
        return ".".join(f"{number:x}" for number in self)


def _check(table: Table, events: int) -> int:
    last_at = table.news(None, since=events - 1)[0].at if events else None
    return crc32(f"{' '.join(table.state.tells)} {last_at}".encode())
