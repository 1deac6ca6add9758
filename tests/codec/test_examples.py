"""The two hosting recipes of the frontend guide."""

import asyncio
import json
import runpy
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import jackpot as jp
from jackpot import codec
from jackpot.bots import Collector

EXAMPLES = Path(__file__).parents[2] / "examples"
live = runpy.run_path(str(EXAMPLES / "asyncio_table.py"))
stateless = runpy.run_path(str(EXAMPLES / "sqlite_handler.py"))
FOUR = jp.Rules(players=4)


class Crasher:
    def __init__(self, rng):
        pass

    def act(self, view, news):
        raise ZeroDivisionError


def test_the_live_example_plays_a_game_to_its_end(capsys):
    asyncio.run(asyncio.wait_for(live["main"](), 120))
    assert capsys.readouterr().out.startswith(("Team A wins", "Team B wins"))


def test_the_live_host_refuses_bad_messages_to_their_sender_alone():
    table = jp.Table(FOUR, seed=7, start=time.monotonic())
    host, inboxes = live["Host"](table), ([], [])
    host.advance(time.monotonic())
    for seat, inbox in enumerate(inboxes):
        host.connect(seat, inbox.append)
    call = {"type": "call", "seat": 0}
    bad = ["[" * 3000, "{}", {"action": {"type": "deal"}}, {"action": call, "seen": "x"}]
    for message in [*bad, {"action": call, "seen": 1}]:
        host.receive(0, message if isinstance(message, str) else json.dumps(message))

    mine, theirs = ([json.loads(text) for text in inbox] for inbox in inboxes)
    assert [bool(message["refused"]) for message in mine] == [False, *[True] * 4, False]
    assert [event for m in theirs for event in m["news"]] == codec.to_data(table.news(1))
    assert [message["cursor"] for message in theirs] == [1, 2]


def test_the_live_host_replaces_every_bot_that_crashes(caplog):
    host = live["Host"](jp.Table(FOUR, seed=7, bots=[Crasher] * 3 + [Collector]))
    host.advance(5)
    host.advance(5000)
    assert host.table.state.winner is not None
    assert len(caplog.records) == 3


def test_the_live_table_runs_on_while_a_slow_bot_thinks():
    rules, pace = jp.Rules(players=4, max_moves=6), jp.Pace(idle_pass=0)
    host, over = live["Host"](jp.Table(rules, pace=pace, start=time.monotonic())), threading.Event()
    released = []

    class Stuck:
        def act(self, view, news):
            released.append(over.wait(60))

    async def game():
        client = asyncio.create_task(live["play_as_client"](host, 0, Stuck()))
        await asyncio.sleep(0)
        await host.run()
        over.set()
        await client

    asyncio.run(game())
    assert (released, host.table.state.moves) == ([True], 6)


def test_the_stateless_example_settles_a_beat_before_a_late_action(capsys):
    stateless["main"]()
    assert capsys.readouterr().out.splitlines() == [
        "0.0 ['dealt'] ok",
        "1.0 ['called'] ok",
        "2.0 [] Only the host can do that.",
        "6.0 ['call_settled', 'round_ended'] No round is in play. Wait for the deal.",
        "9.0 ['dealt'] ok",
    ]


def test_the_stateless_handler_plays_a_game_as_a_table_does(tmp_path):
    record = jp.play(jp.Rules(players=4, word="GO"), [Collector] * 4, seed=7)

    def request(function, *arguments):
        with closing(sqlite3.connect(tmp_path / "games.db")) as db:
            db.execute("PRAGMA synchronous = OFF")
            return function(db, 1, *arguments)

    request(stateless["create"], record.start)
    for clock, action in record.actions:
        body = codec.dumps(action) if isinstance(action, jp.PlayerAction) else None
        reply = request(stateless["handle"], getattr(action, "seat", 0), body, 0, clock)
        assert json.loads(reply)["refused"] is None

    table = jp.Table.resume(record, 0)
    for seat in range(4):
        reply = json.loads(request(stateless["handle"], seat, None, 0, -1))  # A clock far behind.
        told = {"view": table.view(seat), "news": table.news(seat), "cursor": table.cursor}
        assert reply == codec.to_data(told | {"refused": None})
