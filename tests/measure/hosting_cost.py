"""What hosting costs as a game grows: ``python tests/measure/hosting_cost.py``. All in CPU time."""

from random import Random
from statistics import median
from time import process_time

import jackpot as jp
from jackpot import codec
from jackpot.bots import Collector, Expert


def timed(function, *arguments):
    start = process_time()
    function(*arguments)
    return process_time() - start


def requests(label, room, bots, *, cache):
    """Restore, receive and snapshot, for a person who speaks twice a second and passes."""
    person, text, cached = Collector(Random(0)), room.snapshot(), None
    message, costs = {"cursor": None}, {100: [], 600: []}
    for turn in range(10_000):
        start = process_time()
        room = jp.Room.restore(text, bots, reuse=cached)
        reply = room.receive(0, codec.dumps(message), turn / 2)
        text, _ = room.snapshot(), codec.dumps(reply)
        spent, frame, cached = process_time() - start, reply.frame, room if cache else None
        for move, near in costs.items():
            if abs(frame.view.moves - move) <= 50:
                near.append(spent)
        if frame.view.moves > 650 or frame.view.phase is jp.Phase.OVER:
            break
        message = {"cursor": reply.cursor}
        if frame.legal and (action := person.act(frame.view, frame.news)):
            message |= {"key": str(turn), "action": action}
    early, late = (median(near) * 1e3 for near in costs.values())
    print(f"{label}: {early:.1f} ms at move 100, {late:.1f} at 600, in {len(text) / 1e3:.0f} kB")


def appending():
    def append(count):
        table, written = jp.Table(seed=1), 0
        change = jp.SetSign(0, table.state.tells[0])
        for _ in range(count):
            table.submit(0, change, 0)
            written += len(table.record.lines(since=written))

    ratio = timed(append, 40_000) / timed(append, 4_000)
    print(f"Appending 40,000 sign changes, over 4,000: {ratio:.1f}x")


if __name__ == "__main__":
    START, QUICK = jp.new_game(jp.Rules(word="JACKPOTS" * 2), seed=3), jp.Pace(idle_pass=0.5)
    everyone = jp.Room(state=START, people=range(8), pace=QUICK, grace=None)
    requests("People only", everyone, None, cache=False)
    for label, cache in (("Seven Experts, with reuse", True), ("Seven Experts, without", False)):
        requests(label, jp.Room(state=START, people=[0], bots=Expert), Expert, cache=cache)
    appending()
