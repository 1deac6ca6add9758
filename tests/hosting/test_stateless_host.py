"""The SQLite example's host, on several workers that may die at any moment."""

import json
import multiprocessing
import runpy
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import pytest
from support.positions import position
from support.scripted import Script

import jackpot as jp
from jackpot import codec
from jackpot.bots import Collector, Expert

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/sqlite_handler.py"))
Host = EXAMPLE["Host"]
MODES = [{"isolation_level": level} for level in ("", "DEFERRED", "IMMEDIATE", "EXCLUSIVE", None)]
if sys.version_info >= (3, 12):
    MODES += [{"autocommit": True}, {"autocommit": False}]


@pytest.fixture
def connect(tmp_path):
    with ExitStack() as stack:
        yield lambda **mode: stack.enter_context(closing(sqlite3.connect(tmp_path / "db", **mode)))


def ask(host, seat, now, **message):
    reply = json.loads(host.request("room", seat, codec.dumps({"game": 1, **message}), now))
    return reply["game"], codec.from_data(reply["frame"], jp.Frame), reply["refused"]


def stored(db):
    rows = db.execute("SELECT snapshot FROM rooms ORDER BY game")
    return [jp.Table.restore(text, Collector) for (text,) in rows]


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_both_hosts_save_all_or_nothing_in_every_transaction_mode(connect, mode, monkeypatch):
    db, other, fire = connect(**mode), connect(timeout=0), jp.Fire(0, "cap")
    host = Host(db)
    host.open("room", position(), range(4), 0)
    ask(host, 0, 1, action=fire)
    EXAMPLE["create"](db, 1, position())
    EXAMPLE["handle"](db, 1, 0, codec.dumps(fire), 0, 1)

    other.executescript(
        """
        CREATE TRIGGER a AFTER UPDATE ON rooms BEGIN SELECT RAISE(FAIL, 'disk full'); END;
        CREATE TRIGGER b AFTER UPDATE ON games BEGIN SELECT RAISE(FAIL, 'disk full'); END;
        """
    )
    with pytest.raises(sqlite3.Error, match="disk full"):
        ask(host, 0, 2, action=fire)
    with pytest.raises(sqlite3.Error, match="disk full"):
        EXAMPLE["handle"](db, 1, 0, codec.dumps(fire), 0, 2)
    other.executescript("DROP TRIGGER a; DROP TRIGGER b;")  # No lock is left behind.

    [(state,)] = other.execute("SELECT state FROM games")
    assert codec.loads(state, jp.GameState).moves == stored(other)[0].state.moves == 1
    assert other.execute("SELECT count(*) FROM news").fetchone() == (4,)
    assert ask(host, 0, 3)[1].view.moves == 1


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_a_request_inside_the_callers_own_transaction_is_saved_with_it(connect, mode):
    host = Host(db := connect(**mode))
    host.open("room", position(), range(4), 0)
    if not db.in_transaction:
        db.execute("BEGIN")
    ask(host, 0, 1, action=jp.Fire(0, "cap"))
    if db.in_transaction and mode.get("autocommit"):
        db.execute("COMMIT")
    assert stored(connect())[0].state.moves == 1
    with pytest.raises(LookupError, match="there is no room 'other'"):
        host.request("other", 0, "{}", 2)


def test_idle_passes_grace_retries_and_bad_messages(connect):
    host = Host(connect(), bot=Script(), pace=jp.Pace(idle_pass=5))
    host.open("room", position(), [0, 1], 100)
    for now in (101, 102):
        _, frame, refused = ask(host, 1, now, action=jp.Fire(1, "nod"), key="a", since=1)
        assert (frame.news, refused) == ((jp.Fired(1, 1, jp.Tell.NOD),), None)
    assert host.db.execute("SELECT due <= 105 FROM rooms").fetchone() == (1,)
    _, frame, _ = ask(host, None, 111)
    assert (frame.view.passes, frame.bot_seats) == (2, {0, 2, 3})
    assert ask(host, 0, 111)[1].bot_seats == {2, 3}
    for seat, message in (
        (None, {"action": jp.Call(0)}),
        (1, {"action": jp.Call(0)}),
        (2, {"action": jp.Call(2)}),
        (0, {"action": jp.Call(0), "game": 0}),
        (0, {"action": jp.Call(0), "seen": "x", "since": []}),
        (0, {"action": 7}),
    ):
        _, frame, refused = ask(host, seat, 111, **message)
        assert refused
        assert frame.view.beat is None
    assert "not JSON" in json.loads(host.request("room", 0, "{", 111))["refused"]


def test_a_rematch_happens_once_moves_the_deal_on_and_keeps_the_old_game(connect):
    host = Host(connect(), bot=Script(), grace=99)
    host.open("room", position(word="J"), [0, 1], 0)
    assert ask(host, 0, 1, action=jp.Call(0), rematch=True)[0] == 1
    assert ask(host, None, 9, rematch=True)[0] == 1
    assert [ask(host, seat, 10, rematch=True, since=3)[0] for seat in (0, 1)] == [2, 2]
    _, frame, refused = ask(host, 0, 11, action=jp.Suspect(0, 1), seen=1, since=1)
    assert (refused is None, frame.view.moves, frame.view.dealer, len(frame.news)) == (
        False,
        0,
        1,
        1,
    )
    assert [table.state.phase for table in stored(host.db)] == ["over", "playing"]


def test_a_bot_that_fails_does_not_fail_a_request(connect, caplog):
    host = Host(connect(), bot=Script(KeyError(), jp.Pass(0, "3C")))
    host.open("room", position(), [1, 2, 3], 0)
    assert ask(host, 1, 5)[1].view.holder == 1
    assert "a bot failed" in caplog.text


def test_caches_change_nothing(connect):
    hosts = [Host(connect(), bot=Expert) for _ in range(3)]
    start, rng = jp.new_game(jp.Rules(players=4), seed=2), Random(0)
    hosts[0].open("room", start, [], 0)
    for now in range(40):
        if rng.random() < 0.2:
            rng.choice(hosts).cache.clear()
        ask(rng.choice(hosts), None, now)
    live = jp.Table(state=start, bots=[Expert] * 4, pace=hosts[0].pace)
    live.advance(39)
    assert stored(hosts[0].db)[0].record == live.record


def serve(path, pipe):
    host = Host(sqlite3.connect(path, timeout=60), bot=Collector, grace=1e6)
    while True:
        pipe.send(host.request("room", *pipe.recv()))


class Worker:
    def __init__(self, path):
        context = multiprocessing.get_context("fork")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(path, theirs), daemon=True)
        self.process.start()
        theirs.close()

    def kill(self):
        self.process.kill()
        self.process.join()
        self.pipe.close()


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("count", [12, pytest.param(300, marks=pytest.mark.slow)])
def test_no_accepted_action_is_lost_or_doubled_when_workers_are_killed(tmp_path, count):
    path, rng = tmp_path / "db", Random(0)
    with closing(sqlite3.connect(path)) as db:
        Host(db, pace=jp.Pace(), grace=1e6).open("room", position(players=6), range(6), 0)
    tells = position().tells
    sent = [[jp.SetSign(s, rng.choices(tells, k=3)) for _ in range(count)] for s in range(4)]
    workers, done, kills = [Worker(path) for _ in range(4)], [0] * 4, 0
    try:
        while waiting := [seat for seat in range(4) if done[seat] < count]:
            rng.shuffle(workers)
            for seat in waiting:
                message = {"game": 1, "action": sent[seat][done[seat]], "key": str(done[seat])}
                workers[seat].pipe.send((seat, codec.dumps(message), rng.uniform(0, 9)))
            for seat in waiting:
                if rng.random() < 0.3:  # Before, during or after its work. The reply is lost.
                    workers[seat].pipe.poll(rng.choice([0.002, 0.02, 0.2]) * rng.random())
                    workers[seat].kill()
                    workers[seat], kills = Worker(path), kills + 1
                else:
                    assert json.loads(workers[seat].pipe.recv())["refused"] is None
                    done[seat] += 1
    finally:
        for worker in workers:
            worker.kill()
    with closing(sqlite3.connect(path)) as db:
        actions = [action for _, action in stored(db)[0].record.actions]
    assert [[action for action in actions if action.seat == s] for s in range(4)] == sent
    assert kills > count / 2
