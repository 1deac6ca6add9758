"""The single values of the format. Each is read, written and given its schema in one place."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, TypeAlias, assert_never, get_args

import attrs

from jackpot.codec.errors import Malformed
from jackpot.errors import InvalidValue, Reason
from jackpot.model import options, words
from jackpot.model.actions import Source
from jackpot.model.cards import DECK, Card, Suit
from jackpot.model.events import EarlyEnd, Fault, Outcome
from jackpot.model.log import MAX_KEY_LENGTH, as_key
from jackpot.model.phases import Phase
from jackpot.model.rules import OPTIONS
from jackpot.model.seats import TABLE_SIZES, Seat, Team
from jackpot.model.tags import MAX_CHARACTERS, MAX_TAGS, Tags, as_tags
from jackpot.model.tells import Tell
from jackpot.model.time import MAX_CLOCK, as_duration, to_ms
from jackpot.model.values import MAX_SAFE_INTEGER, int_between, show
from jackpot.views.reply import Request

Convert: TypeAlias = Callable[[Any], Any]

# K1 bounds a step's clock, but a beat or a call window can end after the last such time.
_LAST_TIME = MAX_CLOCK + max(
    o.range.high for o in OPTIONS.values() if isinstance(o.range, options.Seconds)
)


@attrs.frozen(eq=False)
class Scalar:
    """A value that is read in one piece, such as a JSON string, number or boolean."""

    expected: str
    """What a message calls it."""
    schema: dict[str, Any]
    parse: Convert
    """From JSON to Python. It refuses with a ValueError."""
    render: Convert | None = None
    """From Python to JSON, where that differs from ``parse``."""
    name: str | None = None
    """Its name in the schema's ``$defs``, if it has one."""

    def read(self, data: object) -> Any:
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

    def reader(self) -> Convert:
        """`read`, in one call for a number or a name that is just as we write it."""
        return self._quickly(self.read, {name: self.parse(name) for name in self._names})

    def writer(self) -> Convert:
        """`write`, likewise."""
        return self._quickly(self.write, {self.parse(name): name for name in self._names})

    @property
    def _names(self) -> list[str]:
        return list(self.schema.get("enum", ())) if self.schema["type"] == "string" else []

    def _quickly(self, convert: Convert, known: dict[Any, Any]) -> Convert:
        def look_up(value: object) -> Any:
            try:
                return known[value]
            except (KeyError, TypeError):
                return convert(value)

        kind, low, high = map(self.schema.get, ("type", "minimum", "maximum"))
        if kind == "integer" and low is not None and high is not None:
            return lambda n: n if type(n) is int and low <= n <= high else convert(n)
        return look_up if known else convert


def whole(low: int, high: int, expected: str = "", name: str | None = None) -> Scalar:
    def parse(data: object) -> int:
        # JSON has one kind of number, so 2.0 is 2, as it is to JavaScript and to JSON Schema.
        number = int(data) if isinstance(data, float) and data.is_integer() else data
        return int_between(number, "it", low, high)

    schema = {"type": "integer", "minimum": low, "maximum": high}
    return Scalar(expected or f"a whole number from {low:,} to {high:,}", schema, parse, name=name)


def _seconds(low: float, high: float, expected: str = "", name: str | None = None) -> Scalar:
    def parse(data: Any) -> float:
        if type(data) is float and low <= data <= high:
            return to_ms(data) / 1000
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


def _choice(name: str, choices: Iterable[str]) -> Scalar:
    members = {member.lower(): member for member in choices}

    def parse(data: object) -> str:
        if (member := members.get(_text(data).strip().lower())) is None:
            raise ValueError
        return member

    return Scalar(
        f"one of {', '.join(members.values())}",
        {"type": "string", "enum": list(map(str, members.values()))},
        parse,
        lambda value: str(parse(value)),
        name,
    )


_CARD = Scalar(
    "a card such as 'QH' or 'TH'",
    {"type": "string", "enum": list(map(str, DECK))},
    Card.parse,
    lambda card: str(Card.parse(card)),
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


Key = Annotated[
    str,
    Scalar(
        f"a text of 1 to {MAX_KEY_LENGTH} characters",
        {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
        lambda data: as_key(_text(data)),
        name="Key",
    ),
]


def _tags(data: object) -> Tags:
    tags = _exactly(Mapping)(data)
    try:
        return as_tags(tags)
    except InvalidValue as error:  # It names the tag at fault, and tags hold no secret.
        raise Malformed(str(error)) from None


_LAST_SEAT = max(TABLE_SIZES) - 1
_TAGS = Scalar(
    f"an object of at most {MAX_TAGS} texts, with {MAX_CHARACTERS:,} characters in all",
    {"type": "object", "additionalProperties": {"type": "string"}, "maxProperties": MAX_TAGS},
    _tags,
    dict,
    "Tags",
)

BY_TYPE: dict[object, Scalar] = {
    bool: Scalar("true or false", {"type": "boolean"}, _exactly(bool)),
    str: Scalar("a string", {"type": "string"}, _text),
    int: whole(0, MAX_SAFE_INTEGER, "a count", "Count"),
    float: _seconds(-MAX_CLOCK, _LAST_TIME, "a time in seconds, within 10^12", "Time"),
    Seat: whole(0, _LAST_SEAT, f"a seat from 0 to {_LAST_SEAT}", "Seat"),
    Card: _CARD,
    Tags: _TAGS,
    Source: _choice("Source", get_args(Source)),
    Request: _choice("Request", get_args(Request)),
    **{
        kind: _choice(kind.__name__, kind)
        for kind in (Suit, Tell, Team, Phase, Outcome, Fault, EarlyEnd, Reason)
    },
}
"""How a field is written, going by its Python type. Every float outside `Rules` is a time."""


def of_option(allowed: options.Range) -> Any:
    """The type of an option with this range, marked with its `Scalar`."""
    match allowed:
        case options.Count(low, high):
            return Annotated[int, whole(low, high)]
        case options.Limit(low, high):
            return Annotated[int, whole(low, high)] | None
        case options.OneOf(numbers):  # Rules itself judges a number between two of these.
            between = whole(min(numbers), max(numbers), str(allowed))
            schema = {"type": "integer", "enum": list(numbers)}
            return Annotated[int, attrs.evolve(between, schema=schema)]
        case options.Seconds(shortest, longest):
            return Annotated[float, _seconds(shortest, longest)]
        case options.Word():  # Likewise: no portable pattern can say "a letter of any script".
            size = {"minLength": 1, "maxLength": words.MAX_CHARACTERS}
            word = {"type": "string", **size, "pattern": r"^([A-Z]|[^\x00-\x7f])+$"}
            return Annotated[str, Scalar("a word", word, _text)]
        case options.Switch():
            return Annotated[bool, BY_TYPE[bool]]
    assert_never(allowed)
