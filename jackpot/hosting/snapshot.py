"""A whole table as JSON Lines, and back.

The first line has all that it takes to play on. Then comes the `transcript`, and last, checksums.
While they hold, the transcript is taken on trust, unread. If they do not, as when an editor has
changed the line ends, the game is replayed, and the first line is put back in its written form.
That names any damage, or finds none.
"""

from collections.abc import Iterator
from typing import Any

from jackpot.bot import BotFactory
from jackpot.codec import converter
from jackpot.codec.checks import check_seats
from jackpot.codec.errors import Malformed, explain
from jackpot.codec.fields import TAGS
from jackpot.codec.lines import numbered_lines, replay_line
from jackpot.codec.stored import RecordHeader
from jackpot.codec.stored_table import (
    StoredBot,
    StoredClock,
    StoredEnd,
    StoredHandover,
    StoredPace,
    StoredSeat,
    StoredTable,
    StoredWake,
)
from jackpot.codec.text import as_text, render
from jackpot.codec.versions import agrees
from jackpot.engine.legality import CLOSED
from jackpot.errors import DecodeError, InvalidValue
from jackpot.hosting.clock import GameClock
from jackpot.hosting.history import History
from jackpot.hosting.interests import Interests, as_interests
from jackpot.hosting.lag import MAX_KEY_LENGTH, MAX_KEYS, Keys
from jackpot.hosting.opening import Bots, bots_by_seat
from jackpot.hosting.runner import Runner
from jackpot.hosting.seated import Seated
from jackpot.hosting.transcript import Transcript, checksum, parse
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.time import to_ms


def write(runner: Runner, clock: GameClock, keys: Keys, transcript: Transcript) -> str:
    head = render(converter.write(_store(runner, clock, keys))) + "\n"
    record = (transcript.header, transcript.steps)
    return "".join((head, *record, *transcript.recent, _last_line(head, transcript)))


def read(
    given: str | bytes, bots: BotFactory | Bots | None, max_size: int
) -> tuple[Runner, GameClock, Keys, Transcript]:
    text = as_text(given, max_size)
    lines = ((number, parse(match[0], number)) for number, match in numbered_lines(text))
    number, data = next(lines, (1, None))
    if data is None:
        raise DecodeError(f"line {number}: the snapshot is empty")
    if isinstance(data, dict) and data.get("type") == "record":
        raise DecodeError(f"line {number}: this is a record. Use Record.loads, then Table.resume")
    stored: StoredTable = converter.read(data, StoredTable, number)

    start, end = text.find("\n") + 1, text.rfind("\n", 0, -1) + 1
    transcript = Transcript.cut_from(text, start, end, stored.cursor)
    last = None
    if text[end:] == _last_line(text[:start], transcript):
        history = transcript.begin_history()
        history.state, history.last = stored.state, (transcript.step_count, stored.state)
        history.free_to_pass_since, history.round_began = (
            stored.free_to_pass_since,
            stored.round_began,
        )
    else:
        history, last = _replay(lines)
        transcript = Transcript.of(history)
    try:
        _check(stored, history)
        pace = Pace(stored.pace.reaction, stored.pace.between_rounds, stored.pace.idle_pass)
    except (Malformed, InvalidValue) as error:
        raise explain(error, number) from None
    if last and last.table_crc32 != checksum(
        render(_as_written(converter.write(stored), data)) + "\n"
    ):
        raise DecodeError(f"line {number}: this is damaged or was edited: its checksum is wrong")
    clock = GameClock(stored.clock.offset_ms, stored.clock.latest_ms, stored.clock.paused_at_ms)
    return (
        _runner(stored, history, pace, bots),
        clock,
        Keys(dict(enumerate(stored.keys))),
        transcript,
    )


def _as_written(ours: Any, given: Any) -> Any:
    """Data in our order and form, less the keys that an earlier release did not write."""
    if isinstance(ours, dict) and isinstance(given, dict):
        return {
            key: given[key] if key == "version" else _as_written(value, given[key])
            for key, value in ours.items()
            if key in given
        }
    if isinstance(ours, list) and isinstance(given, list) and len(ours) == len(given):
        return list(map(_as_written, ours, given))
    return ours


def _last_line(head: str, transcript: Transcript) -> str:
    history = checksum("".join(transcript.recent), transcript.record_checksum)
    return render(converter.write(StoredEnd(checksum(head), history))) + "\n"


def _store(runner: Runner, clock: GameClock, keys: Keys) -> StoredTable:
    history, agenda, pace = runner.history, runner.agenda, runner.pace
    wakes = {seat: StoredWake(due, rank) for due, rank, seat in agenda.wakes()}

    def asleep_until(seated: Seated) -> tuple[tuple[str, str], ...] | None:
        if seated.interests is None or seated.seat not in agenda.asleep:
            return None
        return tuple((TAGS[kind], whom) for kind, whom in seated.interests.wake_on)

    def bot(seated: Seated) -> StoredBot:
        return StoredBot(
            seed=seated.seed,
            rng=seated.rng,
            failures=seated.failures,
        )

    return StoredTable(
        state=history.state,
        seed=runner.seed,
        pace=StoredPace(pace.reaction, pace.between_rounds, pace.idle_pass),
        clock=StoredClock(clock.offset, clock.latest, clock.paused_at),
        people=runner.people,
        bots=tuple(
            StoredSeat(
                seat=seat,
                bot=bot(seated),
                timing=agenda.timings[seat],
                wake=wakes.get(seat),
                listening=seat in agenda.listening,
                asleep_until=asleep_until(seated),
            )
            for seat, seated in sorted(runner.bots.items())
        ),
        handovers=tuple(  # In their own order, which settles a tie.
            StoredHandover(seat=seat, due_ms=due, bot=None if to is None else bot(to))
            for seat, (due, to) in runner.handovers.items()
        ),
        keys=tuple(keys.by_seat.get(seat, ()) for seat in range(history.state.rules.players)),
        cursor=len(history.events),
        idle_wakes=runner.idle_wakes,
        free_to_pass_since=history.free_to_pass_since,
        round_began=history.round_began,
    )


def _runner(
    stored: StoredTable, history: History, pace: Pace, bots: BotFactory | Bots | None
) -> Runner:
    players = history.state.rules.players
    factories = bots_by_seat([bots] * players if callable(bots) else bots, players)

    def seated(seat: int, bot: StoredBot) -> Seated:
        if seat not in factories:
            raise InvalidValue(
                f"bots has no factory for seat {seat}, which a bot plays or will take"
            )
        return Seated(
            seat,
            factories[seat],
            seed=bot.seed,
            rng=bot.rng,
            failures=bot.failures,
        )

    runner = Runner(history, pace, stored.seed, stored.people)
    runner.idle_wakes = stored.idle_wakes
    for each in stored.bots:
        runner.bots[each.seat] = seated(each.seat, each.bot)
        wake = None if each.wake is None else (each.wake.due_ms, each.wake.rank, each.seat)
        if (interests := _interests(each)) is None:
            runner.agenda.put_back(each.seat, each.timing, wake, listening=each.listening)
        else:
            runner.bots[each.seat].interests, runner.agenda.timings[each.seat] = (
                interests,
                each.timing,
            )
            runner.agenda.sleep(each.seat, interests.topics, wake)
    for later in stored.handovers:
        to = None if later.bot is None else seated(later.seat, later.bot)
        runner.seat_later(later.seat, to, later.due_ms)
    return runner


def _interests(stored: StoredSeat) -> Interests | None:
    if stored.asleep_until is None:
        return None
    kinds = {tag: kind for kind, tag in TAGS.items()}
    try:
        return as_interests(
            {kinds.get(tag): whom for tag, whom in stored.asleep_until}, stored.seat
        )
    except InvalidValue as error:
        raise DecodeError(f"line 1, bots: {error}") from None


def _replay(lines: Iterator[tuple[int, Any]]) -> tuple[History, StoredEnd]:
    """The history in the lines after the first, checked by playing it, and the last line."""

    def next_line() -> tuple[int, Any]:
        if (line := next(lines, None)) is None:
            raise DecodeError("the snapshot is cut short: its last line is missing")
        return line

    number, data = next_line()
    header = converter.read(data, RecordHeader, number)
    history = History(header.start, header.tags)
    number, data = next_line()
    while not (isinstance(data, dict) and "type" in data):
        step, _ = replay_line(history.state, data, number)
        history.add(step.action, step.clock, step.source)
        number, data = next_line()
    first, recent = number, []
    while not (isinstance(data, dict) and "table_crc32" in data):
        recent.append(converter.read(data, Event, number))
        number, data = next_line()
    if not agrees(recent, history.events[max(0, len(history.events) - len(recent)) :]):
        raise DecodeError(f"line {first}: these events are not the ones that the actions lead to")
    last = converter.read(data, StoredEnd, number)
    for number, _ in lines:
        raise DecodeError(f"line {number}: more text follows the end of the snapshot")
    return history, last


def _check(stored: StoredTable, history: History) -> None:
    """The first line's parts fit each other, and the history."""
    state, now = history.state, to_ms(history.state.clock)
    check_seats(stored, stored.state.rules.players)
    in_round = state.phase not in CLOSED
    fits = {
        "state": agrees(stored.state, state) and state.rules == history.start.rules,
        "bots": len({each.seat for each in stored.bots}) == len(stored.bots)
        and all(
            each.listening if each.wake is None else in_round and each.wake.due_ms >= now
            for each in stored.bots
            if each.asleep_until is None
        ),
        "handovers": len({later.seat for later in stored.handovers}) == len(stored.handovers)
        and all(later.due_ms >= now for later in stored.handovers),
        "keys": all(
            len(keys) <= MAX_KEYS and max(map(len, keys), default=0) <= MAX_KEY_LENGTH
            for keys in stored.keys
        ),
        "free_to_pass_since": stored.free_to_pass_since
        == history.free_to_pass_since
        <= state.clock,
        "cursor": stored.cursor == len(history.events),
        "round_began": stored.round_began == history.round_began <= len(history.events),
    }
    for field, holds in fits.items():
        if not holds:
            raise Malformed("an impossible table: this does not fit the rest", field=field)
