"""Between JSON text and plain data, inside limits."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import isfinite
from typing import Any, SupportsIndex

from jackpot.errors import DecodeError, InvalidValue
from jackpot.model.values import int_between, show

_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[][{}]")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}

render = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode
"""Plain data as compact JSON, on one line and in ASCII."""


def as_limit(limit: SupportsIndex, name: str) -> int:
    return int_between(limit, name, 1, sys.maxsize)


def as_text(text: str | bytes | bytearray, max_size: int) -> str:
    """The text, without a byte-order mark, if it is no longer than the limit."""
    if not isinstance(text, str | bytes | bytearray):
        raise InvalidValue(f"text must be a str or bytes, not a {type(text).__name__}")
    if len(text) > as_limit(max_size, "max_size"):
        raise DecodeError(f"the text is too long: {len(text):,}, where max_size is {max_size:,}")
    try:
        return (text if isinstance(text, str) else text.decode()).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DecodeError(f"line {line}: the text is not UTF-8") from None


def check_size(data: object, max_size: int) -> None:
    """Refuse parsed data that no text within the limit could hold, without reading much of it."""
    room = as_limit(max_size, "max_size")
    for value in _values(data):
        room -= len(value) if isinstance(value, str | list | tuple | Mapping) else 0
        if room < 0:
            raise DecodeError(f"the data is too large: max_size is {max_size:,}")


def check_numbers(data: object) -> None:
    """Refuse NaN and infinity, which Python's parser takes and JSON does not have."""
    for value in _values(data):
        if isinstance(value, float) and not isfinite(value):
            raise DecodeError(f"expected a finite number, not {value}")


def _values(data: object) -> Iterator[object]:
    """Some data, then all that is inside it. A list or object that occurs twice is entered once."""
    waiting, entered = [data], set()
    while waiting:
        yield (value := waiting.pop())
        if isinstance(value, list | tuple | Mapping) and id(value) not in entered:
            entered.add(id(value))
            waiting += [*value, *value.values()] if isinstance(value, Mapping) else value


def depths(text: str) -> Iterator[int]:
    """How deep the nesting is after each bracket."""
    return accumulate(_STEPS[match[0]] for match in _BRACKET.finditer(_STRING.sub("", text)))


def end_of_object(text: str) -> int:
    """Just after the bracket that closes the first one, or 0 if none does."""
    depth = 0
    for match in re.finditer(f"{_STRING.pattern}|{_BRACKET.pattern}", text, re.DOTALL):
        if (step := _STEPS.get(match[0])) and not (depth := depth + step):
            return match.end()
    return 0


def parse(text: str, max_depth: int, line: int | None = None) -> Any:
    """One JSON value. ``line`` is its place in a record."""
    where = f"line {line}: " if line else ""
    # The parser recurses, so it must not be the one to find out.
    at_most = text.count("[") + text.count("{") - text.count("},{")  # A sibling is no deeper.
    if at_most > max_depth and max_depth + 1 in depths(text):
        raise DecodeError(f"{where}nested too deeply: max_depth is {max_depth:,}")
    try:
        return _decoder.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {line or error.lineno}, column {error.colno}"
        problem = _bad_syntax(text, error, line is not None)
        raise DecodeError(f"{place}: not JSON: {problem}") from None
    except RecursionError:
        raise DecodeError(f"{where}nested too deeply for Python") from None
    except DecodeError as error:
        raise DecodeError(f"{where}{error}") from None


def _bad_syntax(text: str, error: json.JSONDecodeError, is_a_line: bool) -> str:
    first = text.lstrip()[:1]
    if not first:
        return "the text is empty"
    if is_a_line and (first != "{" or error.pos == len(text)):
        return "each line must be one whole object"
    if not text[: error.pos].strip():
        return f"it starts with {first!r}"
    return error.msg.lower().removesuffix(" at").removesuffix(" starting")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Parsers disagree on which of two equal keys wins, so a proxy and a host could too.
    data = dict(pairs)
    if len(data) != len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise DecodeError(f"the key {show(key)} appears twice")
    return data


class _Integers(dict[str, int]):
    """Numbers by their digits. Looking up the common ones costs the parser no Python call."""

    def __missing__(self, digits: str) -> float:
        # int() is slow on thousands of digits. As a float, like NaN, it is refused by its field.
        return int(digits) if len(digits) < 20 else float(digits)


_integers = _Integers({str(number): number for number in range(100)})
_decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integers.__getitem__)
