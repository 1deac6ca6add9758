"""Time (K1). Sums are done in whole milliseconds, so equal instants are always equal floats."""

from math import floor
from typing import Any, SupportsFloat

from jackpot.model.values import seconds_between

MIN_CLOCK, MAX_CLOCK = -1e12, 1e12


def to_ms(seconds: float) -> int:
    """The nearest millisecond. Halves go up, so that a shift in time does not change a rounding."""
    return floor(seconds * 1000.0 + 0.5)


def as_clock(clock: Any, name: str = "clock") -> float:
    """A checked timestamp, in seconds, rounded to the millisecond."""
    if (type(clock) is not float and type(clock) is not int) or not MIN_CLOCK <= clock <= MAX_CLOCK:
        clock = seconds_between(clock, name, MIN_CLOCK, MAX_CLOCK)
    ms: int = floor(clock * 1000.0 + 0.5)  # As `to_ms`, which every step would pay to call.
    return ms / 1000


def as_duration(seconds: SupportsFloat, name: str, low: float, high: float) -> float:
    """A checked length of time, in seconds, rounded to the millisecond."""
    return to_ms(seconds_between(seconds, name, low, high)) / 1000


def later(at: float, seconds: float) -> float:
    """The instant so many seconds after another, free of floating-point drift."""
    return (to_ms(at) + to_ms(seconds)) / 1000
