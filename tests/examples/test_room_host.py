"""The example host, on SQLite and on PostgreSQL, with workers that may die at any moment."""

import multiprocessing
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from support.positions import position
from support.rooms import Client as Player
from support.rooms import arranged_room
from support.scripted import Script

import jackpot as jp
from examples.room_host import GAMES, ROOMS, TABLES, Client, Worker, create_tables
from jackpot import codec
from jackpot.bots import Collector, Expert
from jackpot.testing import check_room_host

NOW = 1_798_000_000.125
POSTGRES = pytest.param("postgresql+psycopg://", marks=pytest.mark.postgres)


@pytest.fixture(params=["sqlite", POSTGRES])
def site(request, tmp_path):
    """A database, a clock that the test sets, and a way to start workers in this process."""
    url = f"sqlite:///{tmp_path}/rooms.db" if request.param == "sqlite" else request.param
    create_tables(url)
    clock, workers = multiprocessing.get_context("fork").RawValue("d", NOW), []
    engine = sa.create_engine(url, poolclass=sa.NullPool)

    def worker(bots=None, **options):
        workers.append(Worker(url, bots or Script(), lambda: clock.value, **options))
        return workers[-1]

    def read(*columns):
        with engine.connect() as db:
            return db.execute(sa.select(*columns)).all()

    yield SimpleNamespace(url=url, clock=clock, worker=worker, read=read, engine=engine)
    for each in workers:
        each.engine.dispose()
    TABLES.drop_all(engine)


class Visitor(Player):
    """A player who is connected to a worker in this process."""

    def __init__(self, worker, seat, room="room"):
        super().__init__(seat)
        self.worker, self.replies = worker, []
        self.client = Client(room, seat, self.read)
        self.send()

    def read(self, text):
        self.replies.append(self.hear(codec.loads(text, jp.Reply)))

    def send(self, **parts):
        self.worker.receive(self.client, self.message(**parts))
        return self.replies[-1]


def test_it_passes_the_check_for_hosts():
    worker = Worker("sqlite://")  # In memory, since it saves two thousand times.
    TABLES.create_all(worker.engine)

    class Served:
        def __init__(self, room, now):
            self.now, self.clients, self.sent = now, {}, defaultdict(list)
            with worker.engine.begin() as db:
                db.execute(ROOMS.delete())
            worker.clock, worker.clients = lambda: self.now, {}
            worker.open("room", room)

        def send(self, seat, text, now):
            self.now, new = now, Client("room", seat, self.sent[seat].append)
            worker.receive(self.clients.setdefault(seat, new), text)

        def advance(self, now):
            self.now = now
            worker.tick()

        def received(self, seat):
            return self.sent[seat]

        @property
        def room(self):
            return worker.cache["room"][1]

    check_room_host(Served)
    worker.engine.dispose()


def test_what_one_worker_saves_the_other_pushes_once_and_only_when_it_can_be_seen(site):
    one, two = site.worker(), site.worker()
    one.open("room", arranged_room())
    ada, watcher, bisi = Visitor(one, 0), Visitor(one, None), Visitor(two, 2)
    ada.send(action=jp.Fire(0, "cap"))
    assert [len(each.replies) for each in (ada, watcher, bisi)] == [2, 2, 1]
    for site.clock.value in (NOW, NOW + 1, NOW + 2):  # The bots wake, and do nothing.
        two.tick(), one.tick()
    assert [len(each.replies) for each in (ada, watcher, bisi)] == [2, 2, 2]
    assert bisi.frame.news == (jp.Fired(0, 0, "cap"),)
    two.disconnect(bisi.client)
    ada.send(action=jp.Fire(0, "cap")), two.tick()
    assert (len(bisi.replies), two.clients) == (2, {})


def test_a_room_with_no_clients_is_swept_by_anyone_and_its_wakeup_is_kept_exactly(site):
    one, two = site.worker(), site.worker()
    one.open("room", arranged_room())
    Visitor(one, 0)
    assert site.read(ROOMS.c.due) == [(NOW + 1,)]
    site.clock.value = NOW + 30
    two.tick()
    assert site.read(ROOMS.c.due) == [(None,)]


def test_a_wake_is_saved_only_if_it_is_seen_and_is_not_seen_unless_it_is_saved(site):
    worker = site.worker()
    worker.open("room", arranged_room(people=[0, 2, 3], idle_pass=3))
    ada, saved = Visitor(worker, 0), site.read(ROOMS.c.stamp)
    site.clock.value = NOW + 2
    worker.tick()
    assert site.read(ROOMS.c.stamp) == saved

    def fail(*_):
        raise sa.exc.OperationalError("UPDATE", {}, OSError("disk full"))

    site.clock.value = NOW + 3
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker, "locked", fail)
        with pytest.raises(sa.exc.OperationalError):
            worker.tick()
    assert (len(ada.replies), "room" in worker.cache) == (1, False)
    worker.tick()
    [(text,)] = site.read(ROOMS.c.snapshot)
    assert ada.frame.view.passes == jp.Room.restore(text, Script()).table.state.passes == 1


def test_what_cannot_be_saved_is_not_sent_and_is_not_remembered(site):
    worker = site.worker()
    worker.open("room", arranged_room())
    ada, bisi = Visitor(worker, 0), Visitor(worker, 2)

    def fail(connection):
        raise sa.exc.OperationalError("COMMIT", {}, OSError("disk full"))

    sa.event.listen(worker.engine, "commit", fail)
    with pytest.raises(sa.exc.OperationalError):
        ada.send(action=jp.Fire(0, "cap"))
    sa.event.remove(worker.engine, "commit", fail)
    worker.tick()
    assert (len(ada.replies), len(bisi.replies), bisi.send().frame.view.moves) == (1, 1, 0)
    worker.receive(ada.client, ada.sent)
    assert bisi.frame.view.moves == 1


def test_rematches_at_once_on_two_workers_give_one_game_and_each_record_is_kept(site):
    workers = [site.worker(), site.worker()]
    workers[0].open("room", arranged_room())
    visitors = [Visitor(worker, seat) for worker, seat in zip(workers, (0, 2), strict=True)]
    with ThreadPoolExecutor(2) as pool:
        for game in range(1, 21):
            list(pool.map(lambda visitor: visitor.send(request="concede"), visitors))
            replies = pool.map(lambda visitor: visitor.send(request="rematch"), visitors)
            assert [(reply.game, reply.refused) for reply in replies] == [(game + 1, None)] * 2
    kept = {game: jp.Record.loads(text) for game, text in site.read(GAMES.c.game, GAMES.c.record)}
    assert {game: record.final.winner for game, record in kept.items()} == dict.fromkeys(
        range(1, 21), "B"
    )


def test_the_cache_is_bounded_and_changes_nothing(site):
    workers, rng = [site.worker(Expert, cache_size=2) for _ in range(2)], Random(0)
    states = [jp.new_game(jp.Rules(players=4), seed=seed) for seed in range(3)]
    for name, state in enumerate(states):
        workers[0].open(str(name), jp.Room(state=state, bots=Expert))
    for site.clock.value in range(6, 61, 6):
        rng.choice(workers).tick()
    assert [len(worker.cache) for worker in workers] == [2, 2]
    for name, text in site.read(ROOMS.c.name, ROOMS.c.snapshot):
        live = jp.Room(state=states[int(name)], bots=Expert)
        live.advance(6), live.advance(60)
        assert text == live.snapshot()


def test_a_damaged_room_holds_up_no_other(site, caplog):
    worker = site.worker(Collector)
    for name in "abc":
        worker.open(name, jp.Room(state=position(), bots=Collector))
    with site.engine.begin() as db:
        db.execute(ROOMS.update().where(ROOMS.c.name != "c").values(snapshot="{}"))
    worker.tick()
    assert [due > NOW for _, due in sorted(site.read(ROOMS.c.name, ROOMS.c.due))] == [0, 0, 1]
    assert "Room 'a' cannot be opened" in caplog.text


def test_the_ticking_thread_outlasts_a_database_that_is_out_of_reach(site, caplog, monkeypatch):
    worker, naps = site.worker(), []
    TABLES.drop_all(site.engine)

    def nap(seconds):
        naps.append(seconds)
        TABLES.create_all(site.engine)
        if len(naps) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", nap)
    with pytest.raises(KeyboardInterrupt):
        worker.keep_ticking()
    assert caplog.messages == ["The database cannot be reached"]


class Process:
    """A worker in a process of its own. Each order is answered with all that it has sent."""

    def __init__(self, site):
        context = multiprocessing.get_context("fork")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=self.serve, args=(site, theirs), daemon=True)
        self.process.start()
        theirs.close()

    @staticmethod
    def serve(site, pipe):
        worker, sent = site.worker(Expert), []
        clients = {s: Client("room", s, lambda text, s=s: sent.append((s, text))) for s in (0, 1)}
        while True:
            seat, text = pipe.recv()
            worker.receive(clients[seat], text) if text else worker.tick()
            pipe.send(sent)
            sent.clear()

    def kill(self):
        self.process.kill()
        self.process.join()
        self.pipe.close()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_whole_game_on_two_workers_through_kills_and_an_outage(site):
    rules = jp.Rules(players=4, word="WIN", max_moves=40 if "sqlite" in site.url else 400)
    opener = site.worker()
    opener.open("room", jp.Room(state=jp.new_game(rules, seed=2), people=[0, 1], bots=Expert))
    opener.engine.dispose()
    rng, players = Random(0), [Player(seat, Collector) for seat in (0, 1)]
    workers, waiting, acknowledged, kills = [Process(site), Process(site)], {}, [], 0

    def step(*, talking=True):
        """Both workers are given work at once, and either may be killed before, in or after it."""
        nonlocal kills
        for seat, worker in enumerate(workers):
            if talking and seat not in waiting and (parts := players[seat].choose() or None):
                waiting[seat] = players[seat].message(**parts), parts["action"]
            hello = players[seat].message() if talking and rng.random() < 0.5 else None
            worker.pipe.send((seat, waiting[seat][0] if talking and seat in waiting else hello))
        for seat, worker in enumerate(workers):
            if rng.random() < (0.2 if seat in waiting else 0.01):
                worker.pipe.poll(rng.choice([0.002, 0.02, 0.2]) * rng.random())
                worker.kill()
                workers[seat], kills = Process(site), kills + 1
                continue
            for _, text in worker.pipe.recv():
                reply = codec.loads(text, jp.Reply)
                assert reply.frame.cursor - len(reply.frame.news) <= len(players[seat].news)
                players[seat].hear(reply)
                if reply.key and (sent := waiting.pop(seat)) and not reply.refused:
                    acknowledged.append((reply.key, sent[1]))
        site.clock.value += 0.6

    def stored():
        return jp.Room.restore(site.read(ROOMS.c.snapshot)[0][0], Expert).table

    try:
        for _ in range(20):
            step()
        for worker in workers:
            worker.kill()
        kept_up = jp.Room.restore(site.read(ROOMS.c.snapshot)[0][0], Expert)
        table, workers[:] = kept_up.table, [Process(site), Process(site)]
        shown = (table.cursor, table.bot_seats, table.paused)
        while (table.cursor, table.bot_seats, table.paused) == shown:
            kept_up.advance(noticed := kept_up.next_wakeup)  # The outage stops the game here.
        site.clock.value += 3_600
        for _ in range(50):
            step(talking=False)
        assert stored().paused
        assert stored().record == table.record
        assert stored().game_time(site.clock.value) == table.game_time(noticed)
        while not all(each.frame.view.phase is jp.Phase.OVER for each in players) or waiting:
            step()
    finally:
        for worker in workers:
            worker.kill()

    [(text,)] = site.read(GAMES.c.record)
    record = jp.Record.loads(text)
    keyed = [
        (key, action) for key, (_, action) in zip(record.keys, record.actions, strict=True) if key
    ]
    assert Counter(keyed) == Counter(acknowledged)
    assert (set(record.sources), kills > 1) == ({"host", "bot", "person"}, True)
    assert [each.news for each in players] == [list(stored().news(seat)) for seat in (0, 1)]
