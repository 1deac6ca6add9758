"""A host for rooms: one row for each, in SQLite or PostgreSQL, and any number of workers.

It knows no rule, timer or secret. Make a `Client` for each connection of your web framework, call
`Worker.receive` with each message, and run `Worker.keep_ticking` in a thread. It needs SQLAlchemy
and cachetools, and psycopg for a URL such as ``postgresql+psycopg://user@localhost/rooms``.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import RLock
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from cachetools import LRUCache
from sqlalchemy.exc import SQLAlchemyError

import jackpot as jp
from jackpot import codec
from jackpot.bots import Expert

SQLITE = "sqlite:///rooms.db"
TABLES = sa.MetaData()
ROOMS = sa.Table(
    "rooms",
    TABLES,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("stamp", sa.Text),  # New at each save, so that a worker can tell what has changed.
    sa.Column("due", sa.Double, index=True),
    sa.Column("snapshot", sa.Text),
)
GAMES = sa.Table(
    "games",
    TABLES,
    sa.Column("room", sa.Text, primary_key=True),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("record", sa.Text),
)


def create_tables(url: str | sa.URL = SQLITE) -> None:
    """Do this once, before any worker starts."""
    TABLES.create_all(sa.create_engine(url, poolclass=sa.NullPool))


@dataclass(eq=False)
class Client:
    """One connection. Your own sign-in decides its room and its seat."""

    room: str
    seat: int | None
    send: Callable[[str], object]  # It must neither wait nor raise, as a queue's put does not.
    cursor: str | None = None
    stamp: str | None = None


class Worker:
    """One process's share of the clients. It may die at any moment, and nothing sent is lost."""

    def __init__(
        self,
        url: str | sa.URL = SQLITE,
        bots: jp.BotFactory = Expert,
        clock: Callable[[], float] = time.time,
        cache_size: int = 1_000,
    ) -> None:
        self.engine, self.bots, self.clock = sa.create_engine(url), bots, clock
        self.cache: LRUCache[str, tuple[str, jp.Room]] = LRUCache(cache_size)
        self.clients: dict[str, set[Client]] = {}
        self.busy = RLock()

    def open(self, name: str, room: jp.Room) -> None:
        with self.engine.begin() as db:
            db.execute(ROOMS.insert().values(name=name, **row_of(room)))

    def receive(self, client: Client, text: str | bytes) -> None:
        with self.busy:
            with self.locked(client.room) as room:
                reply = room.receive(client.seat, text, self.clock())
            self.clients.setdefault(client.room, set()).add(client)
            client.cursor = reply.cursor
            client.send(codec.dumps(reply))  # Only now that it is saved.
            self.push(client.room)

    def disconnect(self, client: Client) -> None:
        with self.busy:
            if others := self.clients.pop(client.room, set()) - {client}:
                self.clients[client.room] = others

    def keep_ticking(self) -> None:
        while True:
            try:
                self.tick()
            except SQLAlchemyError:
                logging.exception("The database cannot be reached")
            time.sleep(0.05)

    def tick(self) -> None:
        """Advance the rooms that are due, and push what any worker has saved."""
        # For five seconds, a room is left to the workers that have its clients, and so its bots.
        ours = ROOMS.c.name.in_([*self.clients]) | (ROOMS.c.due < self.clock() - 5)
        with self.engine.connect() as db:
            rows = db.execute(sa.select(ROOMS.c.name, ROOMS.c.stamp, ROOMS.c.due).where(ours)).all()
        for name, stamp, due in rows:
            with self.busy:
                try:
                    if due is not None and due <= self.clock():
                        self.wake(name, stamp)
                    elif any(client.stamp != stamp for client in self.clients.get(name, ())):
                        with self.engine.connect() as db:
                            self.cache[name] = self.load(db, name, stamp)
                    else:
                        continue
                    self.push(name)
                except jp.JackpotError:
                    logging.exception("Room %r cannot be opened", name)

    def wake(self, name: str, stamp: str) -> None:
        """Most of a bot's wakes change nothing that anyone sees, and those need no saving."""
        with self.engine.connect() as db:
            stamp, room = self.load(db, name, stamp)
        room.advance(now := self.clock())
        clients, self.cache[name] = self.clients.get(name), (stamp, room)
        if not clients or any(room.update(each.seat, each.cursor, now) for each in clients):
            try:
                with self.locked(name) as room:
                    room.advance(now)
            except BaseException:
                self.cache.pop(name, None)
                raise

    @contextmanager
    def locked(self, name: str) -> Iterator[jp.Room]:
        """A room that no other worker can change. It is saved at the end, or not at all."""
        this = ROOMS.update().where(ROOMS.c.name == name)
        with self.busy, self.engine.connect() as db:
            # An update takes the row's lock on every database, and waits for it.
            stamp = db.execute(this.values(due=None).returning(ROOMS.c.stamp)).scalar_one()
            _, room = self.load(db, name, stamp)
            yield room
            db.execute(this.values(row := row_of(room)))
            game = {"room": name, "game": room.game}
            is_over = room.table.state.phase is jp.Phase.OVER
            if is_over and not db.scalar(sa.select(GAMES.c.game).filter_by(**game)):
                db.execute(GAMES.insert().values(**game, record=room.table.record.dumps()))
            db.commit()
            self.cache[name] = row["stamp"], room

    def load(self, db: sa.Connection, name: str, stamp: str) -> tuple[str, jp.Room]:
        """It leaves the cache, so that a change which is not saved cannot stay there."""
        cached, room = self.cache.pop(name, (None, None))
        if room is None or cached != stamp:
            query = sa.select(ROOMS.c.stamp, ROOMS.c.snapshot).where(ROOMS.c.name == name)
            stamp, text = db.execute(query).one()
            room = jp.Room.restore(text, self.bots_for(name), reuse=room)
        return stamp, room

    def bots_for(self, name: str) -> jp.BotFactory:
        """Override this if your rooms have different bots."""
        return self.bots

    def push(self, name: str) -> None:
        stamp, room = self.cache[name]
        for client in self.clients.get(name, ()):
            client.stamp = stamp
            if reply := room.update(client.seat, client.cursor, self.clock()):
                client.cursor = reply.cursor
                client.send(codec.dumps(reply))


def row_of(room: jp.Room) -> dict[str, Any]:
    return {"stamp": uuid4().hex, "due": room.next_wakeup, "snapshot": room.snapshot()}
