"""The example host's store, in one SQLite file, with a lobby beside each room.

Rooms hold the seed and every card, so only the server's user may read it.
"""

import json
import logging
import re
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

import jackpot as jp
from examples.room_host import GAMES, ROOMS, Worker, create_tables, row_of

from . import old_folders
from .errors import Refused
from .lobby import Lobby, Options, Person
from .settings import BOTS, Settings

log = logging.getLogger(__name__)

TABLE_NAME = re.compile("[0-9a-f]{16}")
VERSION = 3
"""Of a saved lobby. Rooms and records carry their own."""
LOBBIES = sa.Table(
    "lobbies",
    sa.MetaData(),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer),
    sa.Column("lobby", sa.Text),
)


class Store(Worker):
    """Each table has a lobby, and from its first game a room of the same name."""

    def __init__(self, settings: Settings) -> None:
        settings.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (path := settings.folder / "tables.db").touch(mode=0o600)
        # A write that cannot be made fails soon, since every table waits meanwhile.
        url = sa.URL.create("sqlite", database=str(path), query={"timeout": "0.1"})
        super().__init__(url, clock=settings.clock)
        self.settings = settings
        with self.engine.connect() as db:
            db.exec_driver_sql("PRAGMA journal_mode=WAL")
        sa.event.listen(self.engine, "checkout", _sync_each_commit)
        create_tables(url)
        LOBBIES.create(self.engine, checkfirst=True)
        with self.engine.begin() as db:  # Nobody is here yet, so each room waits for a message.
            db.execute(ROOMS.update().where(ROOMS.c.due.is_not(None)).values(due=None))

    def lobby(self, name: str) -> Lobby:
        """A table's lobby, as it was last saved."""
        try:
            if not (row := self._first(sa.select(LOBBIES).where(LOBBIES.c.name == name))):
                return self._take_in(name)
            if row.version != VERSION:
                raise ValueError(f"it has version {row.version}, and this server writes {VERSION}")
            data = json.loads(row.lobby)
            people = [Person(**person) for person in data["people"]]
            return Lobby(Options(**data["options"]), people, data["notices"])
        except (ValueError, TypeError, KeyError) as error:
            raise damaged(name, error) from error

    def save_lobby(self, name: str, lobby: Lobby, *also: sa.Executable) -> None:
        row = {"name": name, "version": VERSION, "lobby": json.dumps(asdict(lobby))}
        with self.engine.begin() as db:
            for statement in (LOBBIES.insert().prefix_with("OR REPLACE").values(row), *also):
                db.execute(statement)

    def room(self, name: str) -> jp.Room | None:
        """A table's room, to look at. To change it, use `locked`."""
        if name not in self.cache:
            if not self._first(sa.select(ROOMS.c.name).where(ROOMS.c.name == name)):
                return None
            try:
                with self.engine.connect() as db:
                    self.cache[name] = self.load(db, name, "")
            except jp.DecodeError as error:
                raise damaged(name, error) from error
        return self.cache[name][1]

    def bots_for(self, name: str) -> jp.BotFactory:
        return BOTS[self.lobby(name).options.bots]

    def record(self, name: str, game: int) -> jp.Record:
        """A past game, counted from 1."""
        row = self._first(sa.select(GAMES).where(GAMES.c.room == name, GAMES.c.game == game))
        if row is None:
            raise Refused("no_game", "There is no finished game at this link.")
        return jp.Record.loads(row.record)

    def _first(self, query: sa.Executable) -> sa.Row[Any] | None:
        with self.engine.connect() as db:
            return db.execute(query).first()

    def _take_in(self, name: str) -> Lobby:
        """Copy a table from its folder of an older version, all of it or none."""
        folder, settings = self.settings.folder / name, self.settings
        if not (TABLE_NAME.fullmatch(name) and (folder / "table.json").exists()):
            raise Refused("no_table", "There is no table at this link.")
        lobby, games = old_folders.read(folder)
        rows = []
        for game, record in games.items():
            if game == max(games):
                people, bots = list(lobby.seats), BOTS[lobby.options.bots]
                room = jp.Room.resume(
                    record, people, bots, game=game, pace=settings.pace, grace=settings.grace
                )
                rows.append(ROOMS.insert().values(name=name, **row_of(room)))
            if game < max(games) or record.final.phase is jp.Phase.OVER:
                rows.append(GAMES.insert().values(room=name, game=game, record=record.dumps()))
        self.save_lobby(name, lobby, *rows)
        return lobby


def damaged(name: str, error: Exception) -> Refused:
    log.error("Cannot read table %s: %s", name, error)
    return Refused("damaged", "The server cannot read this table.")


def _sync_each_commit(connection: Any, *_: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")  # Not every build of SQLite does by default.
