"""Checks for the plain values that callers hand in, with errors that name the value."""

import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from operator import index
from typing import Any

from jackpot.errors import InvalidValue, invalid
from jackpot.messages import N_, Message

MAX_SAFE_INTEGER = 2**53 - 1
"""The largest whole number that JavaScript keeps exactly."""


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an int of over 4,300 digits, or over 640 at its strictest.
        return super().repr_int(x, level) if x.bit_length() < 2000 else "a huge number"


_SHORT = _Short()


def show(value: object) -> str:
    """A short, escaped form of any value, for a message."""
    return _SHORT.repr(value)


def bad_field(code: str, english: str, name: str, value: object, **limits: str) -> InvalidValue:
    """The error for a named value. A catalogue may translate the name, as a form's label."""
    return invalid(code, Message(english, field=Message(name), value=show(value), **limits), name)


def as_int(value: object, name: str, *, secret: bool = False) -> int:
    """A Python or NumPy integer as an int. True and 2.0 are mistakes, so they are refused."""
    if type(value) is int:
        return value
    if isinstance(value, Integral) and not isinstance(value, bool):
        with suppress(TypeError):  # NumPy calls its time spans integers, but they are not.
            return index(value)
    if secret:
        english = N_("{field} must be a whole number, not a {type}")
        sentence = Message(english, field=Message(name), type=type(value).__name__)
        raise invalid("not_a_whole_number", sentence, name)
    english = N_("{field} must be a whole number, not {value}")
    raise bad_field("not_a_whole_number", english, name, value)


def int_between(value: object, name: str, low: int, high: int) -> int:
    """A whole number from low to high."""
    number = as_int(value, name)
    if not low <= number <= high:
        english = N_("{field} must be from {low} to {high}, not {value}")
        raise bad_field("out_of_range", english, name, number, low=f"{low:,}", high=f"{high:,}")
    return number


def int_among(value: object, name: str, numbers: tuple[int, ...]) -> int:
    """One of a few whole numbers."""
    number = as_int(value, name)
    if number not in numbers:
        *choices, last = map(str, numbers)
        english = N_("{field} must be {choices} or {last}, not {value}")
        raise bad_field(
            "out_of_range", english, name, number, choices=", ".join(choices), last=last
        )
    return number


def listed(numbers: tuple[int, ...]) -> str:
    """Numbers as "4, 6 or 8"."""
    return f"{', '.join(map(str, numbers[:-1]))} or {numbers[-1]}"


def seconds_between(value: object, name: str, low: float, high: float) -> float:
    """A real number from low to high, as a float. NaN is in no range."""
    if isinstance(value, bool) or not isinstance(value, Real):
        english = N_("{field} must be a number of seconds, not {value}")
        raise bad_field("not_a_number", english, name, value)
    with suppress(OverflowError):
        seconds = float(as_int(value, name) if isinstance(value, Integral) else value)
        if low <= seconds <= high:
            return seconds
    english = N_("{field} must be from {low} to {high} seconds, not {value}")
    raise bad_field("out_of_range", english, name, value, low=f"{low:g}", high=f"{high:g}")


def as_items(value: object, name: str) -> Iterable[Any]:
    """The items of a collection, or the words of a text, split at spaces and commas."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes):
        return value
    raise InvalidValue(f"{name} must be a list or a text, not {show(value)}")
