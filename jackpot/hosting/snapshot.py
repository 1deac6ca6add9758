"""A whole table as sealed lines, and back.

The first line has all that it takes to play on, and the `transcript` follows. The seal refuses any
damage, so what is inside it is taken on trust.
"""

from collections.abc import Sequence

import attrs

from jackpot.bot import BotFactory
from jackpot.codec.fields import TAGS
from jackpot.codec.lines import log_lines
from jackpot.codec.sealed import seal, unseal
from jackpot.codec.stored_table import (
    StoredBot,
    StoredClock,
    StoredKey,
    StoredSeat,
    StoredSeatChange,
    StoredTable,
    StoredWake,
)
from jackpot.hosting.clock import GameClock
from jackpot.hosting.history import History
from jackpot.hosting.interests import as_interests
from jackpot.hosting.opening import Bots, for_every_seat, no_factory
from jackpot.hosting.runner import Runner
from jackpot.hosting.seated import Seated
from jackpot.hosting.transcript import Transcript
from jackpot.model.log import Settings

_KINDS = {tag: kind for kind, tag in TAGS.items()}


def write(runner: Runner, clock: GameClock, transcript: Transcript) -> list[str]:
    return seal(_store(runner, clock), transcript.record + transcript.recent)


def read(
    lines: Sequence[str], bots: BotFactory | Bots | None
) -> tuple[Runner, GameClock, Transcript]:
    stored, rest = unseal(lines, StoredTable, "table")
    transcript = Transcript.of(rest, stored.cursor)
    if stored.tags is None:
        stored, transcript = _from_version_1(stored, transcript)
    clock = stored.clock
    return (
        _runner(stored, _history(stored, transcript), bots),
        GameClock(clock.offset_ms, clock.latest_ms, clock.paused_at_ms, clock.guessed),
        transcript,
    )


def _from_version_1(stored: StoredTable, transcript: Transcript) -> tuple[StoredTable, Transcript]:
    """Its tags were in the record's header alone, and its pace and bots' seats not there at all."""
    old = transcript.header()
    bot_seats = frozenset(range(old.start.rules.players)) - stored.people
    header = log_lines(old.start, bot_seats, [Settings(old.tags, stored.pace)], 0)
    record = (*header, *transcript.record[1:])
    return attrs.evolve(stored, tags=old.tags), attrs.evolve(transcript, record=record)


def _store(runner: Runner, clock: GameClock) -> StoredTable:
    history, agenda = runner.history, runner.agenda
    wakes = {seat: StoredWake(due, rank) for due, rank, seat in agenda.wakes()}

    def asleep_until(seated: Seated) -> tuple[tuple[str, str], ...] | None:
        if seated.interests is None or seated.seat not in agenda.asleep:
            return None
        return tuple((TAGS[kind], whom) for kind, whom in seated.interests.wake_on)

    def bot(seated: Seated) -> StoredBot:
        return StoredBot(seed=seated.seed, rng=seated.rng, failures=seated.failures)

    return StoredTable(
        state=history.state,
        seed=runner.seed,
        pace=runner.pace,
        clock=StoredClock(clock.offset, clock.latest, clock.paused_at, clock.guessed),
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
            StoredSeatChange(seat=seat, due_ms=due, bot=None if to is None else bot(to))
            for seat, (due, to) in runner.seat_changes.items()
        ),
        keys=tuple(
            tuple(StoredKey(key, action) for key, action in history.keys.get(seat, {}).items())
            for seat in range(history.state.rules.players)
        ),
        cursor=len(history.events),
        idle_wakes=runner.idle_wakes,
        free_to_pass_since=history.free_to_pass_since,
        round_began=history.round_began,
        tags=history.settings.tags,
        taken_over=history.settings.taken_over,
    )


def _history(stored: StoredTable, transcript: Transcript) -> History:
    header = transcript.header()
    assert stored.tags is not None
    settings = Settings(stored.tags, stored.pace, stored.taken_over)
    history = History(header.start, settings, header.bot_seats)
    history.log, history.events = transcript.unread()
    history.state, history.last = stored.state, (len(history.log), stored.state)
    history.keys = {
        seat: {used.key: used.action for used in keys} for seat, keys in enumerate(stored.keys)
    }
    history.free_to_pass_since = stored.free_to_pass_since
    history.round_began = stored.round_began
    return history


def _runner(stored: StoredTable, history: History, bots: BotFactory | Bots | None) -> Runner:
    factories = for_every_seat(bots, history.state.rules.players)

    def seated(seat: int, bot: StoredBot) -> Seated:
        if seat not in factories:
            raise no_factory(seat)
        return Seated(seat, factories[seat], seed=bot.seed, rng=bot.rng, failures=bot.failures)

    runner = Runner(history, stored.pace, stored.seed, stored.people)
    runner.idle_wakes = stored.idle_wakes
    for each in stored.bots:
        seat, agenda = each.seat, runner.agenda
        runner.bots[seat] = bot = seated(seat, each.bot)
        wake = None if each.wake is None else (each.wake.due_ms, each.wake.rank, seat)
        if each.asleep_until is None:
            agenda.put_back(seat, each.timing, wake, listening=each.listening)
        else:
            wake_on = {_KINDS[tag]: whom for tag, whom in each.asleep_until}
            bot.interests = as_interests(wake_on, seat)
            agenda.put_back(seat, each.timing, None, listening=False)
            agenda.sleep(seat, bot.interests.topics, wake)
    for later in stored.handovers:
        to = None if later.bot is None else seated(later.seat, later.bot)
        runner.seat_later(later.seat, to, later.due_ms)
    return runner
