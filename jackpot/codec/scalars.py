"""The single values of the format. Each is read, written and given its schema in one place."""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any

import attrs

from jackpot.codec.problems import Malformed
from jackpot.errors import InvalidValue, Reason
from jackpot.model.cards import DECK, Card, Suit
from jackpot.model.events import Fault, Outcome
from jackpot.model.phases import Phase
from jackpot.model.rules import COUNT_RANGES, MAX_WORD_LENGTH, SECONDS_RANGES
from jackpot.model.seats import TABLE_SIZES, Team
from jackpot.model.tells import Tell
from jackpot.model.time import MAX_CLOCK, as_duration
from jackpot.model.values import MAX_SAFE_INTEGER, int_between, show

# K1 bounds a step's clock, but a beat or a call window can end after the last such time.
_LAST_TIME = MAX_CLOCK + max(high for _, high in SECONDS_RANGES.values())


@attrs.frozen(eq=False)
class Scalar:
    """A value that is one JSON string, number or boolean."""

    expected: str
    """What a message calls it."""
    schema: dict[str, Any]
    parse: Callable[[Any], Any]
    """From JSON to Python. It refuses with a ValueError."""
    render: Callable[[Any], Any] | None = None
    """From Python to JSON, where that differs from ``parse``."""
    name: str | None = None
    """Its name in the schema's ``$defs``, if it has one."""

    def read(self, data: object, _: object = None) -> Any:
        try:
            return self.parse(data)
        except ValueError:
            raise Malformed(f"expected {self.expected}", data) from None

    def write(self, value: object) -> Any:
        # Actions and events can be built by hand, and nothing is written that cannot be read.
        try:
            return (self.render or self.parse)(value)
        except ValueError:
            raise InvalidValue(f"cannot write {show(value)} as {self.expected}") from None


def _whole(low: int, high: int, expected: str = "", name: str | None = None) -> Scalar:
    def parse(data: object) -> int:
        if type(data) is int and low <= data <= high:
            return data
        # JSON has one kind of number, so 2.0 is 2, as it is to JavaScript and to JSON Schema.
        number = int(data) if isinstance(data, float) and data.is_integer() else data
        return int_between(number, "it", low, high)

    schema = {"type": "integer", "minimum": low, "maximum": high}
    return Scalar(expected or f"a whole number from {low:,} to {high:,}", schema, parse, name=name)


def _seconds(low: float, high: float, expected: str = "", name: str | None = None) -> Scalar:
    def parse(data: Any) -> float:
        return as_duration(data, "it", low, high)

    schema = {"type": "number", "minimum": low, "maximum": high}
    return Scalar(expected or f"seconds from {low:g} to {high:g}", schema, parse, name=name)


def _exactly(kind: type) -> Callable[[object], Any]:
    def parse(data: object) -> object:
        if not isinstance(data, kind):
            raise ValueError
        return data

    return parse


_text = _exactly(str)


def _choice(enum: type[StrEnum]) -> Scalar:
    members = {member.lower(): member for member in enum}

    def parse(data: object) -> StrEnum:
        with suppress(KeyError):
            return members[_text(data).strip().lower()]
        raise ValueError

    return Scalar(
        f"one of {', '.join(enum)}",
        {"type": "string", "enum": [member.value for member in enum]},
        parse,
        lambda value: parse(value).value,
        enum.__name__,
    )


_CARD_NAMES = {card: str(card) for card in DECK}
_CARD = Scalar(
    "a card such as 'QH' or 'TH'",
    {"type": "string", "enum": list(_CARD_NAMES.values())},
    Card.parse,
    lambda card: _CARD_NAMES[Card.parse(card)],
    "Card",
)


def _seed(data: object) -> int:
    text = _text(data).strip().lower()
    if not re.fullmatch("-?0x[0-9a-f]+", text):
        raise ValueError
    return int(text, 16)


# Text, because JavaScript would round it. Hexadecimal, because Python converts a long decimal
# slowly or not at all.
Seed = Annotated[
    int,
    Scalar(
        "a hexadecimal string such as '0x2a'",
        {"type": "string", "pattern": "^-?0x[0-9a-f]+$"},
        _seed,
        hex,
        "Seed",
    ),
]

_LAST_SEAT = max(TABLE_SIZES) - 1
Seat = Annotated[int, _whole(0, _LAST_SEAT, f"a seat from 0 to {_LAST_SEAT}", "Seat")]

BY_TYPE: dict[type, Scalar] = {
    bool: Scalar("true or false", {"type": "boolean"}, _exactly(bool)),
    int: _whole(0, MAX_SAFE_INTEGER, "a count", "Count"),
    float: _seconds(-MAX_CLOCK, _LAST_TIME, "a time in seconds, within 10^12", "Time"),
    Card: _CARD,
    **{enum: _choice(enum) for enum in (Suit, Tell, Team, Phase, Outcome, Fault, Reason)},
}
"""How a field is written, going by its Python type. Every float outside `Rules` is a time."""

_players = _whole(min(TABLE_SIZES), max(TABLE_SIZES), "4, 6 or 8")
# Rules itself judges a word. No portable pattern can say "a letter of any script".
_word = {"minLength": 1, "maxLength": MAX_WORD_LENGTH, "pattern": r"^([A-Z]|[^\x00-\x7f])+$"}

OPTIONS: dict[str, Scalar] = {
    "players": attrs.evolve(_players, schema={"type": "integer", "enum": list(TABLE_SIZES)}),
    "word": Scalar("a word", {"type": "string", **_word}, _text),
    **{name: _whole(*bounds) for name, bounds in COUNT_RANGES.items()},
    **{name: _seconds(*bounds) for name, bounds in SECONDS_RANGES.items()},
}
"""The fields of `Rules` that have a range."""
