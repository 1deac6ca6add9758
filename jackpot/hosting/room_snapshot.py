"""A whole room as sealed lines, and back: a line of its own, then its table's snapshot."""

from collections import Counter
from collections.abc import Sequence

from jackpot.bot import BotFactory
from jackpot.codec.sealed import joined, seal, split, unseal
from jackpot.codec.stored_table import StoredRoom
from jackpot.hosting.attendance import Attendance
from jackpot.hosting.opening import Bots, for_every_seat, no_factory
from jackpot.hosting.room_runner import RoomBots, RoomRunner
from jackpot.hosting.table import Table


def write(runner: RoomRunner) -> str:
    attendance, seats = runner.attendance, range(runner.table.state.rules.players)
    stored = StoredRoom(
        game=runner.game,
        people=attendance.people,
        with_bots=frozenset(runner.bots.factories),
        failures=tuple(runner.bots.failures[seat] for seat in seats),
        grace_ms=attendance.grace,
        heard_ms=tuple(map(attendance.heard.get, seats)),
        asked_ms=tuple(map(attendance.asked.get, seats)),
        latest_ms=runner.latest,
        held=runner.held,
        starts=runner.starts,
        next_tags=runner.next_tags,
        ended=runner.ended,
    )
    return joined(seal(stored, runner.table.snapshot().splitlines()))


def read(
    text: str | bytes, bots: BotFactory | Bots | None, reuse: Table | None, max_size: int
) -> RoomRunner:
    stored, rest = unseal(split(text, max_size), StoredRoom, "room")
    players = len(stored.failures)
    room_bots = RoomBots(for_every_seat(bots, players), Counter(dict(enumerate(stored.failures))))
    if missing := stored.with_bots - room_bots.factories.keys():
        raise no_factory(min(missing))
    factories = [room_bots.factory(seat) for seat in range(players)]
    return RoomRunner(
        table=Table.restore(joined(rest), factories, reuse=reuse, max_size=max_size),
        attendance=Attendance(
            stored.people, stored.grace_ms, _by_seat(stored.heard_ms), _by_seat(stored.asked_ms)
        ),
        bots=room_bots,
        game=stored.game,
        latest=stored.latest_ms,
        held=stored.held,
        starts=stored.starts,
        next_tags=stored.next_tags,
        ended=stored.ended,
    )


def _by_seat(times: Sequence[int | None]) -> dict[int, int]:
    return {seat: at for seat, at in enumerate(times) if at is not None}
