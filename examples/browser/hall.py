"""The tables that are open, and the limit on them."""

import logging
import re
import secrets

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
            store = Store(self.settings.folder / table_id)
            if not (TABLE_ID.fullmatch(table_id) and store.exists()):
                raise Refused("no_table", "There is no table at this link.")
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

    def _make_space(self) -> None:
        """If the hall is full, put away the table that is least likely to be missed."""
        if len(self.rooms) < self.settings.max_tables:
            return
        long_ago = self.settings.clock() - self.settings.abandoned_after
        spare = {
            table_id: (bool(room.clients), room.changed_at)
            for table_id, room in self.rooms.items()
            if room.changed_at <= long_ago or (room.finished and not room.clients)
        }
        if not spare:
            raise Refused("full", "Every table is in use. Try again in a few minutes.")
        room = self.rooms.pop(min(spare, key=spare.__getitem__))
        room.close(Refused("put_away", "This table was quiet, so it was put away."))
