"""Many small choices out of one value that Hypothesis draws."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import TypeVar

from hypothesis import strategies as st

T = TypeVar("T")

# Always the same size: Hypothesis copies one draw over another, and zeroes those that do not fit.
choice_bytes = st.binary(min_size=16, max_size=16)


class Choices:
    """Makes a choice from each byte in turn. Lower bytes choose earlier options.

    One draw is far cheaper than a draw for each choice, and bytes shrink towards zero. So every
    list of options starts with the one that gives the shortest and plainest game.
    """

    def __init__(self, raw: bytes) -> None:
        self._bytes = cycle(raw)

    def pick(self, options: Sequence[T]) -> T:
        return options[next(self._bytes) * len(options) // 256]

    def between(self, low: int, high: int) -> int:
        """Any whole number of a range, however wide."""
        size = (high - low).bit_length() // 8 + 1
        return low + int.from_bytes(islice(self._bytes, size)) * (high - low + 1) // (1 << 8 * size)

    def chance(self, percent: int) -> bool:
        """True so many times in a hundred, and shrinking to false."""
        return self.pick(range(100)) >= 100 - percent
