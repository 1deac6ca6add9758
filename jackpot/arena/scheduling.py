"""Playing fixtures here or on an executor, and handing their results back in order either way."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from itertools import islice
from typing import Generic, TypeVar
from uuid import UUID, uuid4

import attrs

from jackpot.arena.fixtures import Fixture
from jackpot.errors import InvalidValue
from jackpot.model.values import show

T = TypeVar("T")

# An executor does not say how many workers it has. So the games in flight start few, while an
# early stop is likeliest, and each that returns allows one more.
_FIRST_IN_FLIGHT, _MOST_IN_FLIGHT = 16, 256


@attrs.frozen
class _Task(Generic[T]):
    """One opaque argument, since Dask looks inside tuples and takes keywords as its own."""

    play: Callable[[Fixture], T]
    fixture: Fixture
    # Dask merges equal calls, so without this one match could cancel another's work.
    identity: UUID = attrs.field(factory=uuid4)


def play_in_order(
    play: Callable[[Fixture], T], fixtures: Iterator[Fixture], executor: Executor | None
) -> Generator[tuple[Fixture, T], None, None]:
    """Each fixture with its result. Closing the generator cancels the work that has not begun."""
    if executor is None:
        yield from ((fixture, play(fixture)) for fixture in fixtures)
        return
    flying: deque[tuple[Fixture, Future[T]]] = deque()
    allowed = _FIRST_IN_FLIGHT
    try:
        while True:
            for fixture in islice(fixtures, allowed - len(flying)):
                flying.append((fixture, executor.submit(_play, _Task(play, fixture))))
            if not flying:
                return
            result = flying[0][1].result()
            yield flying.popleft()[0], result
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


def _play(task: _Task[T]) -> T:
    return task.play(task.fixture)
