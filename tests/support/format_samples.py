"""The saved samples, and the facts about a game by which their ends are pinned."""

from hashlib import sha256
from pathlib import Path

import jackpot as jp

FOLDER = Path(__file__).parent.parent / "codec" / "format1"


def facts(state):
    """A state through its public fields, with no help from the codec."""
    return {
        "phase": str(state.phase),
        "clock": state.clock,
        "deals": state.deals,
        "moves": state.moves,
        "score": list(state.score),
        "winner": state.winner and str(state.winner),
        "tells": " ".join(state.tells),
        "hands": " / ".join(" ".join(map(str, hand)) for hand in state.hands),
        "stock": " ".join(map(str, state.stock)),
        "discard": " ".join(map(str, state.discard)),
        "signs": " / ".join(" ".join(sign) for sign in state.signs),
        "events": " ".join(type(event).__name__ for event in state.events),
    }


def end_of(record):
    """How a record ends, with a digest of every state on the way."""
    trail = repr([facts(state) for _, _, state in record.steps()])
    return {**facts(record.final), "trail": sha256(trail.encode()).hexdigest()}


def within(old, new):
    """Whether newer data has all of the older, unchanged but for its version and added keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        kept = old.keys() - {"version"}
        return kept <= new.keys() and all(within(old[key], new[key]) for key in kept)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(within, old, new))
    return (type(old), old) == (type(new), new)


class Steady:
    """The bot in the sample snapshots. Shipped bots may change, and this one must not."""

    def __init__(self, rng):
        self.rng, self.heard = rng, 0

    def act(self, view, news):
        self.heard += len(news)
        if view.holder == view.seat and not view.beat:
            return jp.Pass(view.seat, view.hand[(self.heard + int(self.rng.random() * 5)) % 5])
        return jp.Wait(2) if self.rng.random() < 0.5 else None


def play_on(table):
    """What a sample snapshot's table shows, and how it goes on."""
    now = 1_800_000_400
    before = {"paused": table.paused, "bots": sorted(table.bot_seats), "cursor": table.cursor}
    while (wakeup := table.next_wakeup) is not None and wakeup < now:  # With no outage.
        table.advance(wakeup)
    table.unpause(now)
    table.submit(0, jp.Fire(0, table.state.tells[0]), now, key="first")  # It is a repeat.
    table.advance(now + 30)
    sources = sha256(repr(tuple(table.record.sources)).encode()).hexdigest()
    return {**before, **end_of(table.record), "sources": sources, "tags": dict(table.record.tags)}


def room_plays_on(room):
    """What a sample room says to seat 0, who stays for a while, and how its game goes on."""
    cursor, said = None, []
    for now in range(1_800_000_100, 1_800_000_180, 4):
        reply = room.receive(0, {"cursor": cursor}, now)
        frame, cursor = reply.frame, reply.cursor
        seats = "".join(map(str, sorted(frame.bot_seats)))
        said.append(f"{reply.game} {frame.cursor} {frame.paused} {seats} {len(reply.conceding)}")
    return {"said": said, **end_of(room.table.record), "tags": dict(room.table.record.tags)}
