"""Playing fixtures here or on an executor, and handing their results back in order either way."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from itertools import islice
from time import perf_counter
from typing import Generic, TypeVar
from uuid import UUID, uuid4

import attrs

from jackpot.arena.fixtures import Fixture
from jackpot.errors import InvalidValue, JackpotError
from jackpot.model.values import show

T = TypeVar("T")

# A batch is long enough to hide the cost of sending it, and short enough that progress is smooth
# and a stop wastes little.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 128
# An executor does not say how many workers it has. So the batches in flight start few, while a
# game's length is unknown and an early stop is likeliest, and each that returns allows one more.
_FIRST_IN_FLIGHT, _MOST_IN_FLIGHT = 16, 256


@attrs.frozen
class _Batch(Generic[T]):
    """One opaque argument, since Dask looks inside tuples and takes keywords as its own."""

    play: Callable[[Fixture], T]
    fixtures: list[Fixture]
    # Dask merges equal calls, so without this one match could cancel another's work.
    identity: UUID = attrs.field(factory=uuid4)


@attrs.frozen
class _Finished(Generic[T]):
    """A batch's results, up to any failure. An early stop may yet come before that failure."""

    results: list[T]
    seconds: float
    failure: JackpotError | None


def play_in_order(
    play: Callable[[Fixture], T], fixtures: Iterator[Fixture], count: int, executor: Executor | None
) -> Generator[tuple[Fixture, T], None, None]:
    """Each fixture with its result. Closing the generator cancels the work that has not begun.

    :param count: How many fixtures there are at most.
    """
    if executor is None:
        yield from ((fixture, play(fixture)) for fixture in fixtures)
        return
    flying: deque[tuple[list[Fixture], Future[_Finished[T]]]] = deque()
    allowed, unsent, timed, seconds = _FIRST_IN_FLIGHT, count, 0, 0.0
    try:
        while True:
            while len(flying) < allowed and (
                batch := list(islice(fixtures, _batch_size(unsent, timed, seconds)))
            ):
                flying.append((batch, executor.submit(_play_batch, _Batch(play, batch))))
                unsent -= len(batch)
            if not flying:
                return
            finished = flying[0][1].result()
            yield from zip(flying.popleft()[0], finished.results, strict=False)
            if finished.failure is not None:
                raise finished.failure
            timed, seconds = timed + len(finished.results), seconds + finished.seconds
            allowed = min(allowed + 1, _MOST_IN_FLIGHT)
    finally:
        for _, future in reversed(flying):
            future.cancel()


def check_executor(executor: object) -> None:
    """Raise `InvalidValue` unless it is an executor or ``None``."""
    if executor is not None and not isinstance(executor, Executor):
        hint = ": use its get_executor()" if hasattr(executor, "get_executor") else ""
        raise InvalidValue(
            f"executor must be a concurrent.futures.Executor, not {show(executor)}{hint}"
        )


def _batch_size(unsent: int, timed: int, seconds: float) -> int:
    """Batches shrink towards the end, so that the workers finish together."""
    by_time = int(_BATCH_SECONDS * timed / seconds) if seconds else timed
    return max(1, min(by_time, unsent // 8, _LARGEST_BATCH))


def _play_batch(batch: _Batch[T]) -> _Finished[T]:
    results, failure, start = [], None, perf_counter()
    try:
        for fixture in batch.fixtures:
            results.append(batch.play(fixture))
    except JackpotError as error:
        failure = error
    return _Finished(results, perf_counter() - start, failure)
