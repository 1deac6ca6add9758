"""Stateless hosts: a game is a row in SQLite, and nothing runs between requests.

`Host` is a whole one, on a `Table`. The functions after it are the least that a game needs, on the
bare reducer. Run ``python examples/sqlite_handler.py``.
"""

import json
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

import jackpot as jp
from jackpot import codec
from jackpot.bots import Expert

ROOMS = """
CREATE TABLE IF NOT EXISTS rooms (
    room TEXT, game INTEGER, people TEXT, due REAL, snapshot TEXT, PRIMARY KEY (room, game)
);
CREATE INDEX IF NOT EXISTS rooms_due ON rooms (due);
"""
LATEST_GAME = "SELECT game, people, snapshot FROM rooms WHERE room = ? ORDER BY game DESC LIMIT 1"
SAVE_GAME = "UPDATE rooms SET due = ?, snapshot = ? WHERE room = ? AND game = ?"


@dataclass
class Host:
    """One worker. Any number of them can share a database, and any may die at any moment."""

    db: sqlite3.Connection
    bot: jp.BotFactory = Expert
    pace: jp.Pace = jp.Pace(idle_pass=20)
    grace: float = 10  # Seconds of silence before a bot stands in.
    cache: dict[str, jp.Table] = field(default_factory=dict)  # Clear it whenever it grows.

    def __post_init__(self) -> None:
        with self.db:
            self.db.executescript(ROOMS)

    def open(self, room: str, state: jp.GameState, people: Sequence[int], now: float) -> None:
        """Start a game, with people in these seats and bots in the rest."""
        with transaction(self.db):
            self.add_game(room, 1, state, people, now)

    def add_game(
        self, room: str, game: int, state: jp.GameState, people: Sequence[int], now: float
    ) -> jp.Table:
        bots = {seat: self.bot for seat in range(state.rules.players) if seat not in people}
        table = jp.Table(state=state, bots=bots, pace=self.pace, start=now)
        for seat in people:
            table.set_bot(seat, self.bot, now, after=self.grace)
        row = (room, game, json.dumps(list(people)), table.next_wakeup, table.snapshot())
        self.db.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, ?)", row)
        return table

    def request(self, room: str, seat: int | None, body: str, now: float) -> str:
        """Answer the holder of a seat, or a spectator. A body of ``{}`` only lets time pass."""
        with transaction(self.db):
            self.db.execute("UPDATE rooms SET due = due WHERE 0")  # Waits for the write lock.
            if (row := self.db.execute(LATEST_GAME, (room,)).fetchone()) is None:
                raise LookupError(f"there is no room {room!r}")
            game, seats, text = row
            table = jp.Table.restore(text, self.bot, reuse=self.cache.get(room))
            self.cache[room], people = table, json.loads(seats)
            advance(table, now)
            if seat is not None and seat in people:  # They are here, so their grace starts again.
                table.set_bot(seat, None, now)
                table.set_bot(seat, self.bot, now, after=self.grace)
            since, rematch, refused = 0, False, None
            try:
                message = codec.loads(body, dict, max_size=4_000)
                since = 0 if "since" in message else table.cursor
                if message.get("game") == game:
                    if message.get("since") in range(table.cursor + 1):
                        since = int(message["since"])
                    rematch = message.get("rematch") is True and seat in people
                if "action" in message:
                    if seat is None or message.get("game") != game:
                        raise jp.InvalidValue("That action is not for a seat in this game.")
                    action, seen = codec.read_action(message["action"], seat), message.get("seen")
                    table.submit(seat, action, now, seen=seen, key=message.get("key"))
            except jp.JackpotError as error:
                refused = str(error)
            self.db.execute(SAVE_GAME, (table.next_wakeup, table.snapshot(), room, game))
            if rematch and table.state.phase is jp.Phase.OVER:
                rules, game, since = table.state.rules, game + 1, 0
                dealer = jp.next_seat(table.record.start.dealer, rules.players)
                table = self.add_game(room, game, jp.new_game(rules, dealer=dealer), people, now)
        frame = table.frame(seat, now, since)  # Sent only once it is saved.
        return codec.dumps({"game": game, "frame": frame, "refused": refused})


def advance(table: jp.Table, now: float) -> None:
    """Run all that is due. A bot that fails just misses its turn."""
    while True:
        try:
            return table.advance(now)
        except jp.BotError:
            logging.exception("a bot failed")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Save all or nothing, whatever the connection's ``autocommit`` and ``isolation_level``."""
    with db:
        db.execute("SAVEPOINT request")  # Unlike BEGIN, it works inside a transaction too.
        try:
            yield
            db.execute("RELEASE request")
        except BaseException:
            if db.in_transaction and getattr(db, "autocommit", None) is True:
                db.execute("ROLLBACK")  # In this mode, ``with db`` does nothing.
            raise


BETWEEN_ROUNDS = 3  # Seconds for which a round's result stays on screen.

TABLES = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, state TEXT, cursor INTEGER);
CREATE TABLE IF NOT EXISTS news (
    game INTEGER, seat INTEGER, cursor INTEGER, event TEXT, PRIMARY KEY (game, seat, cursor)
);
"""


def create(db: sqlite3.Connection, game: int, state: jp.GameState) -> None:
    db.executescript(TABLES)
    with transaction(db):
        db.execute("INSERT INTO games VALUES (?, ?, 0)", (game, codec.dumps(state)))


def handle(
    db: sqlite3.Connection, game: int, seat: int, body: str | None, since: int, now: float
) -> str:
    """Answer a request from the holder of a seat. With no body, it only asks for news."""
    with transaction(db):
        db.execute("UPDATE games SET id = id WHERE 0")  # Waits for the write lock.
        row = db.execute("SELECT state, cursor FROM games WHERE id = ?", (game,)).fetchone()
        state, cursor = codec.loads(row[0], jp.GameState), row[1]
        now = max(now, state.clock)  # Another server's clock may be ahead of this one's.

        # Tick and publish. A refused action changes nothing, so it would not settle a beat.
        state = jp.apply(state, jp.Deal() if deal_is_due(state, now) else jp.Tick(), now)
        cursor = publish(db, game, state, cursor)

        # Act and publish.
        refused = None
        if body is not None:
            try:
                state = jp.apply(state, codec.read_action(body, seat), now)
                cursor = publish(db, game, state, cursor)
            except (jp.DecodeError, jp.IllegalAction) as error:
                refused = str(error)

        saved = (codec.dumps(state), cursor, game)
        db.execute("UPDATE games SET state = ?, cursor = ? WHERE id = ?", saved)
        query = "SELECT event FROM news WHERE game = ? AND seat = ? AND cursor > ? ORDER BY cursor"
        news = [json.loads(event) for (event,) in db.execute(query, (game, seat, since))]
    view = jp.observe(state, seat)
    return codec.dumps({"view": view, "news": news, "cursor": cursor, "refused": refused})


def deal_is_due(state: jp.GameState, now: float) -> bool:
    view = jp.spectate(state)
    rested = view.last_round is None or now >= view.last_round.at + BETWEEN_ROUNDS
    return view.phase is jp.Phase.BETWEEN_ROUNDS and rested


def publish(db: sqlite3.Connection, game: int, state: jp.GameState, cursor: int) -> int:
    """Store the last step's news for each seat, because the next step forgets it."""
    for seat in range(state.rules.players):
        for number, event in enumerate(jp.news(state, seat), cursor + 1):
            row = (game, seat, number, codec.dumps(event))
            db.execute("INSERT INTO news VALUES (?, ?, ?, ?)", row)
    return cursor + len(state.events)


def main() -> None:
    requests = [
        (0.0, 0, None),
        (1.0, 2, '{"type": "call", "seat": 2}'),
        (2.0, 1, '{"type": "deal"}'),
        (6.0, 1, '{"type": "fire", "seat": 1, "tell": "yawn"}'),
        (9.0, 3, None),
    ]
    with closing(sqlite3.connect(":memory:")) as db:
        create(db, 1, jp.new_game(jp.Rules(players=4), seed=7))  # A real game has no seed.
        cursor = 0
        for now, seat, body in requests:
            reply = json.loads(handle(db, 1, seat, body, cursor, now))
            cursor = reply["cursor"]
            print(now, [event["type"] for event in reply["news"]], reply["refused"] or "ok")


if __name__ == "__main__":
    main()
