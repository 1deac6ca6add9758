"""Playing pairs here or on an executor, and handing them back in order either way."""

import pickle
from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from time import perf_counter
from typing import TypeAlias
from uuid import UUID, uuid4

import attrs

from jackpot.arena.matchup import BotCrash, Matchup, name_of
from jackpot.arena.scoring import Report, report
from jackpot.errors import InvalidValue, JackpotError

Pair: TypeAlias = tuple[Report, Report]

# A batch is long enough to hide the cost of sending it, and short enough that progress is smooth
# and a stop wastes little.
_BATCH_SECONDS = 0.1
_MOST_PAIRS = 64
# An executor does not say how many workers it has. So the batches in flight start few, while a
# game's length is unknown and an early stop is likeliest, and each that returns allows one more.
_FIRST_IN_FLIGHT = 16
_MOST_IN_FLIGHT = 256
_MOST_IN_FLIGHT_WITH_RECORDS = 64

_ADVICE = "Define it at the top level of a module, and give it options with functools.partial."


@attrs.frozen
class _Batch:
    """One opaque argument, since Dask looks inside tuples and takes keywords as its own."""

    matchup: Matchup | bytes
    pairs: range
    keep_losses: bool
    # Dask merges equal calls, so without this one match could cancel another's work.
    identity: UUID = attrs.field(factory=uuid4)


@attrs.frozen
class _Played:
    """A batch's pairs, up to any failure. An early stop may yet come before that failure."""

    pairs: list[Pair]
    seconds: float
    failure: JackpotError | None


def play_pairs(
    matchup: Matchup, count: int, executor: Executor | None, keep_losses: bool
) -> Generator[Pair, None, None]:
    """So many pairs, in order. Closing the generator cancels the work that has not begun."""
    if executor is None:
        return (_play_pair(matchup, pair, keep_losses) for pair in range(count))
    return _play_on(executor, matchup, count, keep_losses)


def _play_pair(matchup: Matchup, pair: int, keep_losses: bool) -> Pair:
    return report(matchup, 2 * pair, keep_losses), report(matchup, 2 * pair + 1, keep_losses)


def _play_on(
    executor: Executor, matchup: Matchup, count: int, keep_losses: bool
) -> Generator[Pair, None, None]:
    parcel = _pack(matchup) if isinstance(executor, ProcessPoolExecutor) else matchup
    most = _MOST_IN_FLIGHT_WITH_RECORDS if keep_losses else _MOST_IN_FLIGHT
    flying: deque[Future[_Played]] = deque()
    allowed, sent, received, seconds = _FIRST_IN_FLIGHT, 0, 0, 0.0
    try:
        while received < count:
            while sent < count and len(flying) < allowed:
                size = _batch_size(count - sent, received, seconds)
                batch = _Batch(parcel, range(sent, sent + size), keep_losses)
                flying.append(executor.submit(_play_batch, batch))
                sent += size
            played = flying[0].result()
            flying.popleft()
            yield from played.pairs
            if isinstance(played.failure, BotCrash):
                raise matchup.with_bots(played.failure)
            if played.failure is not None:
                raise played.failure
            received += len(played.pairs)
            seconds += played.seconds
            allowed = min(allowed + 1, most)
    finally:
        for future in reversed(flying):
            future.cancel()


def _batch_size(left: int, timed: int, seconds: float) -> int:
    """Batches shrink towards the end, so that the workers finish together."""
    by_time = int(_BATCH_SECONDS * timed / seconds) if seconds else timed
    return max(1, min(by_time, left // 8, _MOST_PAIRS))


def _play_batch(batch: _Batch) -> _Played:
    matchup = _unpack(batch.matchup) if isinstance(batch.matchup, bytes) else batch.matchup
    pairs, failure, start = [], None, perf_counter()
    try:
        for pair in batch.pairs:
            pairs.append(_play_pair(matchup, pair, batch.keep_losses))
    except JackpotError as error:
        vars(error).pop("bots", None)  # They may not survive the trip, and the caller has them.
        failure = error
    return _Played(pairs, perf_counter() - start, failure)


def _pack(matchup: Matchup) -> bytes:
    """Pickle by hand, because a process pool breaks for good on a task that it cannot load."""
    for bot in (*matchup.a, *matchup.b):
        try:
            pickle.dumps(bot)
        except Exception as error:
            raise InvalidValue(
                f"{name_of([bot])} cannot be pickled for a process pool ({error}). {_ADVICE}"
            ) from error
    return pickle.dumps(matchup)


def _unpack(parcel: bytes) -> Matchup:
    try:
        matchup: Matchup = pickle.loads(parcel)
    except Exception as error:
        raise InvalidValue(f"A worker process cannot load a bot ({error}). {_ADVICE}") from error
    return matchup
