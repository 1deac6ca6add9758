"""The kinds of range that an option can have, and how a field of `Rules` declares one.

A range checks a value and describes itself. The codec, the schema, the strategies, the command's
flags and the manual's table each know these kinds, and none of them knows an option by name.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex, TypeAlias

import attrs

from jackpot.messages import N_
from jackpot.model.time import as_duration
from jackpot.model.values import bad_field, int_among, int_between, listed
from jackpot.model.words import MAX_LETTERS, as_word


@attrs.frozen
class Count:
    """A whole number from low to high."""

    low: int
    high: int

    def check(self, value: object, name: str) -> int:
        return int_between(value, name, self.low, self.high)

    def __str__(self) -> str:
        return f"{self.low:,} to {self.high:,}"


@attrs.frozen
class Limit:
    """A whole number from low to high, or ``None`` for no limit."""

    low: int
    high: int

    def check(self, value: object, name: str) -> int | None:
        return None if value is None else int_between(value, name, self.low, self.high)

    def __str__(self) -> str:
        return f"{self.low:,} to {self.high:,}, or no limit"


@attrs.frozen
class OneOf:
    """One of a few whole numbers."""

    numbers: tuple[int, ...]

    def check(self, value: object, name: str) -> int:
        return int_among(value, name, self.numbers)

    def __str__(self) -> str:
        return listed(self.numbers)


@attrs.frozen
class Seconds:
    """A length of time from low to high, rounded to the millisecond."""

    low: float
    high: float

    def check(self, value: Any, name: str) -> float:
        return as_duration(value, name, self.low, self.high)

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g} seconds"


@attrs.frozen
class Word:
    """A word in any script."""

    def check(self, value: object, name: str) -> str:
        return as_word(value, name)

    def __str__(self) -> str:
        return f"1 to {MAX_LETTERS} letters"


@attrs.frozen
class Switch:
    """True or false."""

    def check(self, value: object, name: str) -> bool:
        # NumPy's bool is no subclass of Python's, but has its name.
        if type(value).__name__ not in ("bool", "bool_"):
            english = N_("{field} must be True or False, not {value}")
            raise bad_field("not_true_or_false", english, name, value)
        return bool(value)

    def __str__(self) -> str:
        return "on or off"


Range: TypeAlias = Count | Limit | OneOf | Seconds | Word | Switch


@attrs.frozen
class Option:
    """One option, as its field declares it."""

    name: str
    default: Any
    range: Range


def within(allowed: Range) -> Mapping[str, Range]:
    """A field's metadata, which gives its range."""
    return {"range": allowed}


def options_of(cls: type) -> dict[str, Option]:
    """A class's options, by name. A field that leaves out any part of a declaration is an error."""
    options = {}
    for field in attrs.fields(cls):
        checked = field.converter is _check and "range" in field.metadata
        if not checked or field.default is attrs.NOTHING:
            raise TypeError(f"the option {field.name} needs a default, a converter and a range")
        options[field.name] = Option(field.name, field.default, field.metadata["range"])
    return options


def _in_range(value: object, field: Any) -> Any:
    return field.metadata["range"].check(value, field.name)


_check = attrs.Converter(_in_range, takes_field=True)

# There is one converter, which asks the field's range. Its names tell a type checker what it takes.
if TYPE_CHECKING:

    def whole(value: SupportsIndex) -> int: ...
    def limit(value: SupportsIndex | None) -> int | None: ...
    def seconds(value: SupportsFloat) -> float: ...
    def text(value: str) -> str: ...
    def switch(value: bool) -> bool: ...

else:
    whole = limit = seconds = text = switch = _check
