"""The example host under load, in real time. It reports, and never fails on a timing.

    nox -s load -- [WORKERS:ROOMS[:split]...]

Each room has two people and six Experts, and its game is begun at a random point. A person is a
Collector that acts a second after a push, and speaks at least every three seconds. Clients live in
their worker's process, with no sockets. Both of a room's are on one worker, unless it is "split".

A reply's delay runs from when its message was due to be sent, so a queue counts. A push's runs from
the time of the oldest event in it.
"""

import heapq
import multiprocessing
import statistics
import sys
import threading
import time
from collections import deque
from random import Random

import sqlalchemy as sa

import jackpot as jp
from examples.room_host import ROOMS, TABLES, Client, Worker, create_tables, row_of
from jackpot import codec
from jackpot.bots import Collector, Expert

URL = "postgresql+psycopg://"
PEOPLE = (0, 1)
WARM_UP, MEASURED = 8, 20
REACTION, HEARTBEAT = 1, 3
CASES = ["1:5", "1:10", "1:20", "1:30", "1:100", "2:20", "2:40", "2:20:split"]


def game_in_progress(seed):
    """A room that stands still, up to five minutes into its game."""
    rng = Random(seed)
    room, seen = jp.Room(state=jp.new_game(seed=seed), people=PEOPLE, bots=Expert), {}
    people = {seat: Collector(rng) for seat in PEOPLE}
    for now in range(rng.randrange(1, 300)):
        for seat, person in people.items():
            reply = room.receive(seat, {"cursor": seen.get(seat)}, now)
            seen[seat] = reply.cursor
            if reply.frame.legal and (action := person.act(reply.frame.view, reply.frame.news)):
                message = {"cursor": reply.cursor, "key": str(now), "action": action}
                room.receive(seat, codec.dumps(message), now)
    room.advance(now + 30)
    return room


class Person:
    def __init__(self, room, seat, inbox):
        self.client = Client(room, seat, lambda text: inbox.append((self, text, time.time())))
        self.bot, self.reply, self.news, self.due = Collector(Random(seat)), None, [], None

    def message(self):
        if self.reply is None:
            return '{"cursor": null}'
        message, frame = {"cursor": self.reply.cursor}, self.reply.frame
        if frame.view.phase is jp.Phase.OVER:
            message |= {"key": "again", "request": "rematch"}
        elif frame.legal and (action := self.bot.act(frame.view, self.news)):
            message |= {"key": str(time.time()), "action": action}
        self.news = []
        return codec.dumps(message)


def serve(seats, results):
    worker, inbox, rng, began = Worker(URL), deque(), Random(0), time.time()
    threading.Thread(target=worker.keep_ticking, daemon=True).start()
    queue, replies, pushes, cpu = [], [], [], None

    def plan(person, due):
        person.due = due
        heapq.heappush(queue, (due, id(person), person))

    for room, seat in seats:
        plan(Person(room, seat, inbox), began + rng.uniform(0, WARM_UP / 2))
    while (now := time.time()) < began + WARM_UP + MEASURED:
        if cpu is None and now > began + WARM_UP:
            cpu, replies, pushes = time.process_time(), [], []
        while inbox:
            person, text, at = inbox.popleft()
            first, person.reply = person.reply is None, codec.loads(text, jp.Reply)
            frame = person.reply.frame
            person.news += frame.news
            if frame.news and not first:
                pushes.append(frame.now - frame.news[0].at)
            if frame.view.holder == person.client.seat and at + REACTION < person.due:
                plan(person, at + REACTION)
        if queue[0][0] > now:
            time.sleep(min(queue[0][0] - now, 0.02))
            continue
        due, _, person = heapq.heappop(queue)
        if due == person.due:
            worker.receive(person.client, person.message())
            replies.append(time.time() - due)
            plan(person, due + HEARTBEAT)
    results.put((replies, pushes, (time.process_time() - cpu) / MEASURED))


def measure(case, samples):
    workers, rooms, *split = case.split(":")
    workers, rooms, engine = int(workers), int(rooms), sa.create_engine(URL, poolclass=sa.NullPool)
    TABLES.drop_all(engine)
    create_tables(URL)
    with engine.begin() as db:
        rows = [samples[number % len(samples)] | {"name": str(number)} for number in range(rooms)]
        db.execute(ROOMS.insert(), rows)
    seats = [[] for _ in range(workers)]
    for number in range(rooms):
        for seat in PEOPLE:
            seats[(number + seat * bool(split)) % workers].append((str(number), seat))
    results = multiprocessing.SimpleQueue()
    processes = [multiprocessing.Process(target=serve, args=(own, results)) for own in seats]
    for process in processes:
        process.start()
    replies, pushes, cpu = zip(*(results.get() for _ in processes), strict=True)
    for process in processes:
        process.join()
    columns = []
    for delays in (replies, pushes):
        cuts = statistics.quantiles([delay * 1e3 for each in delays for delay in each], n=100)
        columns += [f"{cuts[49]:>9,.0f}", f"{cuts[98]:>9,.0f}"]
    print(f"{case:<14}{''.join(columns)}{statistics.mean(cpu):>9.0%}", flush=True)


if __name__ == "__main__":
    samples = [row_of(game_in_progress(seed)) for seed in range(20)]
    size = statistics.median(len(row["snapshot"]) for row in samples) / 1000
    print(f"A room's snapshot: {size:.0f} kB. Delays in ms, and each worker's share of a core.")
    print(f"{'workers:rooms':<14}{'reply':>9}{'99th':>9}{'push':>9}{'99th':>9}{'CPU':>9}")
    for case in sys.argv[1:] or CASES:
        measure(case, samples)
