"""A stateless request handler: a game is a row in SQLite, and nothing runs between requests.

Run ``python examples/sqlite_handler.py``.
"""

import json
import sqlite3
from contextlib import closing

import jackpot as jp
from jackpot import codec

BETWEEN_ROUNDS = 3  # Seconds for which a round's result stays on screen.

TABLES = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, state TEXT, cursor INTEGER);
CREATE TABLE IF NOT EXISTS news (
    game INTEGER, seat INTEGER, cursor INTEGER, event TEXT, PRIMARY KEY (game, seat, cursor)
);
"""


def create(db: sqlite3.Connection, game: int, state: jp.GameState) -> None:
    db.executescript(TABLES)
    with db:
        db.execute("INSERT INTO games VALUES (?, ?, 0)", (game, codec.dumps(state)))


def handle(
    db: sqlite3.Connection, game: int, seat: int, body: str | None, since: int, now: float
) -> str:
    """Answer a request from the holder of a seat. With no body, it only asks for news."""
    with db:
        db.execute("BEGIN IMMEDIATE")  # Requests take turns, even from different processes.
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
