"""A limit on how often something may happen."""

from collections.abc import Callable, Hashable

from cachetools import LRUCache

from .settings import Rate


class Throttle:
    """A token bucket for each of the latest senders."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate, self._clock = rate, clock
        self._left_at: LRUCache[Hashable, tuple[float, float]] = LRUCache(10_000)

    def allows(self, sender: Hashable, cost: int = 1) -> bool:
        """Whether the sender may do one more now. If so, its cost is counted."""
        rate, now = self._rate, self._clock()
        left, then = self._left_at.get(sender, (rate.burst, now))
        left = min(rate.burst, left + max(0, now - then) * rate.per_second)
        self._left_at[sender] = (left - cost if left >= 1 else left, now)
        return left >= 1
