"""A limit on how often something may happen."""

from collections.abc import Callable, Hashable

from .settings import Rate


class Throttle:
    """A token bucket for each sender."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate = rate
        self._clock = clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}  # How many were left, and when.

    def allows(self, sender: Hashable) -> bool:
        """Whether the sender may do one more now. If so, it is counted."""
        rate, now = self._rate, self._clock()
        left, then = self._buckets.get(sender, (rate.burst, now))
        left = min(rate.burst, left + (now - then) * rate.per_second)
        self._buckets[sender] = (left - 1 if left >= 1 else left, now)
        return left >= 1

    def refund(self, sender: Hashable) -> None:
        """Take back the sender's last one, which came to nothing."""
        left, then = self._buckets[sender]
        self._buckets[sender] = (left + 1, then)

    def forget(self, sender: Hashable) -> None:
        self._buckets.pop(sender, None)
