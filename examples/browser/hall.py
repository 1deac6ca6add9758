"""The tables that are open, and the limit on them."""

import contextlib
import logging
import re
import secrets
from functools import lru_cache

import jackpot as jp
from jackpot import review

from .errors import Refused
from .room import Room
from .roster import Options, Roster
from .settings import Settings
from .storage import Damaged, Store

log = logging.getLogger(__name__)

TABLE_ID = re.compile("[0-9a-f]{16}")


class Hall:
    """Every table is on disk, and is read when someone first asks for it."""

    def __init__(self, settings: Settings) -> None:
        settings.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.settings = settings
        self.rooms: dict[str, Room] = {}
        self.replay = lru_cache(maxsize=8)(self._replay)
        """A finished game's replay page. It is slow to make, and safe to ask for in a thread."""

    def create(self, options: Options) -> str:
        """Open a table. Its id cannot be guessed, so the link is the invitation."""
        self._make_space()
        table_id, roster = secrets.token_hex(8), Roster(options)
        store = Store(self.settings.folder / table_id)
        try:
            store.save(roster, None)
        except OSError as error:
            log.error("A new table could not be saved: %s", error)
            raise Refused("cannot_save", "The server cannot save a new table.") from error
        self.rooms[table_id] = Room(self.settings, store, roster)
        return table_id

    def find(self, table_id: str) -> Room:
        """The table with this id, which carries on from its files if it is not open."""
        if table_id not in self.rooms:
            store = self._store(table_id)
            try:
                roster, record = store.load()
            except Damaged as error:
                log.error("Cannot read %s", error)
                raise Refused("damaged", "The server cannot read this table's files.") from error
            self._make_space()
            self.rooms[table_id] = Room(self.settings, store, roster, record)
        return self.rooms[table_id]

    def close(self) -> None:
        for room in self.rooms.values():
            room.close(Refused("restarting", "The server has stopped."))

    def _store(self, table_id: str) -> Store:
        store = Store(self.settings.folder / table_id)
        if not (TABLE_ID.fullmatch(table_id) and store.exists()):
            raise Refused("no_table", "There is no table at this link.")
        return store

    def _replay(self, table_id: str, game: int) -> str:
        # A replay shows every hand and sign, so there is none until the game is over.
        with contextlib.suppress(OSError, jp.DecodeError):
            record = self._store(table_id).record(game)
            if record.final.phase is jp.Phase.OVER:
                return review.html(record)
        raise Refused("no_replay", "There is no finished game at this link.")

    def _make_space(self) -> None:
        """If the hall is full, put away the table that is least likely to be missed."""
        if len(self.rooms) < self.settings.max_tables:
            return
        long_ago = self.settings.clock() - self.settings.abandoned_after
        spare = {
            table_id: (bool(room.clients), room.changed_at)
            for table_id, room in self.rooms.items()
            if room.saved and (room.changed_at <= long_ago or (room.finished and not room.clients))
        }
        if not spare:
            raise Refused("full", "Every table is in use. Try again in a few minutes.")
        room = self.rooms.pop(min(spare, key=spare.__getitem__))
        room.close(Refused("put_away", "This table was quiet, so it was put away."))
