"""A whole room as sealed lines, and back: a line of its own, then its table's snapshot."""

from collections import Counter
from collections.abc import Sequence

from jackpot.bot import BotFactory
from jackpot.codec.sealed import joined, seal, split, unseal
from jackpot.codec.stored_table import StoredRoom
from jackpot.hosting.attendance import Attendance
from jackpot.hosting.opening import Bots, for_every_seat, no_factory
from jackpot.hosting.sitting import Bench, Sitting
from jackpot.hosting.table import Table


def write(sitting: Sitting) -> str:
    attendance, seats = sitting.attendance, range(sitting.table.state.rules.players)
    stored = StoredRoom(
        game=sitting.game,
        people=attendance.people,
        with_bots=frozenset(sitting.bench.factories),
        failures=tuple(sitting.bench.failures[seat] for seat in seats),
        grace_ms=attendance.grace,
        heard_ms=tuple(map(attendance.heard.get, seats)),
        asked_ms=tuple(map(attendance.asked.get, seats)),
        latest_ms=sitting.latest,
        held=sitting.held,
        starts=sitting.starts,
        next_tags=sitting.next_tags,
        ended=sitting.ended,
    )
    return joined(seal(stored, sitting.table.snapshot().splitlines()))


def read(
    text: str | bytes, bots: BotFactory | Bots | None, reuse: Table | None, max_size: int
) -> Sitting:
    stored, rest = unseal(split(text, max_size), StoredRoom, "room")
    players = len(stored.failures)
    bench = Bench(for_every_seat(bots, players), Counter(dict(enumerate(stored.failures))))
    if missing := stored.with_bots - bench.factories.keys():
        raise no_factory(min(missing))
    factories = [bench.factory(seat) for seat in range(players)]
    return Sitting(
        table=Table.restore(joined(rest), factories, reuse=reuse, max_size=max_size),
        attendance=Attendance(
            stored.people, stored.grace_ms, _by_seat(stored.heard_ms), _by_seat(stored.asked_ms)
        ),
        bench=bench,
        game=stored.game,
        latest=stored.latest_ms,
        held=stored.held,
        starts=stored.starts,
        next_tags=stored.next_tags,
        ended=stored.ended,
    )


def _by_seat(times: Sequence[int | None]) -> dict[int, int]:
    return {seat: at for seat, at in enumerate(times) if at is not None}
