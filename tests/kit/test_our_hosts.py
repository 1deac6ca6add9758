"""The examples' servers pass `check_host`, each through a small adapter."""

import asyncio
import json
import runpy
import sqlite3
from collections import defaultdict
from contextlib import closing
from types import SimpleNamespace

import pytest
from support.example_server import ROOT

import jackpot as jp
from examples.browser.errors import Refused
from examples.browser.room import Room
from examples.browser.roster import Options, Roster
from examples.browser.settings import PACE, Settings
from jackpot import codec
from jackpot.testing import check_host


def example(name):
    return SimpleNamespace(**runpy.run_path(str(ROOT / "examples" / name)))


class Adapter:
    def __init__(self, state, now):
        self.seats, self.now, self.sent = range(state.rules.players), now, defaultdict(list)

    def received(self, seat):
        return self.sent[seat]


def test_the_asyncio_host(monkeypatch):
    host_class = example("asyncio_table.py").Host

    class OnAsyncio(Adapter):
        def __init__(self, state, now):
            super().__init__(state, now)
            clock = SimpleNamespace(monotonic=lambda: self.now)
            monkeypatch.setitem(host_class.receive.__globals__, "time", clock)
            self.host = host_class(jp.Table(state=state, start=now))
            for seat in self.seats:
                self.host.connect(seat, self.sent[seat].append)

        state = property(lambda self: self.host.table.state)

        def send(self, seat, action, seen, now):
            self.now = now
            self.host.receive(seat, json.dumps({"action": action, "seen": seen}))

        def advance(self, now):
            self.now = now
            self.host.advance(now)
            self.host.publish()

    check_host(OnAsyncio)


def test_the_browser_examples_room(tmp_path):
    class InRoom(Adapter):
        def __init__(self, state, now):
            super().__init__(state, now)
            settings = Settings(tmp_path, clock=lambda: self.now, new_game=lambda rules: state)
            roster = Roster(Options(state.rules.players, in_the_room=False, bots="easy"))
            self.room = Room(settings, SimpleNamespace(save=lambda *saved: None), roster)
            self.clients = {}
            for seat in [*self.seats, None]:
                token = None if seat is None else roster.add(f"P{seat}", jp.team_of(seat))[1]
                self.clients[seat] = SimpleNamespace(
                    person=None,
                    cursor=0,
                    shared_token=None,
                    name=None,
                    reading=False,
                    send=self.sent[seat].append,
                )
                self.room.enter(self.clients[seat], token)
            self.room.start(self.clients[0])

        state = property(lambda self: self.room.table.state)

        def send(self, seat, action, seen, now):
            self.now = now
            try:
                self.room.act(self.clients[seat], action, seen)
            except (Refused, jp.IllegalAction) as error:
                self.sent[seat].append(str(error))

        def advance(self, now):
            self.now = now
            self.room.sync()

    async def on_a_loop():
        check_host(InRoom, pace=PACE)

    asyncio.run(on_a_loop())


@pytest.mark.slow
def test_the_sqlite_handler_but_for_the_lag_that_it_does_not_guard_against():
    handler = example("sqlite_handler.py")

    class OnSqlite(Adapter):
        def __init__(self, state, now):
            super().__init__(state, now)
            self.lag_guard = jp.Table(state=state, start=now)
            db.executescript("DROP TABLE IF EXISTS games; DROP TABLE IF EXISTS news")
            handler.create(db, 1, state)

        @property
        def state(self):
            return codec.loads(db.execute("SELECT state FROM games").fetchone()[0], jp.GameState)

        def send(self, seat, action, seen, now):
            try:
                self.lag_guard.submit(seat, codec.read_action(action, seat), now, seen=seen)
            except jp.IllegalAction as error:
                if "stale" in error.reason:
                    return
            self.sent[seat].append(handler.handle(db, 1, seat, json.dumps(action), seen, now))

        def advance(self, now):
            self.lag_guard.advance(now)
            for seat in self.seats:
                self.sent[seat].append(handler.handle(db, 1, seat, None, 0, now))

    with closing(sqlite3.connect(":memory:")) as db:
        check_host(OnSqlite)


@pytest.mark.slow
def test_the_stateless_host():
    host_class, pace = example("sqlite_handler.py").Host, jp.Pace(idle_pass=20)

    class Stateless(Adapter):
        def __init__(self, state, now):
            super().__init__(state, now)
            db.executescript("DROP TABLE IF EXISTS rooms")
            self.host = host_class(db, pace=pace, grace=3600)
            self.host.open("room", state, self.seats, now)

        state = property(lambda self: self.host.cache["room"].state)

        def send(self, seat, action, seen, now):
            key = str(len(self.sent[seat]))
            body = json.dumps(
                {"game": 1, "since": seen, "action": action, "seen": seen, "key": key}
            )
            self.sent[seat].append(self.host.request("room", seat, body, now))

        def advance(self, now):
            self.sent[None].append(self.host.request("room", None, "{}", now))

    with closing(sqlite3.connect(":memory:")) as db:
        check_host(Stateless, pace=pace)
