"""Checks for the plain values that callers hand in, with errors that name the value."""

import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from operator import index
from typing import Any

from jackpot.errors import InvalidValue

MAX_SAFE_INTEGER = 2**53 - 1
"""The largest whole number that JavaScript keeps exactly."""


def show(value: object) -> str:
    """A short, escaped form of any value, for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"


def as_int(value: object, name: str, *, secret: bool = False) -> int:
    """A Python or NumPy integer as an int. True and 2.0 are mistakes, so they are refused."""
    if type(value) is int:
        return value
    if isinstance(value, Integral) and not isinstance(value, bool):
        with suppress(TypeError):  # NumPy calls its time spans integers, but they are not.
            return index(value)
    given = f"a {type(value).__name__}" if secret else show(value)
    raise InvalidValue(f"{name} must be a whole number, not {given}")


def int_between(value: object, name: str, low: int, high: int) -> int:
    """A whole number from low to high."""
    number = as_int(value, name)
    if not low <= number <= high:
        raise InvalidValue(f"{name} must be from {low:,} to {high:,}, not {show(number)}")
    return number


def int_among(value: object, name: str, numbers: tuple[int, ...]) -> int:
    """One of a few whole numbers."""
    number = as_int(value, name)
    if number not in numbers:
        raise InvalidValue(f"{name} must be {listed(numbers)}, not {show(number)}")
    return number


def listed(numbers: tuple[int, ...]) -> str:
    """Numbers as "4, 6 or 8"."""
    return f"{', '.join(map(str, numbers[:-1]))} or {numbers[-1]}"


def seconds_between(value: object, name: str, low: float, high: float) -> float:
    """A real number from low to high, as a float. NaN is in no range."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InvalidValue(f"{name} must be a number of seconds, not {show(value)}")
    with suppress(OverflowError):
        seconds = float(as_int(value, name) if isinstance(value, Integral) else value)
        if low <= seconds <= high:
            return seconds
    raise InvalidValue(f"{name} must be from {low:g} to {high:g} seconds, not {show(value)}")


def as_items(value: object, name: str) -> Iterable[Any]:
    """The items of a collection, or the words of a text, split at spaces and commas."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes):
        return value
    raise InvalidValue(f"{name} must be a list or a text, not {show(value)}")
